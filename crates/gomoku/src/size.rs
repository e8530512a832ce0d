use crate::Point;

/// The number of lines along each side of a board; 15 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size(u8);

/// A board size outside the supported range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has {} to {} lines, not {lines}", Size::MIN, Size::MAX)]
pub struct SizeError {
    lines: u8,
}

/// Text that names no point of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a point from a1 to {last}")]
pub struct ParsePointError {
    text: String,
    last: Point,
}

impl Size {
    const MIN: u8 = 9;
    const MAX: u8 = 22;

    /// The smallest board, of 9 lines.
    pub const SMALLEST: Self = Self(Self::MIN);
    /// The largest board, of 22 lines.
    pub const LARGEST: Self = Self(Self::MAX);

    /// A board of 9 to 22 lines.
    ///
    /// # Errors
    /// If `lines` is outside that range.
    pub const fn new(lines: u8) -> Result<Self, SizeError> {
        match lines {
            Self::MIN..=Self::MAX => Ok(Self(lines)),
            _ => Err(SizeError { lines }),
        }
    }

    /// The number of lines along a side.
    pub const fn lines(self) -> u8 {
        self.0
    }

    /// The point at a column and a row, both from 0 at the bottom left, if it is on the board.
    pub fn point(self, column: i32, row: i32) -> Option<Point> {
        let on_board = |n: i32| u8::try_from(n).ok().filter(|&n| n < self.0);
        Some(Point {
            column: on_board(column)?,
            row: on_board(row)?,
        })
    }

    /// The point some columns to the right of `from` and some rows above it, if it is on the board.
    pub fn step(self, from: Point, columns: i8, rows: i8) -> Option<Point> {
        self.point(
            i32::from(from.column) + i32::from(columns),
            i32::from(from.row) + i32::from(rows),
        )
    }

    /// Reads a name such as `h8` or `H8`.
    ///
    /// # Errors
    /// If the text names no point of this board.
    pub fn parse_point(self, text: &str) -> Result<Point, ParsePointError> {
        let read = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let column = letter
                .to_ascii_lowercase()
                .bytes()
                .next()?
                .checked_sub(b'a')?;
            let row: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            self.point(column.into(), i32::from(row) - 1)
        };
        read().ok_or_else(|| ParsePointError {
            text: text.to_owned(),
            last: Point {
                column: self.0 - 1,
                row: self.0 - 1,
            },
        })
    }

    /// Every point, row by row from `a1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |column| Point { column, row }))
    }

    /// The middle point; on an even board, the one above and to the right of the middle.
    pub const fn centre(self) -> Point {
        Point {
            column: self.0 / 2,
            row: self.0 / 2,
        }
    }

    /// The points that carry a dot: one near each corner, and the centre of an odd board.
    pub fn star_points(self) -> Vec<Point> {
        let near = if self.0 < 13 { 2 } else { 3 };
        let far = self.0 - 1 - near;
        [(near, near), (near, far), (far, near), (far, far)]
            .into_iter()
            .map(|(column, row)| Point { column, row })
            .chain((self.0 % 2 == 1).then(|| self.centre()))
            .collect()
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.0).pow(2)
    }

    /// `None` for a point that came from a larger board.
    pub(crate) fn index(self, point: Point) -> Option<usize> {
        (point.column < self.0 && point.row < self.0)
            .then(|| usize::from(point.row) * usize::from(self.0) + usize::from(point.column))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(15)
    }
}
