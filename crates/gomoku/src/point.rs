use std::fmt;

/// An intersection, made by a [`Size`](crate::Size). It prints as a column
/// letter from `a` (none skipped) and a row number from 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub(crate) column: u8,
    pub(crate) row: u8,
}

impl Point {
    /// The column, from 0 at the left.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 at the bottom.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The letter that names the column.
    pub const fn letter(self) -> char {
        (b'a' + self.column) as char
    }

    /// The steps to `other`, where a diagonal step counts as one.
    pub(crate) fn distance(self, other: Self) -> u8 {
        let columns = self.column.abs_diff(other.column);
        columns.max(self.row.abs_diff(other.row))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.row + 1)
    }
}
