use std::time::Duration;

use crate::{Colour, Point};

/// One of a contest's two players, whatever colour they come to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[expect(clippy::exhaustive_enums, reason = "there are two players")]
pub enum Seat {
    /// Has Black, or opens in Swap2.
    First,
    /// Has White, or answers in Swap2.
    Second,
}

impl Seat {
    /// In order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Its place in [`Seat::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// What a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Act {
    /// Puts down the next stone.
    Play(Point),
    /// Takes a colour in Swap2.
    Take(Colour),
    /// Gives up.
    Resign,
    /// Loses on time. Only [`Contest::spend`](crate::Contest::spend) brings it about.
    RunOut,
}

/// An act that a contest has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Who acted.
    pub seat: Seat,
    /// What they did.
    pub act: Act,
    /// The time since the step before, in whole milliseconds.
    pub took: Duration,
}

pub(super) fn whole_millis(time: Duration) -> Duration {
    Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000)
}
