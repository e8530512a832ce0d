//! Games between engines, and what can be learnt from them.

use super::Dice;
use crate::{
    Colour, Engine, Game, Outcome, Point, Size,
    engine::{
        pattern::{COMBINATIONS, Pattern},
        position::Position,
        square::square,
        tactics::Forced,
    },
};

/// A position from a game, as the evaluation and the move order see it.
pub struct Lesson {
    /// For the mover and the other player: the code of each empty point that has a value.
    pub(super) codes: [Vec<u16>; 2],
    pub(super) situation: usize,
    /// The mover's chance, from the search and from the game's result.
    pub(super) chance: f32,
    /// Both players' codes at each move on offer; the one that the search chose comes first.
    pub(super) moves: Vec<[u16; 2]>,
}

/// Points that no stone reaches count for nothing, so that the board's size does not.
pub(super) fn has_value(code: usize) -> bool {
    COMBINATIONS[code][3] > Pattern::OpenOne
}

/// Three to seven random stones, anywhere on the board, that a search of `nodes` scores within
/// `balance` of even.
pub fn opening(engine: &mut Engine, seed: u64, nodes: u64, balance: i32) -> Game {
    let mut dice = Dice::new(seed);
    loop {
        let mut game = Game::with_rule(Size::default(), engine.tables.rule);
        let size = game.board().size();
        let (spread, centre) = (
            5 + 2 * dice.below(2),
            [0; 2].map(|_| 2 + dice.below(6) + dice.below(6)),
        );
        for _ in 0..3 + dice.below(5) {
            let [column, row] =
                centre.map(|middle| (middle + dice.below(spread)) as i32 - spread as i32 / 2);
            // A point that is taken or off the board only makes the opening shorter.
            let _ = size.point(column, row).map(|point| game.play(point));
        }
        let mut is_even = |nodes, balance| {
            engine.clear();
            let choice = game.to_move().and_then(|colour| {
                engine.search(game.board(), colour, &mut |progress| progress.nodes < nodes)
            });
            choice.is_some_and(|choice| choice.score.abs() <= balance)
        };
        if game.moves().len() >= 3
            && is_even(nodes / 10, 2 * balance + 50)
            && is_even(nodes, balance)
        {
            return game;
        }
    }
}

/// Plays `game` on, with Black's engine first, and returns the winner and what was learnt.
pub fn play(
    mut game: Game,
    engines: [&mut Engine; 2],
    nodes: u64,
) -> (Option<Colour>, Vec<Lesson>) {
    let mut lessons = Vec::new();
    let mut engines = engines.map(|engine| {
        engine.clear();
        engine
    });
    // By then the board is too crowded for either side.
    while let Some(colour) = game.to_move().filter(|_| game.moves().len() < 150) {
        let engine = &mut engines[colour as usize];
        let Some(choice) =
            engine.search(game.board(), colour, &mut |progress| progress.nodes < nodes)
        else {
            break;
        };
        lessons.extend(
            lesson(engine, &game, colour, choice.best, choice.score).map(|lesson| (colour, lesson)),
        );
        game.play(choice.best)
            .expect("the engine's moves are legal");
    }
    let winner = game.outcome().and_then(Outcome::winner);
    let with_result = |(colour, lesson): (Colour, Lesson)| {
        let result = winner.map_or(0.5, |winner| f32::from(winner == colour));
        Lesson {
            chance: 0.7 * lesson.chance + 0.3 * result,
            ..lesson
        }
    };
    (winner, lessons.into_iter().map(with_result).collect())
}

/// `None` for a position that the search would settle without its evaluation.
fn lesson(engine: &Engine, game: &Game, colour: Colour, best: Point, score: i32) -> Option<Lesson> {
    let mut position = Position::new(&engine.tables, game.board(), colour);
    if position.forced() != Forced::Nothing || position.evident_win().is_some() {
        return None;
    }
    let sides = [position.side, position.side ^ 1];
    let offered = position.defences().unwrap_or_else(|| position.candidates());
    let others = offered.iter().filter(|other| *other != square(best));
    // In a lost position the search only delays, which teaches nothing about good moves.
    let moves = [square(best)]
        .into_iter()
        .chain(others)
        .filter(|_| score > -6000);
    Some(Lesson {
        codes: sides.map(|side| {
            position
                .empty
                .iter()
                .map(|empty| position.code(empty, side))
                .filter(|code| has_value((*code).into()))
                .collect()
        }),
        situation: position.situation(),
        chance: 1.0 / (1.0 + (-score as f32 / 200.0).exp()),
        moves: moves
            .map(|square| sides.map(|side| position.code(square, side)))
            .collect(),
    })
}
