//! Intervals of means and of shares.

use crate::distribution::t_critical;
use crate::sample::{Noise, centred, columns, enough, mean, variance};
use crate::{Estimate, Result};

/// A mean with its t interval.
pub fn mean_interval(values: &[f64]) -> Result<Estimate> {
    enough(values.len())?;
    let variance = Noise::of(values)?.exceeded_by(variance(values))?;
    Ok(around_mean(values, variance))
}

/// Each condition's mean with Cousineau and Morey's interval, which leaves out the differences
/// between participants.
pub fn within_intervals(rows: &[Vec<f64>]) -> Result<Vec<Estimate>> {
    let noise = Noise::of_rows(rows)?;
    let k = rows[0].len() as f64;
    let deviations: Vec<_> = rows.iter().map(|row| centred(row)).collect();
    let estimate = |(values, deviations): (Vec<f64>, Vec<f64>)| {
        let variance = noise.exceeded_by(variance(&deviations))?;
        Ok(around_mean(&values, variance * k / (k - 1.)))
    };
    let conditions = columns(rows).into_iter().zip(columns(&deviations));
    conditions.map(estimate).collect()
}

/// Wilson's 95% interval of a `share` of `trials`. Draws that count a half make it a little wide.
pub fn wilson_interval(share: f64, trials: u32) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (n, spread) = (f64::from(trials), Z * Z / f64::from(trials));
    let half = Z * (share * (1. - share) / n + spread / (4. * n)).sqrt();
    [-half, half].map(|side| ((share + spread / 2. + side) / (1. + spread)).clamp(0., 1.))
}

fn around_mean(values: &[f64], variance: f64) -> Estimate {
    let n = values.len() as f64;
    Estimate::around(mean(values), t_critical(n - 1.) * (variance / n).sqrt())
}
