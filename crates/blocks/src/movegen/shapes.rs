//! The SRS pieces and kicks, restated for positions that are corners of bounding boxes.

use crate::{
    Cell, Piece, Turn,
    kicks::srs_kicks,
    rotation::{BoxCells, SRS},
};

/// How far a turn moves the bottom left corner of a piece: to the right and up.
#[derive(Clone, Copy)]
pub(crate) struct Kick {
    pub(crate) dx: i8,
    pub(crate) dy: i8,
}

/// One orientation of a piece.
#[derive(Clone, Copy)]
pub(crate) struct SrsShape {
    /// Column and row, from the bottom left corner.
    pub(crate) cells: [(u8, u8); 4],
    /// The same cells as bits, from the bottom row up.
    pub(crate) rows: [u16; 4],
    pub(crate) height: u8,
    /// Clockwise, then anticlockwise.
    pub(crate) kicks: [[Kick; 5]; 2],
    /// The bottom left corner's column in the 4x4 box.
    left: i8,
    /// Its row in that box, from the top.
    bottom: i8,
}

impl SrsShape {
    const fn without_kicks(indexes: BoxCells) -> Self {
        let (mut left, bottom, mut i) = (3, indexes[3] / 4, 0);
        while i < 4 {
            if indexes[i] % 4 < left {
                left = indexes[i] % 4;
            }
            i += 1;
        }
        let (mut cells, mut rows) = ([(0, 0); 4], [0; 4]);
        while i > 0 {
            i -= 1;
            cells[i] = (indexes[i] % 4 - left, bottom - indexes[i] / 4);
            rows[cells[i].1 as usize] |= 1 << cells[i].0;
        }
        Self {
            cells,
            rows,
            height: cells[0].1 + 1,
            kicks: [[Kick { dx: 0, dy: 0 }; 5]; 2],
            left: left as i8,
            bottom: bottom as i8,
        }
    }

    const fn new(piece: Piece, orientation: usize) -> Self {
        let boxes = SRS[piece as usize];
        let mut shape = Self::without_kicks(boxes[orientation]);
        let mut side = 0;
        while side < 2 {
            let (turn, quarters) = [(Turn::Clockwise, 1), (Turn::Anticlockwise, 3)][side];
            let to = Self::without_kicks(boxes[(orientation + quarters) % 4]);
            let kicks = srs_kicks(piece, orientation as u8, turn);
            let mut i = 0;
            while i < kicks.len() {
                shape.kicks[side][i] = Kick {
                    dx: kicks[i].0 + to.left - shape.left,
                    dy: kicks[i].1 + shape.bottom - to.bottom,
                };
                i += 1;
            }
            side += 1;
        }
        shape
    }

    /// The column and row of the shape whose 4x4 box has its top left cell at `corner`.
    pub(crate) const fn position(&self, corner: Cell) -> (usize, usize) {
        (
            (corner.x + self.left) as usize,
            (corner.y - self.bottom) as usize,
        )
    }

    /// The inverse of [`position`](Self::position).
    pub(crate) const fn corner(&self, x: usize, y: usize) -> Cell {
        Cell {
            x: x as i8 - self.left,
            y: y as i8 + self.bottom,
        }
    }
}

/// By piece and orientation.
pub(crate) const SHAPES: [[SrsShape; 4]; 7] = {
    let mut shapes = [[SrsShape::new(Piece::O, 0); 4]; 7];
    let mut i = 0;
    while i < 28 {
        shapes[i / 4][i % 4] = SrsShape::new(Piece::ALL[i / 4], i % 4);
        i += 1;
    }
    shapes
};

/// How many orientations move differently: a turn does nothing to O.
pub(crate) const fn orientations(piece: usize) -> usize {
    if piece == Piece::O as usize { 1 } else { 4 }
}

/// How many orientations look different. Each later one looks like the one two before it.
pub(crate) const fn distinct_orientations(piece: usize) -> usize {
    match Piece::ALL[piece] {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        Piece::J | Piece::L | Piece::T => 4,
    }
}

/// The most rows by which a turn lowers the bottom of a piece that only the walls can stop.
pub(crate) const fn sink(piece: usize) -> usize {
    match Piece::ALL[piece] {
        Piece::O => 0,
        Piece::I => 2,
        _ => 1,
    }
}
