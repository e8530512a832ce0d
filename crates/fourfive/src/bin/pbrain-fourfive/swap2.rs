//! The Swap2 opening. Its stones are given in the order of play, Black's first.

use anyhow::{Context, Result, bail};
use fourfive_gomoku::{Point, Size};

use crate::{command::Owner, limits::Budget, stones::Stones, thinker::Thinker};

/// A score nearer to 0 than this gives neither colour more than 55%.
const EVEN: i32 = 40;
/// The pairs of stones that are tried for an offer.
const PAIRS: usize = 24;

/// The stones to add to `given`; none to swap, which is to take Black.
pub fn answer(
    thinker: &mut Thinker,
    size: Size,
    given: &[Point],
    budget: Budget,
) -> Result<Vec<Point>> {
    let stones = Stones::in_turn(size, given, Owner::Opponent)?;
    let may_offer = match given.len() {
        0 => {
            // The edges take away the advantage of Black's extra stone.
            let first = size.point(2, 3).context("the board is too small")?;
            let [white, black] = evenest_pair(thinker, size, &[first], budget)?;
            return Ok(vec![first, white, black]);
        }
        3 => true,
        5 => false,
        count => bail!("SWAP2BOARD takes 0, 3 or 5 points, not {count}"),
    };
    let choice = thinker.search(&stones, budget.shared_by(1 + usize::from(may_offer)))?;
    Ok(match choice.context("White has no move")? {
        white if may_offer && white.score.abs() < EVEN => {
            evenest_pair(thinker, size, given, budget)?.to_vec()
        }
        white if white.score < 0 => Vec::new(),
        white => vec![white.best],
    })
}

/// A white and a black stone near the last one that leave the score nearest to 0.
fn evenest_pair(
    thinker: &mut Thinker,
    size: Size,
    given: &[Point],
    budget: Budget,
) -> Result<[Point; 2]> {
    let last = given[given.len() - 1];
    let distance = |p: &Point| p.column().abs_diff(last.column()) + p.row().abs_diff(last.row());
    let mut near: Vec<_> = size.points().filter(|p| !given.contains(p)).collect();
    near.sort_by_key(distance);
    let mut evenest = (i32::MAX, [near[0], near[1]]);
    for index in 0..PAIRS {
        // The stride mixes near and far, and never gives one point twice: 6n + 5 is odd.
        let pair = [near[index], near[(7 * index + 5) % (2 * PAIRS)]];
        let stones = Stones::in_turn(size, &[given, &pair].concat(), Owner::Opponent)?;
        if let Some(choice) = thinker.search(&stones, budget.shared_by(PAIRS - index))?
            && choice.progress.depth > 0
            && choice.score.abs() < evenest.0
        {
            evenest = (choice.score.abs(), pair);
        }
    }
    Ok(evenest.1)
}
