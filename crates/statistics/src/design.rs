//! Factorial designs, their terms, and the contrasts that span a term.

use crate::sample::{Noise, enough_in_each};
use crate::{Refusal, Result, Test};

/// The data of a full factorial design. Groups and cells count with the last factor fastest.
#[derive(Debug, Clone, PartialEq)]
pub struct Design {
    /// The number of levels of each factor between participants. With none, there is one group.
    pub between: Vec<usize>,
    /// The number of levels of each factor within participants. With none, there is one cell.
    pub within: Vec<usize>,
    /// The values, by group, then participant, then cell.
    pub groups: Vec<Vec<Vec<f64>>>,
}

/// A main effect or an interaction.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// Its factors, as indices into [`Design::between`].
    pub between: Vec<usize>,
    /// Its factors, as indices into [`Design::within`].
    pub within: Vec<usize>,
    /// Its test. One term may lack variance while the others have it.
    pub test: Result<Test>,
}

impl Design {
    pub(crate) fn check(&self) -> Result<Noise> {
        let count = |levels: &[usize]| {
            let times = |count: usize, &k: &usize| count.checked_mul(k).filter(|_| k >= 2);
            levels.iter().try_fold(1, times)
        };
        let rows = || self.groups.iter().flatten();
        if self.between.len() + self.within.len() == 0
            || count(&self.between) != Some(self.groups.len())
            || rows().any(|row| count(&self.within) != Some(row.len()))
        {
            return Err(Refusal::Shape);
        }
        enough_in_each(&self.groups)?;
        Noise::of(rows().flatten())
    }

    /// Tests every term, given its factors between and within. Main effects come first.
    pub(crate) fn terms(&self, test: impl Fn(&[usize], &[usize]) -> Result<Test>) -> Vec<Term> {
        let (b, w) = (self.between.len(), self.within.len());
        let mut sets: Vec<usize> = (1..1 << (b + w)).collect();
        sets.sort_by_key(|set| set.count_ones());
        let members = |set: usize, count| (0..count).filter(|i| set >> i & 1 == 1).collect();
        let term = |set: usize| {
            let (between, within): (Vec<usize>, Vec<usize>) =
                (members(set, b), members(set >> b, w));
            let test = test(&between, &within);
            Term {
                between,
                within,
                test,
            }
        };
        sets.into_iter().map(term).collect()
    }

    /// The values of each level, if there is only one factor.
    pub(crate) fn levels(&self) -> Option<Vec<Vec<f64>>> {
        match (self.between.len(), self.within.len()) {
            (1, 0) => Some(self.groups.iter().map(|group| group.concat()).collect()),
            (0, 1) => Some(crate::sample::columns(&self.groups[0])),
            _ => None,
        }
    }

    /// The design with each value's rank among all in its place.
    pub(crate) fn ranked(&self, noise: Noise) -> Self {
        let mut ranked = self.clone();
        let ranks = noise.pooled_ranks(&self.groups.concat());
        for (row, ranks) in ranked.groups.iter_mut().flatten().zip(ranks) {
            *row = ranks;
        }
        ranked
    }
}

/// Orthonormal rows that compare the levels of the chosen factors and average over the others.
pub(crate) fn contrasts(levels: &[usize], chosen: &[usize]) -> Vec<Vec<f64>> {
    let mut rows = vec![vec![1.]];
    for (factor, &k) in levels.iter().enumerate() {
        let own = if chosen.contains(&factor) {
            (1..k).map(|level| helmert(level, k)).collect()
        } else {
            vec![vec![1. / (k as f64).sqrt(); k]]
        };
        let times = |a: &[f64], b: &[f64]| {
            a.iter()
                .flat_map(|a| b.iter().map(move |b| a * b))
                .collect()
        };
        rows = rows
            .iter()
            .flat_map(|a| own.iter().map(|b| times(a, b)))
            .collect();
    }
    rows
}

/// A level against those before it.
fn helmert(level: usize, k: usize) -> Vec<f64> {
    let unit = 1. / ((level * (level + 1)) as f64).sqrt();
    let mut row = vec![0.; k];
    row[..level].fill(-unit);
    row[level] = level as f64 * unit;
    row
}
