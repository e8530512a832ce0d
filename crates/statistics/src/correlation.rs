//! How measures go together.

use crate::distribution::{TAIL, Z, f_quantile, t_two_sided};
use crate::sample::{Noise, centred, columns, dot, enough, squares, variance};
use crate::{Estimate, Method, Result, Test};

/// Bakdash and Marusich's repeated-measures correlation, from each participant's pairs of values.
/// Participants with fewer than two pairs play no part.
pub fn rm_correlation(participants: &[Vec<(f64, f64)>]) -> Result<Test> {
    let used: Vec<_> = participants
        .iter()
        .filter(|pairs| pairs.len() >= 2)
        .collect();
    enough(used.len())?;
    let df = (used.iter().map(|pairs| pairs.len() - 1).sum::<usize>() - 1) as f64;
    let deviations = |pick: fn(&(f64, f64)) -> f64| -> Result<(Vec<f64>, Noise)> {
        let values: Vec<Vec<f64>> = used
            .iter()
            .map(|pairs| pairs.iter().map(pick).collect())
            .collect();
        let noise = Noise::of(values.iter().flatten())?;
        let deviations: Vec<f64> = values.iter().flat_map(|own| centred(own)).collect();
        noise.exceeded_by(variance(&deviations))?;
        Ok((deviations, noise))
    };
    let ((x, _), (y, noise)) = (deviations(|pair| pair.0)?, deviations(|pair| pair.1)?);
    let slope = dot(&x, &y) / dot(&x, &x);
    let residuals: Vec<f64> = x.iter().zip(&y).map(|(x, y)| y - slope * x).collect();
    let error = noise.exceeded_by(dot(&residuals, &residuals) / df)?;
    let t = slope / (error / dot(&x, &x)).sqrt();
    let fisher_z = (t / df.sqrt()).asinh();
    Ok(Test {
        method: Method::RmCorrelation,
        statistic: t,
        df1: Some(df),
        df2: None,
        p: t_two_sided(t, df),
        effect: Estimate::around(fisher_z, Z / (df - 1.).sqrt()).map(f64::tanh),
        n: used.len(),
        epsilon: None,
    })
}

/// Cronbach's alpha with Feldt's interval, from a row of items for each participant.
pub fn cronbach_alpha(rows: &[Vec<f64>]) -> Result<Estimate> {
    let noise = Noise::of_rows(rows)?;
    let (k, df1) = (rows[0].len() as f64, (rows.len() - 1) as f64);
    let df2 = df1 * (k - 1.);
    let totals: Vec<f64> = rows.iter().map(|row| row.iter().sum()).collect();
    let deviations: Vec<_> = rows.iter().map(|row| centred(row)).collect();
    let error = columns(&deviations)
        .iter()
        .map(|item| squares(item))
        .sum::<f64>()
        / df2;
    let unreliable = noise.exceeded_by(error)? / noise.exceeded_by(variance(&totals) / k)?;
    Ok(Estimate {
        value: 1. - unreliable,
        low: 1. - unreliable * f_quantile(TAIL, df1, df2),
        high: 1. - unreliable * f_quantile(1. - TAIL, df1, df2),
    })
}
