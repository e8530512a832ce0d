//! Checks on samples, and their moments and ranks.

use crate::{Refusal, Result};

/// With two participants a variance is so uncertain that tests lose their level.
const FEWEST: usize = 3;

/// The size below which a difference between these values is only rounding noise.
#[derive(Clone, Copy)]
pub(crate) struct Noise(pub(crate) f64);

impl Noise {
    /// Also refuses values that cannot be computed with.
    pub(crate) fn of<'a>(values: impl IntoIterator<Item = &'a f64>) -> Result<Self> {
        let mut largest = 0f64;
        for value in values {
            // Degrees of freedom take fourth powers.
            if value.is_nan() || value.abs() > 1e60 {
                return Err(Refusal::NotFinite);
            }
            largest = largest.max(value.abs());
        }
        Ok(Self((largest * 1e-11).max(1e-13)))
    }

    pub(crate) fn of_rows(rows: &[Vec<f64>]) -> Result<Self> {
        enough(rows.len())?;
        if rows[0].len() < 2 || rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(Refusal::Shape);
        }
        Self::of(rows.iter().flatten())
    }

    pub(crate) fn of_groups(groups: &[Vec<f64>]) -> Result<Self> {
        if groups.len() < 2 {
            return Err(Refusal::Shape);
        }
        enough_in_each(groups)?;
        Self::of(groups.iter().flatten())
    }

    /// The variance, if it is more than noise.
    pub(crate) fn exceeded_by(self, variance: f64) -> Result<f64> {
        (variance > self.0 * self.0)
            .then_some(variance)
            .ok_or(Refusal::NoVariance)
    }

    /// Ranks from 1. Values that differ only by noise share the mean of their ranks.
    pub(crate) fn ranks(self, values: &[f64]) -> Vec<f64> {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        let (mut ranks, mut below) = (vec![0.; values.len()], 0);
        for tied in order.chunk_by(|&a, &b| values[b] - values[a] <= self.0) {
            for &index in tied {
                ranks[index] = below as f64 + (tied.len() + 1) as f64 / 2.;
            }
            below += tied.len();
        }
        ranks
    }

    /// Each value's rank among those of all the lists.
    pub(crate) fn pooled_ranks(self, lists: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let mut ranks = self.ranks(&lists.concat()).into_iter();
        let take = |list: &Vec<f64>| ranks.by_ref().take(list.len()).collect();
        lists.iter().map(take).collect()
    }
}

pub(crate) fn enough(participants: usize) -> Result<()> {
    (participants >= FEWEST)
        .then_some(())
        .ok_or(Refusal::TooFew { needed: FEWEST })
}

pub(crate) fn enough_in_each<T>(groups: &[Vec<T>]) -> Result<()> {
    match groups.iter().map(Vec::len).min().unwrap_or(0) {
        0 if groups.iter().any(|group| !group.is_empty()) => Err(Refusal::EmptyCell),
        smallest => enough(smallest),
    }
}

/// A row for each pair.
pub(crate) fn pairs(a: &[f64], b: &[f64]) -> Result<Vec<Vec<f64>>> {
    if a.len() != b.len() {
        return Err(Refusal::Shape);
    }
    Ok(a.iter().zip(b).map(|(&a, &b)| vec![a, b]).collect())
}

pub(crate) fn columns(rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let column = |index| rows.iter().map(|row: &Vec<f64>| row[index]).collect();
    (0..rows.first().map_or(0, Vec::len)).map(column).collect()
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub(crate) fn centred(values: &[f64]) -> Vec<f64> {
    let mean = mean(values);
    values.iter().map(|value| value - mean).collect()
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The sum of squared deviations from the mean.
pub(crate) fn squares(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

pub(crate) fn variance(values: &[f64]) -> f64 {
    squares(values) / (values.len() - 1) as f64
}

/// The sums of products of deviations, for each pair of columns, row after row.
pub(crate) fn cross_products(columns: &[Vec<f64>]) -> Vec<f64> {
    let columns: Vec<_> = columns.iter().map(|column| centred(column)).collect();
    let products = columns
        .iter()
        .flat_map(|a| columns.iter().map(|b| dot(a, b)));
    products.collect()
}
