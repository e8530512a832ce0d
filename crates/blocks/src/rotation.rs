use serde::{Deserialize, Serialize};

use crate::{Cell, Piece, Placement};

/// A quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// To the right.
    Clockwise,
    /// To the left.
    Anticlockwise,
}

/// A rotation system: how pieces appear and turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rotation {
    /// Pieces turn inside a 4x4 box, and a turn that collides is refused.
    Classic,
}

/// A piece's cells in its 4x4 box, numbered 0-15 row by row from the top left, in rising order.
pub(crate) type BoxCells = [u8; 4];

/// Indexed by piece. Each orientation is a quarter turn anticlockwise from the one before.
pub(crate) const CLASSIC: [&[BoxCells]; 7] = [
    &[[1, 5, 9, 13], [4, 5, 6, 7]],
    &[[1, 2, 5, 9], [0, 4, 5, 6], [1, 5, 8, 9], [4, 5, 6, 10]],
    &[[1, 2, 6, 10], [5, 6, 7, 9], [2, 6, 10, 11], [3, 5, 6, 7]],
    &[[1, 2, 5, 6]],
    &[[6, 7, 9, 10], [1, 5, 6, 10]],
    &[[1, 4, 5, 6], [1, 4, 5, 9], [4, 5, 6, 9], [1, 5, 6, 9]],
    &[[4, 5, 9, 10], [2, 5, 6, 9]],
];

impl Rotation {
    pub(crate) fn orientations(self, piece: Piece) -> &'static [BoxCells] {
        match self {
            Self::Classic => CLASSIC[piece as usize],
        }
    }

    pub(crate) fn after(self, piece: Piece, orientation: u8, turn: Turn) -> u8 {
        let count = self.orientations(piece).len() as u8;
        let steps = match turn {
            Turn::Anticlockwise => 1,
            Turn::Clockwise => 3,
        };
        (orientation + steps) % count
    }

    /// Where `piece` appears on a board `width` wide with `height` visible rows.
    pub(crate) fn spawn(self, piece: Piece, width: u8, height: u8) -> Placement {
        Placement {
            rotation: self,
            piece,
            orientation: 0,
            corner: Cell {
                x: (width as i8 - 4) / 2,
                y: height as i8 - 1,
            },
        }
    }
}
