//! Tests of whether conditions and groups differ.

use fourfive_statistics::{self as statistics, Term};
use fourfive_study::Contrast;

use super::{
    cases::{Cases, by_person},
    design::{Design, Factor, by_group, combinations},
    finding::{Finding, holm},
};
use crate::{
    figure::{DesignCell, Estimate, Measure, MeasureKind, rounded},
    words::listed,
};

/// The most levels of a factor that are compared pair by pair.
const MOST_PAIRED: usize = 12;

/// The tests of one measure.
pub(crate) struct Comparisons<'a> {
    pub(crate) measure: &'a Measure,
    /// Each person's group.
    pub(crate) groups: &'a [Option<&'a str>],
    /// The study's.
    pub(crate) factors: &'a [fourfive_study::Factor],
}

impl<'a> Comparisons<'a> {
    /// The tests of the design's terms, and those of its pairs of levels.
    pub(crate) fn all(&self) -> (Vec<Finding>, Vec<Finding>) {
        let (mut terms, mut pairs) = (Vec::new(), Vec::new());
        let cells = self.cells();
        if self.measure.kind == MeasureKind::Change {
            terms.push(self.change(&cells));
        }
        let designs = Design::all(&cells, self.factors);
        if by_group(&cells).len() > 1 && designs.iter().all(|design| design.between.is_empty()) {
            let why = "The groups share no condition, so they are not compared.";
            terms.push(Finding::refused(self.measure, "group", why));
        }
        for design in designs {
            let cases = Cases::new(self.measure, self.groups, self.factors, &design.cells);
            let finish = |finding: Finding| {
                let mut finding = finding.leaving_out(cases.left_out);
                design
                    .scope
                    .iter()
                    .for_each(|scope| finding.limit_to(scope));
                finding
            };
            terms.extend(self.terms(&design, &cases).into_iter().map(finish));
            for (factors, paired) in [(&design.between, false), (&design.within, true)] {
                for factor in factors.iter().filter(|factor| factor.levels.len() > 2) {
                    let mut own = self.pairs(&cases, factor, paired);
                    // Two factors may have levels of the same names.
                    if self.factors.len() > 1
                        && self.factors.iter().any(|it| it.name == factor.name)
                    {
                        own.iter_mut().for_each(|pair| pair.limit_to(factor.name));
                    }
                    pairs.extend(own.into_iter().map(finish));
                }
            }
        }
        (terms, pairs)
    }

    pub(crate) fn planned(&self, contrast: &Contrast) -> Finding {
        let (factor, term) = (&*contrast.factor, format!("planned: {}", contrast.name));
        let levels: Vec<_> = contrast.weights.iter().map(|(level, _)| &**level).collect();
        let weights: Vec<_> = contrast
            .weights
            .iter()
            .map(|(_, w)| f64::from(*w))
            .collect();
        let mut cells = self.cells();
        cells.retain(|cell| {
            cell.level(factor, self.factors)
                .is_some_and(|level| levels.contains(&level))
        });
        let levels_in = |cells: &[&DesignCell]| {
            let has = |level: &str| {
                cells
                    .iter()
                    .any(|cell| cell.level(factor, self.factors) == Some(level))
            };
            levels.iter().filter(|level| has(level)).count()
        };
        if levels_in(&cells) < levels.len() {
            let why = format!("The measure was not taken in every {factor} that is compared.");
            return Finding::refused(self.measure, &term, &why);
        }
        let mut groups = by_group(&cells);
        let paired = groups.iter().any(|group| levels_in(group) > 1);
        groups.retain(|group| !paired || levels_in(group) == levels.len());
        if groups.is_empty() {
            let why = "Nobody plays all of what is compared, yet some play more than one part.";
            return Finding::refused(self.measure, &term, why);
        }
        let cases = Cases::new(self.measure, self.groups, self.factors, &groups.concat());
        let columns: Vec<_> = levels
            .iter()
            .map(|level| cases.at(&[(factor, level)]))
            .collect();
        let (test, by_ranks) = if paired {
            let rows = by_person(&columns);
            (
                statistics::within_contrast(&rows, &weights),
                statistics::within_rank_contrast(&rows, &weights),
            )
        } else {
            (
                statistics::between_contrast(&columns, &weights),
                statistics::between_rank_contrast(&columns, &weights),
            )
        };
        let side = |sign: f64| {
            let own = (0..levels.len()).filter(|&index| weights[index] * sign > 0.0);
            listed(&Vec::from_iter(
                own.map(|index| described(levels[index], &columns[index])),
            ))
        };
        let (name, plus, minus) = (&contrast.name, side(1.0), side(-1.0));
        let claims = [
            "showed the former to be higher",
            "showed the former to be lower",
            "was not significant",
        ];
        let claims =
            claims.map(|claim| format!("the contrast “{name}” of {plus} with {minus} {claim}"));
        Finding::new(self.measure, &term, claims, test, Some(by_ranks)).leaving_out(cases.left_out)
    }

