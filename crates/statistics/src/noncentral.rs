//! Intervals for the noncentrality of t, F and χ², on which those of effect sizes rest.

use statrs::function::{
    beta::{beta_reg, ln_beta},
    gamma::ln_gamma,
};

use crate::Estimate;
use crate::distribution::{TAIL, Z, chi_squared_above, normal_above, root};

/// Beyond this noncentrality the series grow long, and a statistic's numerator is all but constant.
const LONGEST_SERIES: f64 = 1e6;

/// The noncentralities that an observed t is compatible with.
pub(crate) fn of_t(t: f64, df: f64) -> Estimate {
    let size = t.abs();
    let spread = (1. + t * t / (2. * df)).sqrt();
    let end = |below: f64, side: f64| {
        let start = size + side * Z * spread;
        root(|delta| t_below(size, df, delta) - below, start, spread / 8.)
    };
    let (near, far) = (end(1. - TAIL, -1.), end(TAIL, 1.));
    let (low, high) = if t < 0. { (-far, -near) } else { (near, far) };
    Estimate {
        value: t,
        low,
        high,
    }
}

/// Partial eta squared for an observed F.
pub(crate) fn eta_squared(f: f64, df1: f64, df2: f64) -> Estimate {
    let below = |squares: f64, lambda: f64| {
        if lambda > LONGEST_SERIES {
            return chi_squared_above(df2 * (lambda + df1) / squares.max(1e-9), df2);
        }
        beta_mixture(squares / df2, df1 / 2., df2 / 2., lambda / 2., 0.)
    };
    of_squares(f * df1, df1, below).map(|lambda| lambda / (lambda + df2))
}

/// An observed χ² as a share of the largest that the data could give.
pub(crate) fn chi_squared_share(observed: f64, df: f64, largest: f64) -> Estimate {
    let below = |squares: f64, lambda: f64| {
        let (x, a) = (squares / 2., df / 2.);
        let first = |k: f64| {
            let drop = ((a + k) * x.ln() - x - ln_gamma(a + k + 1.)).exp();
            (1. - chi_squared_above(squares, df + 2. * k), drop)
        };
        poisson_mixture(lambda / 2., 0., first, |k| x / (a + k + 1.))
    };
    of_squares(observed, df, below).map(|lambda| (lambda / largest).min(1.))
}

/// The interval for a statistic that has about the mean `df` without an effect, and whose
/// distribution function is `below(statistic, noncentrality)`.
fn of_squares(value: f64, df: f64, below: impl Fn(f64, f64) -> f64) -> Estimate {
    let end = |value: f64, share: f64| {
        if below(value, 0.) <= share {
            return 0.;
        }
        // The distribution function is nearer to a line in the noncentrality's root.
        let falling = |x: f64| below(value, x.max(0.).powi(2)) - share;
        root(falling, value.sqrt(), 1. + value.sqrt() / 8.).powi(2)
    };
    let (low, mut high) = (end(value, 1. - TAIL), end(value, TAIL));
    if high <= value {
        // A statistic far below chance would give [0, 0], which reads as proof of no effect.
        high = end(value.max(df), TAIL).max(value);
    }
    Estimate { value, low, high }
}

/// The noncentral t's distribution function at `t`, which is not negative (Lenth, 1989).
fn t_below(t: f64, df: f64, delta: f64) -> f64 {
    if delta * delta > LONGEST_SERIES {
        return chi_squared_above(df * delta * delta.abs() / (t * t).max(1e-9), df);
    }
    let series = |shift| beta_mixture(t * t / df, 0.5, df / 2., delta * delta / 2., shift);
    normal_above(delta) + (series(0.) + series(0.5).copysign(delta)) / 2.
}

/// A Poisson mixture of the beta distribution functions I(a + k, b), at the x with these odds.
fn beta_mixture(odds: f64, a: f64, b: f64, mean: f64, shift: f64) -> f64 {
    let x = odds / (1. + odds);
    let first = |k: f64| {
        let drop = ((a + k) * x.ln() - b * odds.ln_1p() - ln_beta(a + k, b)).exp() / (a + k);
        (beta_reg(a + k, b, x), drop)
    };
    poisson_mixture(mean, shift, first, |k| x * (a + k + b) / (a + k + 1.))
}

/// The sum of terms with Poisson weights, over k = `shift`, `shift` + 1 and so on. `first(k)` gives
/// a term and its drop to the next, and `ratio(k)` the factor from that drop to the next drop.
fn poisson_mixture(
    mean: f64,
    shift: f64,
    first: impl Fn(f64) -> (f64, f64),
    ratio: impl Fn(f64) -> f64,
) -> f64 {
    let mean = mean.max(1e-300);
    let reach = 7. * mean.sqrt() + 10.;
    let mut k = (mean - reach).max(0.).floor() + shift;
    let mut weight = (k * mean.ln() - mean - ln_gamma(k + 1.)).exp();
    let (mut term, mut drop) = first(k);
    let mut sum = 0.;
    while k < mean + reach {
        sum += weight * term;
        term -= drop;
        drop *= ratio(k);
        k += 1.;
        weight *= mean / k;
    }
    sum
}
