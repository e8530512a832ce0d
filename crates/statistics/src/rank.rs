//! The classic tests of ranks.

use crate::distribution::{Z, chi_squared_above, normal_above};
use crate::sample::{Noise, columns, dot, mean, pairs, squares, variance};
use crate::{Estimate, Method, Refusal, Result, Test, noncentral};

/// Up to this many ranks, p is counted over all their arrangements.
const MOST_EXACT: usize = 50;

/// Wilcoxon's signed-rank test, with the rank-biserial correlation. Equal pairs get no rank.
pub fn wilcoxon(a: &[f64], b: &[f64]) -> Result<Test> {
    let noise = Noise::of_rows(&pairs(a, b)?)?;
    let differences = a.iter().zip(b).map(|(a, b)| a - b);
    let differences: Vec<f64> = differences.filter(|d| d.abs() > noise.0).collect();
    if differences.is_empty() {
        return Err(Refusal::NoVariance);
    }
    let ranks = noise.ranks(&differences.iter().map(|d| d.abs()).collect::<Vec<_>>());
    let positive = ranks.iter().zip(&differences).filter(|(_, d)| **d > 0.);
    let sum = RankSum {
        value: positive.fold(0., |sum, (rank, _)| sum + rank),
        largest: ranks.iter().sum(),
        variance: dot(&ranks, &ranks) / 4.,
    };
    let exact = (ranks.len() <= MOST_EXACT).then(|| {
        let mut ways = vec![0.; doubled(sum.largest) + 1];
        ways[0] = 1.;
        for rank in ranks.iter().map(|&rank| doubled(rank)) {
            for total in (rank..ways.len()).rev() {
                ways[total] += ways[total - rank];
            }
        }
        both_tails(&ways, doubled(sum.value))
    });
    Ok(sum.test(Method::Wilcoxon, exact, a.len()))
}

/// Mann and Whitney's test, with the rank-biserial correlation.
pub fn mann_whitney(a: &[f64], b: &[f64]) -> Result<Test> {
    let groups = [a.to_vec(), b.to_vec()];
    let noise = Noise::of_groups(&groups)?;
    let ranks = noise.ranks(&groups.concat());
    let (m, n) = (a.len() as f64, b.len() as f64);
    let first: f64 = ranks[..a.len()].iter().sum();
    let sum = RankSum {
        value: first - m * (m + 1.) / 2.,
        largest: m * n,
        variance: Noise(0.).exceeded_by(variance(&ranks))? * m * n / (m + n),
    };
    let exact = (ranks.len() <= MOST_EXACT).then(|| {
        // By the number of ranks chosen, then by their doubled sum.
        let mut ways = vec![vec![0.; 2 * a.len() * ranks.len() + 1]; a.len() + 1];
        ways[0][0] = 1.;
        for rank in ranks.iter().map(|&rank| doubled(rank)) {
            for chosen in (1..=a.len()).rev() {
                let (fewer, more) = ways.split_at_mut(chosen);
                for (to, from) in more[0][rank..].iter_mut().zip(&fewer[chosen - 1]) {
                    *to += from;
                }
            }
        }
        both_tails(&ways[a.len()], doubled(first))
    });
    Ok(sum.test(Method::MannWhitney, exact, ranks.len()))
}

/// Friedman's test, with Kendall's W.
pub fn friedman(rows: &[Vec<f64>]) -> Result<Test> {
    let noise = Noise::of_rows(rows)?;
    let ranks: Vec<_> = rows.iter().map(|row| noise.ranks(row)).collect();
    let largest = rows.len() * (rows[0].len() - 1);
    explained(Method::Friedman, &columns(&ranks), largest, rows.len())
}

/// Kruskal and Wallis's test, with epsilon squared.
pub fn kruskal_wallis(groups: &[Vec<f64>]) -> Result<Test> {
    let ranks = Noise::of_groups(groups)?.pooled_ranks(groups);
    let n: usize = groups.iter().map(Vec::len).sum();
    explained(Method::KruskalWallis, &ranks, n - 1, n)
}

/// The χ² test of the share of the ranks' variance that lies between the levels. Taking the
/// variance from the ranks themselves is the usual correction for ties.
fn explained(method: Method, levels: &[Vec<f64>], largest: usize, n: usize) -> Result<Test> {
    let all = levels.concat();
    let (middle, total) = (mean(&all), Noise(0.).exceeded_by(squares(&all))?);
    let of_level = |level: &Vec<f64>| level.len() as f64 * (mean(level) - middle).powi(2);
    let statistic = largest as f64 * levels.iter().map(of_level).sum::<f64>() / total;
    let df = (levels.len() - 1) as f64;
    Ok(Test {
        method,
        statistic,
        df1: Some(df),
        df2: None,
        p: chi_squared_above(statistic, df),
        effect: noncentral::chi_squared_share(statistic, df, largest as f64),
        n,
        epsilon: None,
    })
}

/// A statistic between 0 and `largest`, with its variance if there is no effect.
struct RankSum {
    value: f64,
    largest: f64,
    variance: f64,
}

impl RankSum {
    fn test(&self, method: Method, exact: Option<f64>, n: usize) -> Test {
        let distance = ((self.value - self.largest / 2.).abs() - 0.5).max(0.);
        Test {
            method,
            statistic: self.value,
            df1: None,
            df2: None,
            p: exact.unwrap_or_else(|| 2. * normal_above(distance / self.variance.sqrt())),
            effect: self.rank_biserial(),
            n,
            epsilon: None,
        }
    }

    /// With Wilson's score interval, which keeps a width when all differences point one way.
    fn rank_biserial(&self) -> Estimate {
        let value = 2. * self.value / self.largest - 1.;
        let c = Z * Z * 4. * self.variance / self.largest.powi(2);
        let margin = (c * (1. + c - value * value)).sqrt();
        let ends = Estimate::around(value, margin).map(|end| (end / (1. + c)).clamp(-1., 1.));
        Estimate { value, ..ends }
    }
}

/// Tied ranks may end in a half.
fn doubled(rank: f64) -> usize {
    (2. * rank) as usize
}

/// Twice the smaller tail, from the number of ways to reach each sum.
fn both_tails(ways: &[f64], observed: usize) -> f64 {
    let [below, above, all] =
        [&ways[..=observed], &ways[observed..], ways].map(|w| w.iter().sum::<f64>());
    (2. * below.min(above) / all).min(1.)
}