    fn cells(&self) -> Vec<&'a DesignCell> {
        self.measure
            .series
            .iter()
            .map(|series| &series.cell)
            .collect()
    }

    /// Whether a change, averaged over each person's cells, differs from none.
    fn change(&self, cells: &[&DesignCell]) -> Finding {
        let cases = Cases::new(self.measure, self.groups, self.factors, cells);
        let changes = cases.at(&[]);
        let none = vec![0.0; changes.len()];
        let change = described("the change", &changes);
        let claims = [
            "was above zero",
            "was below zero",
            "did not differ significantly from zero",
        ];
        let claims = claims.map(|claim| format!("{change} {claim}"));
        let test = statistics::paired_t(&changes, &none);
        let by_ranks = statistics::wilcoxon(&changes, &none);
        Finding::new(self.measure, "later - first", claims, test, Some(by_ranks))
            .leaving_out(cases.left_out)
    }

    fn terms(&self, design: &Design, cases: &Cases) -> Vec<Finding> {
        let unfilled = self
            .measure
            .series
            .iter()
            .find(|series| design.cells.contains(&&series.cell) && series.values(0).is_empty());
        let refused = |why: &str| vec![Finding::refused(self.measure, "", why)];
        match (&design.between[..], &design.within[..], unfilled) {
            ([], [], _) if self.measure.kind == MeasureKind::Change => Vec::new(),
            ([], [], _) => refused(
                "It was taken in one condition or group only, so there is nothing to compare.",
            ),
            (_, _, Some(series)) => refused(&format!(
                "Nobody has a value in {}, so there is no test.",
                series.cell.label()
            )),
            ([factor], [], _) | ([], [factor], _) if factor.levels.len() == 2 => {
                vec![self.pair(cases, factor, [0, 1], design.between.is_empty())]
            }
            _ => self
                .anova(design, cases)
                .unwrap_or_else(|why| refused(&why.to_string())),
        }
    }

    fn anova(&self, design: &Design, cases: &Cases) -> statistics::Result<Vec<Finding>> {
        let counts = |factors: &[Factor]| factors.iter().map(|f| f.levels.len()).collect();
        let cells = combinations(&design.within);
        let group = |group: &Vec<(&str, &str)>| {
            let columns = cells
                .iter()
                .map(|cell| cases.at(&[&group[..], cell].concat()));
            by_person(&Vec::from_iter(columns))
        };
        let data = statistics::Design {
            between: counts(&design.between),
            within: counts(&design.within),
            groups: combinations(&design.between).iter().map(group).collect(),
        };
        let by_ranks = statistics::rank_anova(&data);
        let finding = |(index, term): (usize, Term)| {
            let between = term.between.iter().map(|&index| design.between[index].name);
            let within = term.within.iter().map(|&index| design.within[index].name);
            let names: Vec<_> = between.chain(within).collect();
            let kind = if names.len() == 1 {
                "effect"
            } else {
                "interaction"
            };
            let claims = ["significant", "significant", "not significant"];
            let claims =
                claims.map(|claim| format!("the {kind} of {} was {claim}", listed(&names)));
            let by_ranks = by_ranks
                .as_ref()
                .map_err(|why| *why)
                .and_then(|terms| terms[index].test);
            Finding::new(
                self.measure,
                &names.join(":"),
                claims,
                term.test,
                Some(by_ranks),
            )
        };
        Ok(statistics::anova(&data)?
            .into_iter()
            .enumerate()
            .map(finding)
            .collect())
    }

    fn pairs(&self, cases: &Cases, factor: &Factor, paired: bool) -> Vec<Finding> {
        let count = factor.levels.len();
        if count > MOST_PAIRED {
            let why = format!(
                "More than {MOST_PAIRED} levels are not compared pair by pair; plan the contrasts that matter."
            );
            return vec![Finding::refused(self.measure, factor.name, &why)];
        }
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        holm(
            pairs
                .map(|pair| self.pair(cases, factor, pair, paired))
                .collect(),
        )
    }

    fn pair(&self, cases: &Cases, factor: &Factor, pair: [usize; 2], paired: bool) -> Finding {
        let names = pair.map(|index| factor.levels[index]);
        let [a, b] = names.map(|level| cases.at(&[(factor.name, level)]));
        let (test, by_ranks) = if paired {
            (statistics::paired_t(&a, &b), statistics::wilcoxon(&a, &b))
        } else {
            (
                statistics::welch_t(&a, &b),
                statistics::mann_whitney(&a, &b),
            )
        };
        let (a, b) = (described(names[0], &a), described(names[1], &b));
        let claims = [
            format!("{a} was higher than {b}"),
            format!("{a} was lower than {b}"),
            format!("{a} and {b} did not differ significantly"),
        ];
        Finding::new(
            self.measure,
            &names.join(" - "),
            claims,
            test,
            Some(by_ranks),
        )
    }
}

fn described(name: &str, values: &[f64]) -> String {
    match Estimate::of(values) {
        Some(Estimate {
            mean, sd: Some(sd), ..
        }) => {
            format!(
                "{name} (M\u{a0}=\u{a0}{}, SD\u{a0}=\u{a0}{})",
                rounded(mean),
                rounded(sd)
            )
        }
        _ => name.to_owned(),
    }
}
