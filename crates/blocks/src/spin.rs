use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Piece, Placement, kicks::Kick};

/// A T piece that was turned into a place with at least three of its four corners filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Spin {
    /// One of the two corners that the T points to is empty.
    Mini,
    /// Both corners that the T points to are filled, or the kick moved it one column and two rows.
    Full,
}

impl Spin {
    /// The spin of a piece whose last move was a turn with `kick`. Walls and floor count as filled.
    pub(crate) fn of(at: Placement, kick: Kick, board: &Board) -> Option<Self> {
        if at.piece() != Piece::T {
            return None;
        }
        let cells = at.cells();
        let touching = |a: Cell, b: &Cell| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) <= 1;
        let centre = cells
            .into_iter()
            .find(|cell| cells.iter().all(|other| touching(*cell, other)))?;
        // The two arms cancel out, which leaves the direction of the stem.
        let (stem_x, stem_y) = cells.iter().fold((0, 0), |(x, y), cell| {
            (x + (cell.x - centre.x), y + (cell.y - centre.y))
        });
        let (mut corners, mut front) = (0, 0);
        for (dx, dy) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let (x, y) = (centre.x + dx, centre.y + dy);
            if !board.is_free(Cell { x, y }) {
                corners += 1;
                front += u8::from(dx == stem_x || dy == stem_y);
            }
        }
        let full = front == 2 || (kick.0.abs(), kick.1.abs()) == (1, 2);
        (corners >= 3).then_some(if full { Self::Full } else { Self::Mini })
    }
}
