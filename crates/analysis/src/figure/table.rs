//! A table on the page.

use super::{
    estimate::Estimate,
    series::{DesignCell, Series},
};

#[derive(Default)]
pub(crate) struct PageTable {
    pub(crate) head: Vec<&'static str>,
    /// How many columns at the left hold words rather than numbers.
    pub(crate) labels: usize,
    /// How many at the right do.
    pub(crate) remarks: usize,
    pub(crate) rows: Vec<Vec<String>>,
}

/// A table that stands alone, with no plot.
pub(crate) struct CaptionedTable {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) caption: &'static str,
    pub(crate) table: PageTable,
}

impl PageTable {
    pub(crate) fn is_number(&self, column: &usize) -> bool {
        (self.labels..self.head.len() - self.remarks).contains(column)
    }

    /// How many columns a cell takes: the last of a short row takes all that are left.
    pub(crate) fn span(&self, row: &[String], column: &usize) -> usize {
        if column + 1 == row.len() {
            self.head.len().saturating_sub(*column)
        } else {
            1
        }
    }

    /// An empty table with the columns that name cells like `cell`.
    pub(crate) fn of_cells(cell: Option<&DesignCell>) -> Self {
        let group = cell
            .is_some_and(|cell| cell.group.is_some())
            .then_some("Group");
        let condition = cell
            .is_some_and(|cell| cell.condition.is_some())
            .then_some("Condition");
        let head: Vec<_> = group.into_iter().chain(condition).collect();
        Self {
            labels: head.len(),
            head,
            ..Self::default()
        }
    }

    pub(crate) fn push(&mut self, cell: &DesignCell, rest: impl IntoIterator<Item = String>) {
        let names = cell.group.iter().chain(&cell.condition).cloned();
        self.rows.push(names.chain(rest).collect());
    }

    /// A row per series and level. `levels` has their column's name and theirs, if there are several.
    pub(crate) fn of_means(series: &[Series], levels: Option<(&'static str, &[String])>) -> Self {
        let mut table = Self::of_cells(series.first().map(|series| &series.cell));
        table.head.extend(levels.map(|(name, _)| name));
        table.labels = table.head.len();
        table.head.extend(["n", "Mean", "SD", "95% interval"]);
        let any_within = series.iter().any(|series| series.within.is_some());
        table
            .head
            .extend(any_within.then_some("Within participants"));
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".to_owned());
        let interval = |estimate: Option<Estimate>| {
            let ends = estimate.and_then(|estimate| estimate.interval);
            or_dash(ends.map(|(low, high)| format!("[{}, {}]", rounded(low), rounded(high))))
        };
        for series in series {
            for level in 0..series.levels.len() {
                let (n, estimate) = (series.values(level).len(), series.between(level));
                if n == 0 && levels.is_some() {
                    continue;
                }
                let numbers = [
                    n.to_string(),
                    or_dash(estimate.map(|estimate| rounded(estimate.mean))),
                    or_dash(estimate.and_then(|estimate| estimate.sd).map(rounded)),
                    interval(estimate),
                ];
                let within = series.estimate(level).filter(|_| series.within.is_some());
                let within = any_within.then(|| interval(within));
                let name = levels.map(|(_, names)| names[level].clone());
                table.push(&series.cell, name.into_iter().chain(numbers).chain(within));
            }
        }
        table
    }
}

pub(crate) fn rounded(value: f64) -> String {
    format!("{value:.2}").replace("-0.00", "0.00")
}
