//! What is measured of a game of Gomoku.

use std::any::Any;

use fourfive_study::log::GameResult;

use super::summary::GomokuSummary;
use crate::figure::{GameMeasure, Labels, MeasureKind, mean};

pub(super) const ALL: &[GameMeasure] = &[WINS, MOVES, THINKING];

fn own(game: &dyn Any) -> Option<&GomokuSummary> {
    game.downcast_ref()
}

pub(super) const WINS: GameMeasure = GameMeasure {
    name: "wins",
    unit: "%",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "wins",
        title: "Games of Gomoku won",
        unit: "Games won (%)",
        caption: "The share of a participant's games that they won. A game that the time limit \
            broke off is undecided, and counts as not won.",
    },
    value: |game| Some(100.0 * f64::from(own(game)?.result == Some(GameResult::Win))),
};

pub(super) const MOVES: GameMeasure = GameMeasure {
    name: "moves",
    unit: "moves",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "moves",
        title: "Length of a game of Gomoku",
        unit: "Moves per game",
        caption: "The stones that both sides placed in a game.",
    },
    value: |game| own(game)?.moves.map(f64::from),
};

pub(super) const THINKING: GameMeasure = GameMeasure {
    name: "thinking_time_s",
    unit: "s",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "thinking-time",
        title: "Thinking time",
        unit: "Time per move (s)",
        caption: "The participant's mean time over a move, from the computer's stone (or the \
            game's start) to their own, without pauses.",
    },
    value: |game| mean(own(game)?.thinking_us.iter().map(|us| *us as f64 / 1e6)),
};
