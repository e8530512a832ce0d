//! A board as the bot searches it: a word for each column.

use crate::{
    Board, Piece, Spin,
    movegen::shapes::SrsShape,
    versus::{Position, attack},
};

/// The rows that the bot sees. Nothing that is higher matters before it has come down.
pub(super) const ROWS: usize = 28;

/// One side of a game after a lock, before garbage rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Well {
    /// Bit y of entry x.
    pub(super) columns: [u32; 10],
    /// The piece that can be played instead of the next in the queue. With an empty hold that is
    /// the current piece, since the two choices are then the same as with a full one.
    pub(super) reserve: Piece,
    pub(super) back_to_back: bool,
    pub(super) combo: u8,
    /// The rows of garbage that are certain to rise. Their holes are unknown, so they are only
    /// counted.
    pub(super) raised: u8,
}

impl Well {
    pub(super) fn new(position: &Position, reserve: Piece) -> Self {
        Self {
            columns: columns(position.grid.board()),
            reserve,
            back_to_back: position.back_to_back,
            combo: position.combo.min(20) as u8,
            raised: 0,
        }
    }

    /// Writes the rows of the pile, and returns their number.
    #[inline(always)]
    pub(super) fn rows(&self, rows: &mut [u16; 32]) -> usize {
        let pile = 32
            - self
                .columns
                .iter()
                .fold(0, |all, c| all | c)
                .leading_zeros() as usize;
        for (y, row) in rows[..pile].iter_mut().enumerate() {
            let cells = self.columns.iter().enumerate();
            *row = cells.fold(0, |row, (x, column)| row | (column >> y & 1) << x) as u16;
        }
        pile
    }

    /// Locks a piece with its bottom left corner at (`x`, `y`), and returns the attack.
    #[inline(always)]
    pub(super) fn lock(&mut self, shape: &SrsShape, x: usize, y: usize, spin: Option<Spin>) -> u32 {
        for (dx, dy) in shape.cells {
            self.columns[x + usize::from(dx)] |= 1 << ((y + usize::from(dy)) % 32);
        }
        let mut full = self.columns.iter().fold(!0, |all, column| all & column);
        let rows = full.count_ones();
        if rows == 0 {
            self.combo = 0;
            return 0;
        }
        while full != 0 {
            let row = 1 << full.ilog2();
            full ^= row;
            self.columns = self.columns.map(|c| c & (row - 1) | c >> 1 & !(row - 1));
        }
        let difficult = rows == 4 || spin.is_some();
        let sent = attack(
            rows,
            spin,
            difficult && self.back_to_back,
            self.combo.into(),
            self.raised == 0 && self.columns == [0; 10],
        );
        self.back_to_back = difficult;
        self.combo += 1;
        sent
    }

    /// Whether something lies where pieces appear, once the garbage has risen.
    #[inline(always)]
    pub(super) fn is_blocked(&self) -> bool {
        let middle = self.columns[3..7]
            .iter()
            .fold(0, |all, column| all | column);
        32 - middle.leading_zeros() + u32::from(self.raised) > 19
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let state = [
            self.reserve as u8,
            self.back_to_back.into(),
            self.combo,
            self.raised,
        ];
        let pairs = self.columns.as_chunks::<2>().0.iter();
        let words = pairs.map(|[low, high]| u64::from(*high) << 32 | u64::from(*low));
        let mix = |key: u64, word: u64| {
            let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        words.fold(
            mix(0x243f_6a88_85a3_08d3, u32::from_le_bytes(state).into()),
            mix,
        )
    }
}

fn columns(board: &Board) -> [u32; 10] {
    std::array::from_fn(|x| {
        let rows = board.rows().iter().take(ROWS).enumerate();
        rows.fold(0, |column, (y, row)| column | u32::from(row >> x & 1) << y)
    })
}
