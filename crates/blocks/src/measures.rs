//! The board measures that studies log.

use crate::{Board, Piece, PieceSet};

impl Board {
    /// The greatest column height.
    pub fn pile_height(&self) -> u32 {
        self.rows()
            .iter()
            .rposition(|row| *row != 0)
            .map_or(0, |y| y as u32 + 1)
    }

    /// Sum of the height differences between neighbouring columns.
    ///
    /// ```
    /// # use fourfive_blocks::Board;
    /// let board: Board = "##........".parse()?;
    /// assert_eq!(board.bumpiness(), 1);
    /// # Ok::<(), fourfive_blocks::ParseBoardError>(())
    /// ```
    pub fn bumpiness(&self) -> u32 {
        self.height_array()[..usize::from(self.width())]
            .windows(2)
            .map(|pair| u32::from(pair[0].abs_diff(pair[1])))
            .sum()
    }

    /// Empty cells below their column's top.
    #[inline]
    pub fn holes(&self) -> u32 {
        let under_tops: u32 = self.height_array().into_iter().map(u32::from).sum();
        under_tops - self.rows().iter().map(|row| row.count_ones()).sum::<u32>()
    }

    /// Empty cells with no path of edge-adjacent empty cells to the space above the board.
    pub fn closed_holes(&self) -> u32 {
        let top = self.pile_height() as usize;
        let mut open = [0; Self::MAX_HEIGHT as usize + 1];
        open[top] = self.full_row();
        let mut spreading = true;
        while std::mem::take(&mut spreading) {
            for y in (0..top).rev() {
                let below = y.checked_sub(1).map_or(0, |below| open[below]);
                let near = open[y] | open[y] << 1 | open[y] >> 1 | open[y + 1] | below;
                let reached = near & self.full_row() & !self.rows()[y];
                spreading |= reached != std::mem::replace(&mut open[y], reached);
            }
        }
        (0..top)
            .map(|y| (self.full_row() & !self.rows()[y] & !open[y]).count_ones())
            .sum()
    }

    /// The pieces with an orientation that, dropped straight down, rests flush on every column
    /// that it spans. The board's height is ignored, so an upright I always fits.
    ///
    /// ```
    /// # use fourfive_blocks::Board;
    /// assert_eq!(Board::new(10, 20).fits().to_string(), "IJLOT");
    /// ```
    pub fn fits(&self) -> PieceSet {
        // Bit x of an entry says that column x + 1 is that much higher than column x.
        let mut steps = [0u16; 7];
        for (x, pair) in self.height_array()[..usize::from(self.width())]
            .windows(2)
            .enumerate()
        {
            steps[(pair[1] as i8 - pair[0] as i8 + 3).clamp(0, 6) as usize] |= 1 << x;
        }
        let [_, down_two, down, flat, up, up_two, _] = steps;
        let places = [
            (Piece::I, 1),
            (Piece::J, flat | up_two),
            (Piece::L, flat | down_two),
            (Piece::O, flat),
            (Piece::S, down | flat & up >> 1),
            (Piece::T, down | up | flat & flat >> 1),
            (Piece::Z, up | down & flat >> 1),
        ];
        places
            .into_iter()
            .filter(|(_, places)| *places != 0)
            .map(|(piece, _)| piece)
            .collect()
    }
}
