//! The participants who enter a test.

use fourfive_study::Factor;

use crate::figure::{DesignCell, Measure, Series, mean};

/// One measure in some cells, for those who have a value in each that their group plays.
pub(super) struct Cases<'a> {
    pub(super) people: Vec<Vec<(&'a DesignCell, f64)>>,
    /// How many lack one.
    pub(super) left_out: usize,
    factors: &'a [Factor],
}

impl<'a> Cases<'a> {
    /// `groups` has each person's group.
    pub(super) fn new(
        measure: &'a Measure,
        groups: &[Option<&str>],
        factors: &'a [Factor],
        cells: &[&DesignCell],
    ) -> Self {
        let kept = |series: &&Series| cells.contains(&&series.cell);
        let series: Vec<_> = measure.series.iter().filter(kept).collect();
        let (mut people, mut left_out) = (Vec::new(), 0);
        for (person, group) in groups.iter().enumerate() {
            let own = series.iter().filter(|s| s.cell.group.as_deref() == *group);
            let values = own.map(|&series| Some((&series.cell, series.levels[0][person]?)));
            match values.collect::<Option<Vec<_>>>() {
                Some(values) if values.is_empty() => {}
                Some(values) => people.push(values),
                None => left_out += 1,
            }
        }
        Self {
            people,
            left_out,
            factors,
        }
    }

    /// The mean of each person who has cells at all these levels of these factors, over those cells.
    pub(super) fn at(&self, levels: &[(&str, &str)]) -> Vec<f64> {
        let own = |values: &Vec<(&DesignCell, f64)>| {
            let is_at = |cell: &DesignCell| {
                (levels.iter())
                    .all(|(factor, level)| cell.level(factor, self.factors) == Some(level))
            };
            mean(
                values
                    .iter()
                    .filter(|(cell, _)| is_at(cell))
                    .map(|(_, value)| *value),
            )
        };
        self.people.iter().filter_map(own).collect()
    }
}

/// From a list for each level, all of the same people, to a list for each person.
pub(super) fn by_person(columns: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let row = |person: usize| columns.iter().map(|column| column[person]).collect();
    (0..columns.first().map_or(0, Vec::len)).map(row).collect()
}
