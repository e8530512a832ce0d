//! The wide table: a row for each participant who counts, and a column for each measure and
//! condition.

use std::collections::HashSet;

use super::{
    factors::FactorColumns,
    origin::{self, Origin},
};
use crate::{
    cohort::Member,
    column::{Heading, headings},
    figure::Measure,
    rows::{Dialect, Rows},
};

/// SPSS takes names of 64 bytes, of which some are kept for a number that sets equal names apart.
const LONGEST_NAME: usize = 58;
/// The words that SPSS refuses as names.
const RESERVED: &str = "all and by eq ge gt le lt ne not or to with";

pub(crate) struct SummaryTable {
    pub(crate) header: Rows,
    pub(crate) rows: Rows,
    /// Its rows of the codebook.
    pub(crate) codebook: Rows,
}

/// Groups and versions share a column, and have columns of their own that tell them apart.
struct WideColumn<'a> {
    measure: &'a Measure,
    condition: Option<&'a str>,
}

impl SummaryTable {
    pub(crate) const NAME: &str = "summary";

    /// `versions` has the people of each version of the study, and their measures.
    pub(crate) fn new(
        dialect: Dialect,
        factors: &FactorColumns,
        versions: &[(Vec<&Member>, Vec<Measure>)],
    ) -> Self {
        let columns = columns(versions.iter().flat_map(|(_, measures)| measures));
        let mut people: Vec<_> = versions
            .iter()
            .flat_map(|(members, measures)| {
                let members = members.iter().enumerate();
                members.map(move |(person, member)| (Origin::new(member), person, measures))
            })
            .collect();
        people.sort_by(|a, b| a.0.subject.cmp(&b.0.subject));
        let mut rows = Rows::new(dialect);
        for (origin, person, measures) in people {
            rows.row(|row| {
                row.cells(origin::PERSON, &origin);
                factors.write(row, &origin);
                for column in &columns {
                    row.cell(column.value(measures, person).into());
                }
                row.cells(origin::PERSON_FLAGS, &origin);
            });
        }
        let (mut header, mut codebook) = (Rows::new(dialect), Rows::new(dialect));
        header.row(|header| {
            for [name, kind, unit, description] in describe(factors, &columns) {
                header.cell((&name).into());
                let cells = [Self::NAME, &name, &kind, &unit, &description];
                codebook.row(|row| cells.into_iter().for_each(|text| row.cell(text.into())));
            }
        });
        Self {
            header,
            rows,
            codebook,
        }
    }
}

impl WideColumn<'_> {
    fn value(&self, measures: &[Measure], person: usize) -> Option<f64> {
        let measure = measures.iter().find(|m| m.name == self.measure.name)?;
        let series = measure.series.iter();
        series
            .filter(|series| series.cell.condition.as_deref() == self.condition)
            .find_map(|series| series.levels[0][person])
    }
}

fn columns<'a>(measures: impl Iterator<Item = &'a Measure>) -> Vec<WideColumn<'a>> {
    let (mut columns, mut seen) = (Vec::new(), HashSet::new());
    for measure in measures {
        for series in &measure.series {
            let condition = series.cell.condition.as_deref();
            if seen.insert((&measure.name, condition)) {
                columns.push(WideColumn { measure, condition });
            }
        }
    }
    columns
}

/// The name, type, unit and description of every column of the table.
fn describe(factors: &FactorColumns, columns: &[WideColumn]) -> Vec<[String; 4]> {
    let [mut before, after] = [origin::PERSON, origin::PERSON_FLAGS].map(headings);
    before.extend(factors.headings());
    let fixed = before.iter().chain(&after).map(|heading| &*heading.name);
    let mut taken = fixed
        .chain(RESERVED.split(' '))
        .map(str::to_lowercase)
        .collect();
    let own = columns.iter().map(|WideColumn { measure, condition }| {
        let (name, label) = (&measure.name, &measure.label);
        let (name, description) = match condition {
            Some(condition) => (
                format!("{name}_{condition}"),
                format!("The participant's mean in the condition “{condition}” of: {label}"),
            ),
            None => (name.clone(), format!("Apart from the games: {label}")),
        };
        let name = variable_name(&name, &mut taken);
        [name, "number".into(), measure.unit.clone(), description]
    });
    let plain = |h: &Heading| [&*h.name, h.kind.name(), h.unit, h.description].map(String::from);
    let first = before.iter().map(plain);
    first.chain(own).chain(after.iter().map(plain)).collect()
}

/// Letters, digits and `_`, beginning with a letter, and unlike all that are `taken` in any case.
fn variable_name(text: &str, taken: &mut HashSet<String>) -> String {
    let words = text.split(|c: char| !c.is_alphabetic() && !c.is_ascii_digit());
    let mut stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    if !stem.starts_with(char::is_alphabetic) {
        stem.insert(0, 'x');
    }
    while stem.len() > LONGEST_NAME || stem.ends_with('_') {
        stem.pop();
    }
    let mut names = (1..).map(|number| match number {
        1 => stem.clone(),
        number => format!("{stem}_{number}"),
    });
    let free = names.find(|name| taken.insert(name.to_lowercase()));
    free.expect("the numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_suit_spss_and_never_collide() {
        let mut taken = HashSet::from(["group".to_owned()]);
        let long = "好".repeat(30);
        let texts = [
            "lines_a-b",
            "lines_A b",
            "lines_a_b_2",
            "2nd?",
            "Group",
            &long,
            &long,
        ];
        let names = texts.map(|text| variable_name(text, &mut taken));
        assert_eq!(
            names[..5],
            [
                "lines_a_b",
                "lines_A_b_2",
                "lines_a_b_2_2",
                "x2nd",
                "Group_2"
            ]
        );
        assert_eq!((names[5].len(), names[6].len()), (57, 59));
    }
}
