//! The garbage that waits under a board.

use crate::{Grid, Rng};

/// The most rows that rise after one lock.
const MOST_AT_ONCE: u32 = 10;
/// The chance in a hundred that a row draws its hole anew.
const NEW_HOLE_PERCENT: u32 = 30;

/// Where the holes of garbage rows fall. It has its own random numbers, so garbage never changes
/// the pieces.
#[derive(Clone, Debug)]
pub(crate) struct Garbage(Rng);

impl Garbage {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::for_game(seed, u64::MAX))
    }

    /// Any column but `not`.
    pub(crate) fn other_hole(&mut self, width: u8, not: Option<u8>) -> u8 {
        let hole = self.0.below(u32::from(width) - u32::from(not.is_some())) as u8;
        hole + u8::from(not.is_some_and(|not| hole >= not))
    }

    /// Raises a batch of the `waiting` rows under `grid`, and returns their holes, top first.
    pub(crate) fn rise(&mut self, waiting: &mut u32, grid: &mut Grid) -> Vec<u8> {
        let (rows, width) = ((*waiting).min(MOST_AT_ONCE), grid.board().width());
        *waiting -= rows;
        let mut holes: Vec<u8> = Vec::new();
        for _ in 0..rows {
            let kept = holes
                .last()
                .filter(|_| self.0.below(100) >= NEW_HOLE_PERCENT);
            let hole = kept.map_or_else(|| self.0.below(width.into()) as u8, |hole| *hole);
            grid.raise(hole);
            holes.push(hole);
        }
        holes
    }
}
