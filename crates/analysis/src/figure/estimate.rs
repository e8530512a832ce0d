//! A mean over participants, and how sure it is.

use fourfive_statistics::wilson_interval;
use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    /// The sample standard deviation. One value has none.
    pub(crate) sd: Option<f64>,
    /// The 95% interval of the mean. One value has none.
    pub(crate) interval: Option<(f64, f64)>,
}

impl Estimate {
    /// With Student's interval. `values` holds one number per participant.
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let (mean, n) = (mean(values.iter().copied())?, values.len() as f64);
        let t = StudentsT::new(0.0, 1.0, n - 1.0).ok();
        let sd = t.map(|_| values.std_dev());
        let reach = t
            .zip(sd)
            .map(|(t, sd)| t.inverse_cdf(0.975) * sd / n.sqrt());
        Some(Self {
            mean,
            sd,
            interval: reach.map(|reach| (mean - reach, mean + reach)),
        })
    }

    /// The same for percentages. If each is all or nothing, Student's interval is far too narrow
    /// near the ends, so they get Wilson's.
    pub(crate) fn of_shares(values: &[f64]) -> Option<Self> {
        let mut estimate = Self::of(values)?;
        if estimate.interval.is_some() && values.iter().all(|it| [0.0, 100.0].contains(it)) {
            let [low, high] = wilson_interval(estimate.mean / 100.0, values.len() as u32);
            estimate.interval = Some((100.0 * low, 100.0 * high));
        }
        estimate.interval = estimate.interval.map(cut_to_shares);
        Some(estimate)
    }
}

pub(super) const fn cut_to_shares((low, high): (f64, f64)) -> (f64, f64) {
    (low.max(0.0), high.min(100.0))
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    Some(Statistics::mean(values)).filter(|mean: &f64| !mean.is_nan())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        // The quantiles for 1 and 4 degrees of freedom are 12.7062 and 2.7764.
        for (values, high) in [
            (&[1.0, 3.0][..], 14.7062),
            (&[2.0, 4.0, 6.0, 8.0, 10.0], 9.9265),
        ] {
            let (_, found) = Estimate::of(values).unwrap().interval.unwrap();
            assert!((found - high).abs() < 1e-4, "{found}");
        }
    }

    #[test]
    fn a_share_stays_between_0_and_100_and_is_never_certain_after_a_few_trials() {
        let interval = |values: &[f64]| {
            let (low, high) = Estimate::of_shares(values)?.interval?;
            Some(format!("{low:.2} {high:.2}"))
        };
        // Wilson's interval of 0 in 8 ends at z² / (8 + z²).
        assert_eq!(interval(&[0.0; 8]).unwrap(), "0.00 32.44");
        assert_eq!(interval(&[100.0; 8]).unwrap(), "67.56 100.00");
        // Student's is 12.5 ± 3.1824 × 12.5.
        assert_eq!(interval(&[0.0, 0.0, 0.0, 50.0]).unwrap(), "0.00 52.28");
        assert_eq!(interval(&[100.0]), None);
    }

    #[test]
    fn one_value_has_no_interval_and_none_has_no_mean() {
        let one = Estimate::of(&[4.0]).unwrap();
        assert_eq!((one.mean, one.sd, one.interval), (4.0, None, None));
        assert_eq!(Estimate::of(&[]), None);
    }
}
