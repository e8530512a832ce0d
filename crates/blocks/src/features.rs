use fearless_simd::{Level, dispatch};

use crate::{Board, Cell};

/// What the published bots look at in a board (Scherrer et al., JMLR 16, 2015).
///
/// This is the plain reference: it follows the definitions cell row by cell row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// Twice the height of the piece's middle before rows clear: its lowest plus its highest row.
    pub landing_height_twice: u32,
    /// The rows cleared, times the piece's cells in them.
    pub eroded_cells: u32,
    /// Changes between filled and empty along each row. Walls are filled.
    pub row_transitions: u32,
    /// Changes between filled and empty up each column. The floor is filled, the sky empty.
    pub column_transitions: u32,
    /// Empty cells with a filled cell anywhere above.
    pub holes: u32,
    /// For each well cell (empty, both sides filled): 1 plus the run of empty cells beneath it.
    pub wells: u32,
    /// For each empty run, d (d + 1) / 2, where d runs from its topmost well cell to its bottom.
    pub well_runs: u32,
    /// Filled cells with an empty cell anywhere below.
    pub hole_depth: u32,
    /// Rows that have a hole.
    pub rows_with_holes: u32,
    /// How many of -2..=2 occur as a height difference between neighbouring columns.
    pub diversity: u32,
}

impl Features {
    /// The features of `board` itself; those of a move are 0.
    pub fn of_board(board: &Board) -> Self {
        // The same plain code, compiled once more for processors that can count bits.
        dispatch!(Level::new(), _simd => Self::count(board))
    }

    #[inline(always)]
    fn count(board: &Board) -> Self {
        let full = board.full_row();
        let walled = |row: u16| u32::from(row) << 1 | 1 | 2 << board.width();
        let mut features = Self {
            holes: board.holes(),
            ..Self::default()
        };
        let (mut below, mut empty_below) = (full, 0);
        for &row in board.rows() {
            let changes = (walled(row) ^ walled(row) >> 1) & ((2 << board.width()) - 1);
            features.row_transitions += changes.count_ones();
            features.column_transitions += (row ^ below).count_ones();
            features.hole_depth += (row & empty_below).count_ones();
            empty_below |= !row;
            below = row;
        }
        features.column_transitions += below.count_ones();

        let (mut covered, mut in_well) = (0, 0);
        for (y, &row) in board.rows().iter().enumerate().rev() {
            features.rows_with_holes += u32::from(covered & !row != 0);
            covered |= row;
            let wells = (walled(row) & walled(row) >> 2) as u16 & !row & full;
            for x in (0..board.width()).filter(|x| wells >> x & 1 == 1) {
                let downwards = board.rows()[..=y].iter().rev();
                let depth = downwards.take_while(|row| *row >> x & 1 == 0).count() as u32;
                features.wells += depth;
                if in_well >> x & 1 == 0 {
                    features.well_runs += depth * (depth + 1) / 2;
                }
            }
            in_well = (in_well | wells) & !row;
        }

        let heights = &board.height_array()[..usize::from(board.width())];
        let occurs = |step: &i8| heights.windows(2).any(|h| h[1] as i8 - h[0] as i8 == *step);
        features.diversity = (-2..=2).filter(occurs).count() as u32;
        features
    }

    /// The features after a piece locks in `cells` and rows clear; `None` if it has no room.
    pub fn of_move(board: &Board, cells: [Cell; 4]) -> Option<Self> {
        let mut after = *board;
        let cleared = after.place(cells)?;
        let rows = cells.map(|cell| cell.y as u32);
        let own_cleared = rows.iter().filter(|y| cleared >> **y & 1 == 1).count() as u32;
        Some(Self {
            landing_height_twice: rows.iter().min()? + rows.iter().max()?,
            eroded_cells: cleared.count_ones() * own_cleared,
            ..Self::of_board(&after)
        })
    }
}
