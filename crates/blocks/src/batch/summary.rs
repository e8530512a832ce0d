//! The games of a batch, and their figures.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::Played;

/// One game of a [`Batch`](crate::Batch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchGame {
    /// Its number, which with the simulation's seed decides its pieces.
    pub number: u64,
    /// How it went.
    pub played: Played,
    /// Why it ended.
    pub end: GameEnd,
}

/// Why a [`BatchGame`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GameEnd {
    /// It was lost.
    TopOut,
    /// It reached the [most pieces](crate::Simulation::with_max_pieces) allowed.
    MaxPieces,
    /// The batch was stopped.
    Interrupted,
    /// The dealer [failed](crate::DealerFailed).
    DealerFailed,
}

impl BatchGame {
    pub(super) const fn new(number: u64, played: Played, interrupted: bool) -> Self {
        let end = if played.topped_out {
            GameEnd::TopOut
        } else if played.dealer_failed {
            GameEnd::DealerFailed
        } else if interrupted {
            GameEnd::Interrupted
        } else {
            GameEnd::MaxPieces
        };
        Self {
            number,
            played,
            end,
        }
    }
}

/// The figures of a [`Batch`](crate::Batch). Sums are whole numbers, so they are the same on every
/// machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The games that were begun.
    pub games: u64,
    /// The games that reached the most pieces allowed, or were interrupted.
    pub cut_short: u64,
    /// The games that were interrupted.
    pub interrupted: u64,
    /// The pieces placed in all games.
    pub placements: u64,
    lines: u128,
    squares: u128,
}

impl Summary {
    pub(super) fn add(&mut self, game: BatchGame) {
        let lines = u128::from(game.played.lines);
        self.games += 1;
        self.cut_short += u64::from(game.end != GameEnd::TopOut);
        self.interrupted += u64::from(game.end == GameEnd::Interrupted);
        self.placements += game.played.placements;
        self.lines += lines;
        self.squares += lines * lines;
    }

    /// The mean lines of a game, if there was one. A game that was cut short counts with its lines
    /// so far: leaving it out would favour short ones.
    pub fn mean_lines(&self) -> Option<f64> {
        (self.games > 0).then(|| self.lines as f64 / self.games as f64)
    }

    /// Half the width of the mean's 95% interval, by Student's t, to six decimals. There is none
    /// for one game, or if no game came to its end.
    pub fn ci95(&self) -> Option<f64> {
        if self.cut_short == self.games {
            return None;
        }
        let count = self.games as f64;
        // Beyond this t no longer changes, and its inverse loses precision.
        let t = StudentsT::new(0.0, 1.0, (count - 1.0).min(1e5))
            .ok()?
            .inverse_cdf(0.975);
        let scatter = (self.squares * u128::from(self.games) - self.lines * self.lines) as f64;
        Some((t * (scatter / (count * count * (count - 1.0))).sqrt() * 1e6).round() / 1e6)
    }
}
