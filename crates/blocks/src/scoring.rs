use serde::{Deserialize, Serialize};

use crate::{Lock, Spin};

/// How points are won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// Clearing n rows at once scores n squared.
    Squared,
    /// 100, 300, 500 or 800 times the level, with more for T-spins, back-to-back clears, combos
    /// and perfect clears. A row of soft drop scores 1, and a row of hard drop 2.
    Modern,
    /// 40, 100, 300 or 1200 times one more than the level after the clear, and 1 for each row of
    /// a soft drop that is held until the piece locks.
    Nes,
}

impl Scoring {
    /// What `lock` wins, given the level before and after its rows count.
    pub(crate) fn points(self, lock: &Lock, level_before: u32, level_after: u32) -> u64 {
        let rows = lock.rows.len();
        match self {
            Self::Squared => (rows * rows) as u64,
            Self::Modern => modern_points(lock) * u64::from(level_before.max(1)),
            Self::Nes => [0, 40, 100, 300, 1200][rows] * (u64::from(level_after) + 1),
        }
    }

    /// The points for a row of soft drop and for a row of hard drop, won as the piece moves.
    pub(crate) const fn drop_points(self) -> (u64, u64) {
        match self {
            Self::Modern => (1, 2),
            Self::Squared | Self::Nes => (0, 0),
        }
    }
}

fn modern_points(lock: &Lock) -> u64 {
    let rows = lock.rows.len();
    let mut points = match lock.spin {
        None => [0, 100, 300, 500, 800][rows],
        // Three rows fill all four corners, so that spin is never a mini.
        Some(Spin::Mini) => [100, 200, 400][rows],
        Some(Spin::Full) => [400, 800, 1200, 1600][rows],
    };
    if lock.back_to_back {
        points += points / 2;
    }
    if lock.perfect_clear {
        points += [0, 800, 1200, 1800, 2000][rows];
    }
    points + 50 * u64::from(lock.combo)
}

/// What earlier locks leave for the next one to build on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Streak {
    /// How many locks in a row have cleared something.
    pub(crate) clears: u32,
    /// Whether the last clear was four rows or a spin.
    pub(crate) difficult: bool,
}

impl Streak {
    /// Counts `lock` in, and fills in its combo and back-to-back.
    pub(crate) fn extend(&mut self, lock: &mut Lock) {
        if lock.rows.is_empty() {
            self.clears = 0;
            return;
        }
        let difficult = lock.rows.len() == 4 || lock.spin.is_some();
        lock.combo = self.clears;
        lock.back_to_back = difficult && self.difficult;
        *self = Self {
            clears: self.clears.saturating_add(1),
            difficult,
        };
    }
}
