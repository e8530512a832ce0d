//! The figures about games of Gomoku.

use fourfive_study::log::GameResult;

use super::{
    measures::{MOVES, THINKING, WINS},
    summary::GomokuSummary,
};
use crate::figure::{Figure, Results};

pub(super) fn all(results: &Results<GomokuSummary>) -> Vec<Figure> {
    vec![
        wins(results),
        results.per_game(&MOVES),
        results.per_game(&THINKING),
    ]
}

fn wins(results: &Results<GomokuSummary>) -> Figure {
    let mut figure = results.per_game(&WINS);
    for (name, result) in [
        ("Won", GameResult::Win),
        ("Drawn", GameResult::Draw),
        ("Lost", GameResult::Loss),
        ("Undecided", GameResult::Undecided),
    ] {
        results.count_games(&mut figure.table, name, |game| game.result == Some(result));
    }
    figure
}
