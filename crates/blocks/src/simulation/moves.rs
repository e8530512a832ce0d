//! Each piece's drops, laid out for vectors.
//!
//! In a vector of columns, lane x + 1 is column x, and the other lanes are walls. In a vector of
//! moves, lane i is the piece's i-th drop in the order of [`Board::drops`](crate::Board::drops).

use std::sync::LazyLock;

use super::WIDTH;
use crate::{Piece, shape::Shape};

/// Moves per vector.
pub(super) const LANES: usize = 32;
/// Stands for a column that the piece does not span: so high above the pile that it never rests.
const ABSENT: u8 = 64;

/// One drop, with its lowest row on the floor.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Move {
    pub(super) columns: [u16; 16],
    pub(super) rows: [u16; 4],
    pub(super) height: u8,
}

/// Up to 32 drops. The arrays of four go by the piece's own columns or rows.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Batch {
    /// The lane of the column left of the piece.
    pub(super) left: [u8; LANES],
    /// The lowest cell in each column.
    pub(super) bottoms: [[u8; LANES]; 4],
    /// How many cells are in each column.
    pub(super) cells: [[u8; LANES]; 4],
    /// 255 for each column that the piece spans, else 0.
    pub(super) spans: [[u8; LANES]; 4],
    /// How many cells each row must hold already for the piece to fill it; 255 above the piece.
    pub(super) fills: [[u8; LANES]; 4],
    /// The piece's height; 200 in a lane without a move, which therefore sticks out.
    pub(super) height: [u8; LANES],
}

pub(super) struct Moves {
    pub(super) each: [Move; 2 * LANES],
    pub(super) batches: Vec<Batch>,
    /// Whether the piece can span four columns or rows.
    pub(super) long: bool,
}

/// Indexed by piece.
pub(super) static MOVES: LazyLock<[Moves; 7]> = LazyLock::new(|| Piece::ALL.map(Moves::new));

impl Moves {
    fn new(piece: Piece) -> Self {
        let empty = Batch {
            left: [0; _],
            bottoms: [[ABSENT; _]; _],
            cells: [[0; _]; _],
            spans: [[0; _]; _],
            fills: [[u8::MAX; _]; _],
            height: [200; _],
        };
        let drops = Shape::all(piece)
            .iter()
            .flat_map(|shape| (0..=WIDTH - shape.width).map(move |x| (shape, x)));
        let mut moves = Self {
            long: piece == Piece::I,
            each: [Move::default(); _],
            batches: vec![empty; drops.clone().count().div_ceil(LANES)],
        };
        for (index, (shape, x)) in drops.enumerate() {
            let (one, batch, lane) = (
                &mut moves.each[index],
                &mut moves.batches[index / LANES],
                index % LANES,
            );
            for cell in shape.cells {
                let (column, row) = (cell.x as usize, cell.y as usize);
                one.columns[usize::from(x) + column + 1] |= 1 << row;
                one.rows[row] |= 1 << (usize::from(x) + column);
                one.height = one.height.max(row as u8 + 1);
                batch.bottoms[column][lane] = shape.bottoms[column];
                batch.cells[column][lane] += 1;
                batch.spans[column][lane] = u8::MAX;
                batch.fills[row][lane] = WIDTH - one.rows[row].count_ones() as u8;
            }
            (batch.left[lane], batch.height[lane]) = (x, one.height);
        }
        moves
    }
}
