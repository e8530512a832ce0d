//! Tails and quantiles of the central distributions. Degrees of freedom must be positive.

use statrs::function::{beta::beta_reg, erf::erfc, gamma::gamma_ur};

/// The probability beyond each end of an interval.
pub(crate) const TAIL: f64 = 0.025;
/// The normal quantile that leaves [`TAIL`] above it.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

pub(crate) fn normal_above(z: f64) -> f64 {
    erfc(z / std::f64::consts::SQRT_2) / 2.
}

pub(crate) fn f_above(f: f64, df1: f64, df2: f64) -> f64 {
    beta_reg(df2 / 2., df1 / 2., df2 / (df2 + df1 * f))
}

pub(crate) fn chi_squared_above(x: f64, df: f64) -> f64 {
    if x > 0. {
        gamma_ur(df / 2., x / 2.)
    } else {
        1.
    }
}

pub(crate) fn t_two_sided(t: f64, df: f64) -> f64 {
    f_above(t * t, 1., df)
}

/// The F that leaves the probability `above` above it.
pub(crate) fn f_quantile(above: f64, df1: f64, df2: f64) -> f64 {
    root(|x| f_above(x.exp(), df1, df2) - above, 0., 1.).exp()
}

/// The t that leaves [`TAIL`] above it.
pub(crate) fn t_critical(df: f64) -> f64 {
    f_quantile(2. * TAIL, 1., df).sqrt()
}

/// Where a falling function crosses zero, searched outwards from `start` and then closed in on by
/// the Illinois method.
pub(crate) fn root(falling: impl Fn(f64) -> f64, start: f64, step: f64) -> f64 {
    let at = |x: f64| (x, falling(x));
    let mut old = at(start);
    let mut step = step.copysign(old.1);
    let mut new = at(start + step);
    while old.1 * new.1 > 0. && step.abs() < 1e100 {
        step *= 2.;
        (old, new) = (new, at(new.0 + step));
    }
    for _ in 0..200 {
        if new.1.abs() < 1e-10 || new.1 == old.1 || new.0 == old.0 {
            break;
        }
        let next = at(new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1));
        old = if next.1 * new.1 < 0. {
            new
        } else {
            (old.0, old.1 / 2.)
        };
        new = next;
    }
    new.0
}
