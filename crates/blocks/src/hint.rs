use std::cmp::Reverse;

use crate::{Game, Placement, Weights};

/// What a policy would do with the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where to lock the piece or, after a hold, the piece that takes its place.
    pub rest: Placement,
    /// Whether to press hold first.
    pub hold: bool,
}

/// The resting place that `weights` rate highest among those that the falling piece can still
/// reach, tucks and spins included. It suggests a hold if the other piece is known and does better.
/// `None` if no piece is in play.
///
/// ```
/// # use fourfive_blocks::{DealerSpec, Game, Rules, Weights, hint};
/// let game = Game::new(Rules::modern(), &DealerSpec::GrabBag, 7)?;
/// let hint = hint(&game, &Weights::BCTS).unwrap();
/// assert!(hint.rest.cells().iter().any(|cell| cell.y == 0));
/// # Ok::<(), fourfive_blocks::RulesError>(())
/// ```
pub fn hint(game: &Game, weights: &Weights) -> Option<Hint> {
    best_move(game, true, |rest| worth(game, weights, rest))
}

/// Higher is better. A place that ends the game is worse than any other.
pub(crate) type Worth = (bool, i64);

pub(crate) fn worth(game: &Game, weights: &Weights, rest: Placement) -> Worth {
    let visible = rest.bottom() < game.rules().height as i8;
    let rating = weights.rate(game.board(), rest.cells());
    (visible, rating.expect("a piece has room where it rests"))
}

/// Of equally good moves it takes one that needs no hold.
pub(crate) fn best_move(
    game: &Game,
    use_hold: bool,
    worth: impl Fn(Placement) -> Worth,
) -> Option<Hint> {
    let other = game.held().or_else(|| game.previews().next());
    let other = other.filter(|_| use_hold && game.may_hold());
    let starts = [
        Some((game.falling()?, false)),
        other.map(|piece| (game.rules().spawn(piece), true)),
    ];
    let moves = starts.into_iter().flatten().flat_map(|(start, hold)| {
        let rests = start.resting_places(game.board());
        rests.into_iter().map(move |rest| Hint { rest, hold })
    });
    moves.min_by_key(|hint| Reverse(worth(hint.rest)))
}
