//! Points by name, as people type and paste them.

use super::{
    Options, ReadError, WriteError,
    error::{Fault, excerpt},
    has_set_up, pass, play,
};
use crate::Game;

const PASS: &str = "pass";

/// The moves by name, parted by spaces.
///
/// # Errors
/// If the game has set-up stones.
pub fn to_move_list(game: &Game) -> Result<String, WriteError> {
    if has_set_up(game) {
        return Err(WriteError::SetUp);
    }
    let names = game.turns().iter();
    let names: Vec<_> = names
        .map(|turn| turn.map_or(PASS.to_owned(), |point| point.to_string()))
        .collect();
    Ok(names.join(" "))
}

pub(super) fn read(text: &str, options: Options) -> Result<Game, ReadError> {
    let mut game = Game::with_rule(
        options.size.unwrap_or_default(),
        options.rule.unwrap_or_default(),
    );
    let several_lines = text.trim().contains('\n');
    for (number, line) in (1..).zip(text.lines()) {
        read_line(&mut game, line, options).map_err(|fault| match several_lines {
            true => fault.at(number),
            false => fault.into(),
        })?;
    }
    Ok(game)
}

fn read_line(game: &mut Game, line: &str, options: Options) -> Result<(), Fault> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_separator = |c: char| !c.is_alphanumeric();
    let mut rest = line.trim_start_matches(is_separator);
    while !rest.is_empty() {
        options.before_turn(game);
        // A move number must lead to a move, or `8,8 9,9` would read as an empty board.
        let name = rest
            .trim_start_matches(is_digit)
            .trim_start_matches(is_separator);
        let starts = |word: &str| word.eq_ignore_ascii_case(PASS);
        let after = if name.get(..PASS.len()).is_some_and(starts) {
            pass(game)?;
            &name[PASS.len()..]
        } else {
            let row = name
                .strip_prefix(|c: char| c.is_ascii_alphabetic())
                .filter(|row| row.starts_with(is_digit))
                .ok_or_else(|| Fault::NotAMove(game.turns().len() + 1, excerpt(rest)))?;
            let after = row.trim_start_matches(is_digit);
            let name = &name[..name.len() - after.len()];
            play(game, name, game.board().size().parse_point(name).ok())?;
            after
        };
        rest = after.trim_start_matches(is_separator);
    }
    Ok(())
}
