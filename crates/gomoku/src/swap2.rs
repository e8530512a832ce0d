//! The computer's decisions in the Swap2 opening.

use crate::{
    Board, Choice, Colour, Point,
    opponent::{Dice, Symmetry},
};

/// A score nearer to 0 than this gives neither colour more than 55%.
const EVEN: i32 = 40;
/// The pairs of stones that are tried for an offer.
const PAIRS: u32 = 24;
/// They are drawn from this many points: those nearest to Black's stones.
const NEAREST: usize = 36;

/// What a player does on their turn in the Swap2 opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::exhaustive_enums, reason = "Swap2 has no other choice")]
pub enum Swap2Choice {
    /// Put these stones down, in the order of play: three to open, or two to pass the choice on.
    Place(Vec<Point>),
    /// Play this colour. White moves next.
    Take(Colour),
}

type Search<'a> = dyn FnMut(&Board, u32) -> Option<Choice> + 'a;

impl Swap2Choice {
    /// The decision on a board with 0, 3 or 5 stones.
    ///
    /// `search` finds White's best move on a board. Its number says among how many searches, this
    /// one included, to share the time or the nodes.
    #[doc(hidden)] // Not promised: `pbrain-fourfive` decides under a clock. Others ask a `Request`.
    pub fn decide(board: &Board, seed: u64, search: &mut Search<'_>) -> Self {
        let stones = board.stone_count();
        let mut dice = Dice::new(seed, stones as u64);
        if stones == 0 {
            // The edges take away the advantage of Black's extra stone.
            let near_a_corner = Point {
                column: 2,
                row: 2 + dice.below(3) as u8,
            };
            let first = Symmetry::any(board.size(), &mut dice).apply(near_a_corner);
            let mut board = board.clone();
            board.set(first, Some(Colour::Black));
            let [white, black] = evenest_pair(&board, &mut dice, search);
            return Self::Place(vec![first, white, black]);
        }
        match search(board, 2).map_or(0, |white| white.score) {
            score if stones == 3 && score.abs() < EVEN => {
                Self::Place(evenest_pair(board, &mut dice, search).to_vec())
            }
            ..0 => Self::Take(Colour::Black),
            _ => Self::Take(Colour::White),
        }
    }
}

/// A white and a black stone that leave the score nearest to 0.
fn evenest_pair(board: &Board, dice: &mut Dice, search: &mut Search<'_>) -> [Point; 2] {
    let black: Vec<_> = board.stones(Colour::Black).collect();
    let points = board.size().points();
    let mut near: Vec<_> = points.filter(|p| board.stone(*p).is_none()).collect();
    near.sort_by_key(|point| black.iter().map(|stone| stone.distance(*point)).min());
    let mut evenest = (i32::MAX, [near[0], near[1]]);
    for left in (1..=PAIRS).rev() {
        let white = dice.below(NEAREST as u32) as usize;
        let black = (white + 1 + dice.below(NEAREST as u32 - 1) as usize) % NEAREST;
        let mut after = board.clone();
        after.set(near[white], Some(Colour::White));
        after.set(near[black], Some(Colour::Black));
        if let Some(choice) = search(&after, left)
            && choice.progress.depth > 0
            && choice.score.abs() < evenest.0
        {
            evenest = (choice.score.abs(), [near[white], near[black]]);
        }
    }
    evenest.1
}
