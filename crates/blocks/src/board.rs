use std::fmt;

use crate::{Cell, Piece, shape::Shape};

/// Which cells of a well are filled. [`Grid`](crate::Grid) adds what they are filled with.
///
/// ```
/// # use fourfive_blocks::Board;
/// let board: Board = "#... ##.#".parse()?;
/// assert_eq!(board.heights(), [2, 1, 0, 1]);
/// assert_eq!(board.to_string(), "#...\n##.#");
/// # Ok::<(), fourfive_blocks::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    width: u8,
    height: u8,
    /// Bit x of entry y. Entries from `height` on are 0.
    rows: [u16; Self::MAX_HEIGHT as usize],
}

impl Board {
    /// The most columns that a board can have.
    pub const MAX_WIDTH: u8 = 16;
    /// The most rows that a board can have, hidden ones included.
    pub const MAX_HEIGHT: u8 = 64;

    /// An empty board.
    ///
    /// # Panics
    /// If a side is 0 or above its limit.
    pub const fn new(width: u8, height: u8) -> Self {
        assert!(width > 0 && width <= Self::MAX_WIDTH && height > 0 && height <= Self::MAX_HEIGHT);
        Self {
            width,
            height,
            rows: [0; Self::MAX_HEIGHT as usize],
        }
    }

    /// The number of columns.
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows, hidden ones included.
    pub const fn height(&self) -> u8 {
        self.height
    }

    /// The rows from the floor up. Bit x of a row is its cell in column x.
    pub fn rows(&self) -> &[u16] {
        &self.rows[..usize::from(self.height)]
    }

    /// The lowest 16 rows, whatever the height.
    #[inline]
    pub(crate) fn low_rows(&self) -> &[u16; 16] {
        self.rows.first_chunk().expect("a board has room for more")
    }

    /// As [`place`](Self::place), for a piece that is known to have room within the lowest 16
    /// rows of a pile no higher than that. `piece` is its rows, from row `y` up.
    #[inline(always)]
    pub(crate) fn place_rows(&mut self, piece: [u16; 4], y: u8) -> u16 {
        let (full, y, mut cleared) = (self.full_row(), usize::from(y % 16), 0);
        for (y, cells) in (y..).zip(piece) {
            self.rows[y] |= cells;
            cleared |= u64::from(self.rows[y] == full) << y;
        }
        let mut left = cleared;
        while left != 0 {
            let y = left.ilog2() as usize % 16;
            left ^= 1 << y;
            // A fixed length makes this two instructions; the rows that it reads past 16 are empty.
            self.rows.copy_within(y + 1..y + 17, y);
        }
        cleared as u16
    }

    pub(crate) const fn full_row(&self) -> u16 {
        u16::MAX >> (16 - self.width)
    }

    /// Whether `cell` is on the board and empty.
    pub fn is_free(&self, cell: Cell) -> bool {
        (cell.x as u8) < self.width
            && (cell.y as u8) < self.height
            && self.rows[cell.y as usize] >> cell.x & 1 == 0
    }

    /// Whether all of `cells` are on the board and empty.
    pub fn has_room(&self, cells: [Cell; 4]) -> bool {
        cells.into_iter().all(|cell| self.is_free(cell))
    }

    /// Each column's height: the row number of its top cell, the floor row being 1.
    pub fn heights(&self) -> Vec<u8> {
        self.height_array()[..usize::from(self.width)].to_vec()
    }

    pub(crate) fn height_array(&self) -> [u8; Self::MAX_WIDTH as usize] {
        let mut heights = [0; Self::MAX_WIDTH as usize];
        let mut open = self.full_row();
        for (y, row) in self.rows().iter().enumerate().rev() {
            let mut tops = row & open;
            open &= !row;
            while tops != 0 {
                heights[tops.trailing_zeros() as usize] = y as u8 + 1;
                tops &= tops - 1;
            }
        }
        heights
    }

    /// Where `piece` can rest when dropped straight from above: each distinct orientation, from
    /// left to right. A drop that sticks out above the board is included.
    pub fn drops(&self, piece: Piece) -> impl Iterator<Item = [Cell; 4]> + use<> {
        let (heights, width) = (self.height_array(), self.width);
        Shape::all(piece).iter().flat_map(move |shape| {
            (0..(width + 1).saturating_sub(shape.width)).map(move |x| {
                let y = shape.floors(&heights[usize::from(x)..]).fold(0, i8::max);
                shape.cells.map(|cell| Cell {
                    x: cell.x + x as i8,
                    y: cell.y + y,
                })
            })
        })
    }

    pub(crate) fn fill(&mut self, cell: Cell) {
        self.rows[cell.y as usize] |= 1 << cell.x;
    }

    /// Takes out the rows in the mask `rows`.
    pub(crate) fn remove(&mut self, rows: u64) {
        remove_rows(&mut self.rows, rows);
    }

    /// Pushes `row` in at the floor. The top row is lost.
    pub(crate) fn raise(&mut self, row: u16) {
        self.rows.copy_within(..usize::from(self.height) - 1, 1);
        self.rows[0] = row;
    }

    /// Fills `cells` and clears the full rows. Returns the cleared rows as a mask (bit y for row
    /// y, before clearing), or `None`, changing nothing, if there is no room.
    pub fn place(&mut self, cells: [Cell; 4]) -> Option<u64> {
        if !self.has_room(cells) {
            return None;
        }
        cells.into_iter().for_each(|cell| self.fill(cell));
        let full = cells
            .iter()
            .filter(|cell| self.rows[cell.y as usize] == self.full_row());
        let cleared = full.fold(0, |mask, cell| mask | 1 << cell.y);
        remove_rows(&mut self.rows, cleared);
        Some(cleared)
    }
}

/// Takes out the rows in the mask `cleared`, moving down all that lies above them.
pub(crate) fn remove_rows<T: Copy + Default, const N: usize>(rows: &mut [T; N], mut cleared: u64) {
    while cleared != 0 {
        let y = cleared.ilog2() as usize;
        cleared ^= 1 << y;
        rows.copy_within(y + 1.., y);
        rows[N - 1] = T::default();
    }
}

/// Draws a line per row, top first, with `#` for a filled cell. The drawing can be parsed again.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw = |row: &u16| -> String {
            let cells = (0..self.width).map(|x| ['.', '#'][usize::from(row >> x & 1)]);
            cells.collect()
        };
        let rows: Vec<_> = self.rows().iter().rev().map(draw).collect();
        f.write_str(&rows.join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
