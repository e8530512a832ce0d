//! Exact fractions, so that `0.1 + 0.2 == 0.3` holds, and on every machine.

use std::cmp::Ordering;

const MOST_DECIMALS: usize = 18;
const TOO_LONG: &str = "a number has too many digits";

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    numerator: i128,
    denominator: i128,
}

impl Number {
    const fn whole(numerator: i128) -> Self {
        Self {
            numerator,
            denominator: 1,
        }
    }

    /// The parts are `None` if working them out overflowed.
    fn new(numerator: Option<i128>, denominator: Option<i128>) -> Result<Self, String> {
        let (Some(numerator), Some(denominator)) = (numerator, denominator) else {
            return Err(TOO_LONG.into());
        };
        if denominator == 0 {
            return Err("it divides by zero".into());
        }
        let size = |part: i128| part.checked_abs().ok_or(TOO_LONG);
        let (mut divisor, mut rest) = (size(numerator)?, size(denominator)?);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let divisor = divisor * denominator.signum();
        Ok(Self {
            numerator: numerator / divisor,
            denominator: denominator / divisor,
        })
    }

    /// The shortest decimal that reads as `number`, which is what was typed.
    pub(super) fn from_f64(number: f64) -> Result<Self, String> {
        let text = number.to_string();
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        let decimals = &decimals[..decimals.len().min(MOST_DECIMALS)];
        let digits = format!("{whole}{decimals}").parse().ok();
        Self::new(digits, 10_i128.checked_pow(decimals.len() as u32))
    }

    pub(super) fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    pub(super) fn plus(self, other: Self) -> Result<Self, String> {
        let left = self.numerator.checked_mul(other.denominator);
        let right = other.numerator.checked_mul(self.denominator);
        let sum = left
            .zip(right)
            .and_then(|(left, right)| left.checked_add(right));
        Self::new(sum, self.denominator.checked_mul(other.denominator))
    }

    pub(super) fn minus(self, other: Self) -> Result<Self, String> {
        self.plus(other.negated())
    }

    pub(super) fn times(self, other: Self) -> Result<Self, String> {
        Self::new(
            self.numerator.checked_mul(other.numerator),
            self.denominator.checked_mul(other.denominator),
        )
    }

    pub(super) fn over(self, other: Self) -> Result<Self, String> {
        Self::new(
            self.numerator.checked_mul(other.denominator),
            self.denominator.checked_mul(other.numerator),
        )
    }

    /// It has the sign of `other`.
    pub(super) fn modulo(self, other: Self) -> Result<Self, String> {
        self.minus(self.over(other)?.floor().times(other)?)
    }

    pub(super) fn compare(self, other: Self) -> Result<Ordering, String> {
        Ok(self.minus(other)?.numerator.cmp(&0))
    }

    pub(super) const fn negated(self) -> Self {
        Self {
            numerator: -self.numerator,
            ..self
        }
    }

    pub(super) const fn abs(self) -> Self {
        Self {
            numerator: self.numerator.abs(),
            ..self
        }
    }

    pub(super) const fn floor(self) -> Self {
        Self::whole(self.numerator.div_euclid(self.denominator))
    }

    pub(super) const fn ceiling(self) -> Self {
        self.negated().floor().negated()
    }

    /// A half goes up.
    pub(super) const fn round(self) -> Self {
        let rest = self.numerator.rem_euclid(self.denominator);
        if rest < self.denominator - rest {
            self.floor()
        } else {
            self.ceiling()
        }
    }
}
