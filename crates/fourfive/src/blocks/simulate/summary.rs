//! The figures for one policy under one dealer.

use std::time::Duration;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::games::{End, Game};

/// Sums are whole numbers, so the figures are the same on every machine.
#[derive(Default)]
pub(super) struct Summary {
    pub(super) games: u64,
    /// Those of the games that reached `--max-pieces` or were interrupted.
    pub(super) cut_short: u64,
    pub(super) interrupted: u64,
    pub(super) placements: u64,
    pub(super) time: Duration,
    lines: u128,
    squares: u128,
}

impl Summary {
    pub(super) fn add(&mut self, game: Game) {
        let lines = u128::from(game.played.lines);
        self.games += 1;
        self.cut_short += u64::from(game.end != End::TopOut);
        self.interrupted += u64::from(game.end == End::Interrupted);
        self.placements += game.played.placements;
        self.lines += lines;
        self.squares += lines * lines;
    }

    /// A game that was cut short counts with its lines so far: leaving it out would favour short ones.
    pub(super) fn mean_lines(&self) -> Option<f64> {
        (self.games > 0).then(|| self.lines as f64 / self.games as f64)
    }

    /// Half the width of the mean's 95% interval, by Student's t, to six decimals. There is none
    /// for one game, or if no game came to its end.
    pub(super) fn ci95(&self) -> Option<f64> {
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
