use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Piece, board::remove_rows};

/// What a filled cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Part of a piece, drawn as its letter.
    Piece(Piece),
    /// Garbage, or part of a starting board that belongs to no piece, drawn as `#`.
    Rubble,
}

/// A [`Board`] together with what fills each cell.
///
/// As text it is one word per row, top first: `.` is empty, a letter is a piece, `#` is rubble.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Grid {
    board: Board,
    tiles: Box<[[Option<Tile>; Board::MAX_WIDTH as usize]; Board::MAX_HEIGHT as usize]>,
}

/// Why a drawing is not a board. Rows count from 1 at the top of the drawing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseBoardError(String);

impl Grid {
    pub(crate) fn new(width: u8, height: u8) -> Self {
        Self {
            board: Board::new(width, height),
            tiles: Box::new([[None; _]; _]),
        }
    }

    /// The same cells, counted from the floor, in a well of `height` rows. Rows above it are lost.
    ///
    /// # Panics
    /// If `height` is 0 or above [`Board::MAX_HEIGHT`].
    #[must_use]
    pub fn with_height(&self, height: u8) -> Self {
        let mut grid = Self::new(self.board.width(), height);
        for (cell, tile) in self.tiles().filter(|(cell, _)| cell.y < height as i8) {
            grid.set(cell, tile);
        }
        grid
    }

    /// Which cells are filled.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Every filled cell and what it holds, from the floor up.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        (0..).zip(self.tiles.iter()).flat_map(|(y, row)| {
            (0..)
                .zip(row)
                .filter_map(move |(x, tile)| Some((Cell { x, y }, (*tile)?)))
        })
    }

    /// The lowest `rows` rows as text, top first.
    pub fn text_rows(&self, rows: u8) -> Vec<String> {
        let letter = |tile: &Option<Tile>| match tile {
            None => '.',
            Some(Tile::Rubble) => '#',
            Some(Tile::Piece(piece)) => piece.letter(),
        };
        self.tiles[..usize::from(rows.min(self.board.height()))]
            .iter()
            .rev()
            .map(|row| {
                row[..usize::from(self.board.width())]
                    .iter()
                    .map(letter)
                    .collect()
            })
            .collect()
    }

    /// Fills `cell` with `tile`, or empties it. A cell off the board is passed over.
    pub fn paint(&mut self, cell: Cell, tile: Option<Tile>) {
        let mut painted = Self::new(self.board.width(), self.board.height());
        let on_board = painted.board.is_free(cell);
        let others = self.tiles().filter(|(other, _)| *other != cell);
        for (cell, tile) in others.chain(tile.filter(|_| on_board).map(|tile| (cell, tile))) {
            painted.set(cell, tile);
        }
        *self = painted;
    }

    /// Takes out the full rows, as a lock would.
    pub fn clear_full_rows(&mut self) {
        let rows = self.board.rows().iter().enumerate();
        let full = rows.fold(0, |full, (y, row)| {
            full | u64::from(*row == self.board.full_row()) << y
        });
        self.board.remove(full);
        remove_rows(&mut self.tiles, full);
    }

    pub(crate) fn set(&mut self, cell: Cell, tile: Tile) {
        self.board.fill(cell);
        self.tiles[cell.y as usize][cell.x as usize] = Some(tile);
    }

    /// Pushes in a row of rubble at the floor, open in column `hole`. The top row is lost.
    pub(crate) fn raise(&mut self, hole: u8) {
        let row = self.board.full_row() & !(1 << hole);
        self.board.raise(row);
        self.tiles
            .copy_within(..usize::from(self.board.height()) - 1, 1);
        self.tiles[0] = std::array::from_fn(|x| (row >> x & 1 == 1).then_some(Tile::Rubble));
    }

    /// As [`Board::place`].
    pub(crate) fn place(&mut self, piece: Piece, cells: [Cell; 4]) -> Option<u64> {
        let cleared = self.board.place(cells)?;
        for cell in cells {
            self.tiles[cell.y as usize][cell.x as usize] = Some(Tile::Piece(piece));
        }
        remove_rows(&mut self.tiles, cleared);
        Some(cleared)
    }

    fn from_rows(rows: &[&str]) -> Result<Self, ParseBoardError> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let (most_columns, most_rows) = (Board::MAX_WIDTH.into(), Board::MAX_HEIGHT.into());
        if !(1..=most_columns).contains(&width) || rows.len() > most_rows {
            return Err(ParseBoardError(format!(
                "a board has 1 to {most_columns} columns and 1 to {most_rows} rows, not {width} and {}",
                rows.len()
            )));
        }
        let mut grid = Self::new(width as u8, rows.len() as u8);
        for (number, row) in (1..).zip(rows) {
            let fault = |what: String| ParseBoardError(format!("row {number} of the board {what}"));
            let length = row.chars().count();
            if length != width {
                return Err(fault(format!(
                    "has {length} cells, but the first has {width}"
                )));
            }
            for (x, letter) in (0..).zip(row.chars()) {
                let tile = match letter {
                    '.' => continue,
                    '#' => Tile::Rubble,
                    _ => Tile::Piece(Piece::try_from(letter).map_err(|_| {
                        fault(format!(
                            "holds {letter:?}; draw with '.', '#' and pieces' letters"
                        ))
                    })?),
                };
                grid.set(
                    Cell {
                        x,
                        y: (rows.len() - number) as i8,
                    },
                    tile,
                );
            }
        }
        Ok(grid)
    }
}

impl FromStr for Grid {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_rows(&text.split_whitespace().collect::<Vec<_>>())
    }
}

impl FromStr for Board {
    type Err = ParseBoardError;

    /// Reads a drawing as [`Grid`] does.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(*text.parse::<Grid>()?.board())
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = ParseBoardError;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        Self::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        grid.text_rows(grid.board.height())
    }
}

/// Draws a line per row, hidden ones included. The drawing can be parsed again.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_rows(self.board.height()).join("\n"))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
