//! A game set up from a drawing, and played by hand.

use std::time::Duration;

use fourfive_blocks::{Action, DealerSpec, EventKind, Game, Grid, Input, Lock, Piece, Rules};

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn start(mut rules: Rules, board: &str, pieces: &str) -> Game {
    rules.starting_board = (!board.is_empty()).then(|| board.parse().unwrap());
    let pieces = Piece::parse_list(pieces).unwrap();
    Game::new(rules, &DealerSpec::Sequence { pieces }, 0).unwrap()
}

pub fn classic(board: &str, pieces: &str) -> Game {
    start(Rules::classic(), board, pieces)
}

pub fn modern(board: &str, pieces: &str) -> Game {
    start(Rules::modern(), board, pieces)
}

/// Taps keys without time passing: `<` `>` move, `a` `c` turn, `v` steps, `!` drops, `h` holds,
/// `f` turns by half, and `_` steps all the way down.
pub fn tap(game: &mut Game, keys: &str) {
    for key in keys
        .replace('_', &"v".repeat(22))
        .chars()
        .filter(|key| *key != ' ')
    {
        let action = match key {
            '<' => Action::Left,
            '>' => Action::Right,
            'a' => Action::RotateAnticlockwise,
            'c' => Action::RotateClockwise,
            'f' => Action::RotateHalf,
            'v' => Action::SoftDrop,
            '!' => Action::HardDrop,
            'h' => Action::Hold,
            _ => panic!("no such key: {key}"),
        };
        game.apply(Input::press(action), game.now());
        game.apply(Input::release(action), game.now());
    }
}

#[track_caller]
pub fn assert_board(game: &Game, drawing: &str) {
    let expected = drawing
        .parse::<Grid>()
        .unwrap()
        .with_height(game.board().height());
    assert_eq!(game.grid(), &expected);
}

/// The falling piece's leftmost column and lowest row.
pub fn position(game: &Game) -> (i8, i8) {
    let cells = game.falling().unwrap().cells();
    (
        cells.iter().map(|c| c.x).min().unwrap(),
        cells.iter().map(|c| c.y).min().unwrap(),
    )
}

pub fn last_lock(game: &mut Game) -> Lock {
    let lock = |event: fourfive_blocks::Event| match event.kind {
        EventKind::Lock(lock) => Some(lock),
        _ => None,
    };
    game.take_events().into_iter().rev().find_map(lock).unwrap()
}

/// Each change of speed since the last call, as milliseconds at which and per row.
pub fn speeds(game: &mut Game) -> Vec<(u128, u128)> {
    let speed = |event: fourfive_blocks::Event| match event.kind {
        EventKind::Speed(per_row) => Some((event.at.as_millis(), per_row.as_millis())),
        _ => None,
    };
    game.take_events().into_iter().filter_map(speed).collect()
}
