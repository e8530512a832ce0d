//! The values of one measure in one cell of the design.

use std::collections::BTreeSet;

use fourfive_statistics::within_intervals;
use fourfive_study::Factor;

use super::estimate::{Estimate, cut_to_shares};

/// A condition, as one group plays it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DesignCell {
    pub(crate) group: Option<String>,
    pub(crate) condition: Option<String>,
}

impl DesignCell {
    /// Which level of the factor with this name it is at, in a study that has `factors`.
    pub(crate) fn level<'a>(&'a self, factor: &str, factors: &'a [Factor]) -> Option<&'a str> {
        match factor {
            "group" => self.group.as_deref(),
            "condition" => self.condition.as_deref(),
            name => (factors.iter().find(|own| own.name == name))?
                .level(self.group.as_deref(), self.condition.as_deref()),
        }
    }

    pub(crate) fn label(&self) -> String {
        match (&self.group, &self.condition) {
            (Some(group), Some(condition)) => format!("{group} · {condition}"),
            (Some(name), None) | (None, Some(name)) => name.clone(),
            (None, None) => "Everyone".to_owned(),
        }
    }
}

/// One measure in one cell.
#[derive(Clone)]
pub(crate) struct Series {
    pub(crate) cell: DesignCell,
    /// For each level (a piece, a stretch of time; or only one), each person's value.
    pub(crate) levels: Vec<Vec<Option<f64>>>,
    /// For each level, half the width of its within-participant interval, if it has that kind.
    pub(super) within: Option<Vec<Option<f64>>>,
    /// Whether the values are percentages of a whole.
    is_share: bool,
}

impl Series {
    pub(crate) const fn new(cell: DesignCell, levels: Vec<Vec<Option<f64>>>) -> Self {
        Self {
            cell,
            levels,
            within: None,
            is_share: false,
        }
    }

    /// Says whether the values of `all` are percentages of a whole.
    pub(crate) fn shares_if(is_share: bool, all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let marked = |series| Self { is_share, ..series };
        all.into_iter().map(marked).collect()
    }

    /// Gives the cells of each group intervals for comparing them with each other, level by level.
    pub(crate) fn within_participants(mut all: Vec<Self>) -> Vec<Self> {
        let groups: BTreeSet<_> = all.iter().map(|series| series.cell.group.clone()).collect();
        for group in groups {
            let mut cells: Vec<_> = all.iter_mut().filter(|s| s.cell.group == group).collect();
            let at = |level: usize| {
                half_widths(&Vec::from_iter(
                    cells.iter().map(|series| &series.levels[level]),
                ))
            };
            let levels: Vec<_> = (0..cells[0].levels.len()).map(at).collect();
            if levels.iter().flatten().any(Option::is_some) {
                for (index, series) in cells.iter_mut().enumerate() {
                    series.within = Some(levels.iter().map(|level| level[index]).collect());
                }
            }
        }
        all
    }

    /// Gives it intervals for comparing its levels with each other.
    pub(crate) fn within_levels(mut self) -> Self {
        let widths = half_widths(&Vec::from_iter(&self.levels));
        self.within = widths.iter().any(Option::is_some).then_some(widths);
        self
    }

    /// The sentence of a caption that says which kind of interval is drawn.
    pub(crate) fn interval_note(all: &[Self]) -> &'static str {
        match all.iter().filter(|series| series.within.is_some()).count() {
            0 => "Intervals are between participants.",
            count if count == all.len() => "Intervals are within participants.",
            _ => "Intervals are within participants where the table has one, otherwise between.",
        }
    }

    pub(crate) fn values(&self, level: usize) -> Vec<f64> {
        self.levels[level].iter().flatten().copied().collect()
    }

    /// With the interval between participants.
    pub(super) fn between(&self, level: usize) -> Option<Estimate> {
        match self.is_share {
            true => Estimate::of_shares(&self.values(level)),
            false => Estimate::of(&self.values(level)),
        }
    }

    /// With the interval that is drawn.
    pub(crate) fn estimate(&self, level: usize) -> Option<Estimate> {
        let mut estimate = self.between(level)?;
        if let Some(within) = &self.within {
            let mean = estimate.mean;
            estimate.interval = within[level].map(|half| (mean - half, mean + half));
            if self.is_share {
                estimate.interval = estimate.interval.map(cut_to_shares);
            }
        }
        Some(estimate)
    }
}

/// Cousineau and Morey's, over the columns with two values or more and the people who have them all.
fn half_widths(columns: &[&Vec<Option<f64>>]) -> Vec<Option<f64>> {
    let is_used = |column: &[Option<f64>]| column.iter().flatten().count() > 1;
    let used: Vec<_> = columns.iter().filter(|column| is_used(column)).collect();
    let mut intervals = Vec::new();
    if used.len() > 1 {
        let row = |person: usize| used.iter().map(|column| column[person]).collect();
        let rows: Vec<Vec<f64>> = (0..used[0].len()).filter_map(row).collect();
        intervals = within_intervals(&rows).unwrap_or_default();
    }
    let mut halves = intervals.iter().map(|one| (one.high - one.low) / 2.0);
    let half = |column: &&Vec<_>| is_used(column).then(|| halves.next()).flatten();
    columns.iter().map(half).collect()
}
