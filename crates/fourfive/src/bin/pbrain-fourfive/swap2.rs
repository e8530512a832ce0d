//! The Swap2 opening. Its stones are given in the order of play, Black's first.

use anyhow::{Context, Result, ensure};
use fourfive_gomoku::{Colour, Point, Size, Swap2Choice};

use crate::{command::Owner, limits::Budget, stones::Stones, thinker::Thinker};

/// Fixed, so that a match that is limited by nodes can be repeated.
const SEED: u64 = 0;

/// The stones to add to `given`; none to swap, which is to take Black.
pub fn answer(
    thinker: &mut Thinker,
    size: Size,
    given: &[Point],
    budget: Budget,
) -> Result<Vec<Point>> {
    let count = given.len();
    ensure!(
        [0, 3, 5].contains(&count),
        "SWAP2BOARD takes 0, 3 or 5 points, not {count}"
    );
    let stones = Stones::in_turn(size, given, Owner::Opponent)?;
    let choice = Swap2Choice::decide(&stones.coloured()?.0, SEED, &mut |board, searches| {
        thinker.search_board(board, Colour::White, budget.shared_by(searches))
    });
    Ok(match choice {
        Swap2Choice::Place(points) => points,
        Swap2Choice::Take(Colour::Black) => Vec::new(),
        Swap2Choice::Take(Colour::White) => {
            let choice = thinker.search(&stones, budget.shared_by(1))?;
            vec![choice.context("White has no move")?.best]
        }
    })
}
