//! t tests of weighted means, of which those of two means are the simplest.

use statrs::function::gamma::ln_gamma;

use crate::distribution::t_two_sided;
use crate::sample::{Noise, dot, mean, pairs, squares, variance};
use crate::{Method, Refusal, Result, Test, mann_whitney, noncentral, wilcoxon};

/// The paired t test, with d_z.
pub fn paired_t(a: &[f64], b: &[f64]) -> Result<Test> {
    within_contrast(&pairs(a, b)?, &[1., -1.]).map(named(Method::PairedT))
}

/// Welch's t test, with Hedges' g.
pub fn welch_t(a: &[f64], b: &[f64]) -> Result<Test> {
    between_contrast(&[a.to_vec(), b.to_vec()], &[1., -1.]).map(named(Method::WelchT))
}

/// The t test of each participant's weighted sum, with d_z.
pub fn within_contrast(rows: &[Vec<f64>], weights: &[f64]) -> Result<Test> {
    let (rows, weights) = weighted_conditions(rows, weights)?;
    let scores: Vec<f64> = rows.iter().map(|row| dot(row, &weights)).collect();
    let variance = Noise::of_rows(&rows)?.exceeded_by(variance(&scores))?;
    let t = mean(&scores) / (variance / rows.len() as f64).sqrt();
    Ok(one_sample(Method::WithinContrast, t, rows.len()))
}

/// The t test of the groups' weighted means, with their variances unpooled, and Hedges' g.
/// Groups with the weight 0 play no part.
pub fn between_contrast(groups: &[Vec<f64>], weights: &[f64]) -> Result<Test> {
    let weights = scaled(weights, groups.len())?;
    let (groups, weights) = (weighted(groups, &weights), weighted(&weights, &weights));
    let noise = Noise::of_groups(&groups)?;
    let n: usize = groups.iter().map(Vec::len).sum();
    let pooled_df = (n - groups.len()) as f64;
    let pooled = groups.iter().map(|group| squares(group)).sum::<f64>() / pooled_df;
    let (mut difference, mut error, mut uncertainty) = (0., 0., 0.);
    for (group, weight) in groups.iter().zip(&weights) {
        let part = weight * weight * variance(group) / group.len() as f64;
        difference += weight * mean(group);
        error += part;
        uncertainty += part * part / (group.len() - 1) as f64;
    }
    let t = difference / noise.exceeded_by(error)?.sqrt();
    let half = pooled_df / 2.;
    let unbiased = (ln_gamma(half) - ln_gamma(half - 0.5)).exp() / half.sqrt();
    let (df, to_effect) = (
        error * error / uncertainty,
        unbiased * (error / pooled).sqrt(),
    );
    Ok(student(Method::BetweenContrast, t, df, to_effect, n))
}

/// Wilcoxon's test if two conditions have a weight, and otherwise the contrast of the ranks.
/// Signed ranks of a weighted sum would not do: skewed values make the sum skewed.
pub fn within_rank_contrast(rows: &[Vec<f64>], weights: &[f64]) -> Result<Test> {
    let (rows, weights) = weighted_conditions(rows, weights)?;
    if let [first, _] = weights[..] {
        let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Vec<_>>();
        let positive = usize::from(first < 0.);
        return wilcoxon(&column(positive), &column(1 - positive));
    }
    let ranks = Noise::of_rows(&rows)?.pooled_ranks(&rows);
    within_contrast(&ranks, &weights).map(named(Method::RankContrast))
}

/// Mann and Whitney's test if two groups have a weight, and otherwise the contrast of the ranks.
pub fn between_rank_contrast(groups: &[Vec<f64>], weights: &[f64]) -> Result<Test> {
    let weights = scaled(weights, groups.len())?;
    let (groups, weights) = (weighted(groups, &weights), weighted(&weights, &weights));
    if let [first, _] = weights[..] {
        let positive = usize::from(first < 0.);
        return mann_whitney(&groups[positive], &groups[1 - positive]);
    }
    let ranks = Noise::of_groups(&groups)?.pooled_ranks(&groups);
    between_contrast(&ranks, &weights).map(named(Method::RankContrast))
}

/// The test of a t that comes from one score for each of `n` participants.
pub(crate) fn one_sample(method: Method, t: f64, n: usize) -> Test {
    student(method, t, (n - 1) as f64, 1. / (n as f64).sqrt(), n)
}

fn student(method: Method, t: f64, df: f64, to_effect: f64, n: usize) -> Test {
    Test {
        method,
        statistic: t,
        df1: Some(df),
        df2: None,
        p: t_two_sided(t, df),
        effect: noncentral::of_t(t, df).map(|delta| delta * to_effect),
        n,
        epsilon: None,
    }
}

fn named(method: Method) -> impl Fn(Test) -> Test {
    move |test| Test { method, ..test }
}

/// The weights with the positive ones summing to 1, so that a contrast is a difference of means.
fn scaled(weights: &[f64], count: usize) -> Result<Vec<f64>> {
    let size = weights.iter().map(|weight| weight.abs()).sum::<f64>() / 2.;
    let balanced = weights.iter().sum::<f64>().abs() < 1e-6 * size;
    if weights.len() != count || !size.is_finite() || !balanced {
        return Err(Refusal::Weights);
    }
    Ok(weights.iter().map(|weight| weight / size).collect())
}

/// The items whose weight is not 0.
fn weighted<T: Clone>(items: &[T], weights: &[f64]) -> Vec<T> {
    let kept = items.iter().zip(weights).filter(|(_, w)| **w != 0.);
    kept.map(|(item, _)| item.clone()).collect()
}

fn weighted_conditions(rows: &[Vec<f64>], weights: &[f64]) -> Result<(Vec<Vec<f64>>, Vec<f64>)> {
    Noise::of_rows(rows)?;
    let weights = scaled(weights, rows[0].len())?;
    let rows = rows.iter().map(|row| weighted(row, &weights)).collect();
    Ok((rows, weighted(&weights, &weights)))
}
