//! The eight ways to turn and mirror a board.

use super::Dice;
use crate::{Board, Point, Size};

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    size: Size,
    /// A bit each, applied in this order: mirror the columns, mirror the rows, exchange the two.
    bits: u32,
}

impl Symmetry {
    pub(crate) fn any(size: Size, dice: &mut Dice) -> Self {
        let bits = dice.below(8);
        Self { size, bits }
    }

    pub(crate) const fn apply(self, point: Point) -> Point {
        self.exchange(self.mirror(point))
    }

    /// The board on which each point holds what its image holds on `board`.
    pub(super) fn pull_back(self, board: &Board) -> Board {
        let mut turned = Board::new(self.size);
        for point in self.size.points() {
            turned.set(point, board.stone(self.apply(point)));
        }
        turned
    }

    const fn mirror(self, Point { column, row }: Point) -> Point {
        let last = self.size.lines() - 1;
        Point {
            column: if self.bits & 1 == 0 {
                column
            } else {
                last - column
            },
            row: if self.bits & 2 == 0 { row } else { last - row },
        }
    }

    const fn exchange(self, point: Point) -> Point {
        match self.bits & 4 {
            0 => point,
            _ => Point {
                column: point.row,
                row: point.column,
            },
        }
    }
}
