//! The figures about games of Gomoku.

use fourfive_study::log::GameResult;

use super::{
    estimate::mean,
    figure::{Figure, Table},
    game::Game,
    play::{Words, series},
    plot::{self, Axis},
    sample::Sample,
};

const WINS: Words = Words {
    id: "wins",
    title: "Games of Gomoku won",
    unit: "Games won (%)",
    caption: "The share of a participant's games that they won. A game that the time limit broke \
        off is undecided, and counts as not won.",
};
const MOVES: Words = Words {
    id: "moves",
    title: "Length of a game of Gomoku",
    unit: "Moves per game",
    caption: "The stones that both sides placed in a game.",
};
const THINKING: Words = Words {
    id: "thinking-time",
    title: "Thinking time",
    unit: "Time per move (s)",
    caption: "The participant's mean time over a move, from the computer's stone (or the game's \
        start) to their own, without pauses.",
};

pub(super) fn figures(sample: &Sample) -> Vec<Figure> {
    if sample.games().next().is_none() {
        return Vec::new();
    }
    let per_game = |words: Words, measure: fn(&Game) -> Option<f64>| {
        let series = series(sample, 1, |game, _| measure(game));
        let svg = plot::strips(&series, &Axis::around(words.unit, &series));
        words.figure(svg, Table::of_means(&series, None))
    };
    vec![
        wins(sample),
        per_game(MOVES, |game| Some(game.moves.into())),
        per_game(THINKING, |game| {
            mean(game.thinking_us.iter().map(|us| *us as f64 / 1e6))
        }),
    ]
}

fn wins(sample: &Sample) -> Figure {
    let series = series(sample, 1, |game, _| {
        Some(if game.result == Some(GameResult::Win) {
            100.0
        } else {
            0.0
        })
    });
    let mut table = Table::of_means(&series, None);
    for (name, result) in [
        ("Won", GameResult::Win),
        ("Drawn", GameResult::Draw),
        ("Lost", GameResult::Loss),
        ("Undecided", GameResult::Undecided),
    ] {
        table.head.push(name);
        for (row, cell) in table.rows.iter_mut().zip(&sample.cells) {
            let games = sample
                .games()
                .filter(|game| game.cell == *cell && game.result == Some(result));
            row.push(games.count().to_string());
        }
    }
    WINS.figure(
        plot::strips(&series, &Axis::scale(WINS.unit, 0.0, 100.0)),
        table,
    )
}
