use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// One of the seven four-cell pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each letter is the piece's picture")]
#[expect(clippy::exhaustive_enums, reason = "four cells make seven pieces")]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

/// A character that names no piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a piece; the pieces are I, J, L, O, S, T and Z")]
pub struct ParsePieceError(char);

impl Piece {
    /// Every piece, in alphabetical order.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::J,
        Self::L,
        Self::O,
        Self::S,
        Self::T,
        Self::Z,
    ];

    /// The piece's capital letter.
    pub const fn letter(self) -> char {
        b"IJLOSTZ"[self as usize] as char
    }

    /// Reads pieces from their letters, in either case, passing over spaces and commas.
    ///
    /// # Errors
    /// At the first other character that is no piece's letter.
    ///
    /// # Examples
    /// ```
    /// # use fourfive_blocks::Piece;
    /// assert_eq!(Piece::parse_list("i, O"), Ok(vec![Piece::I, Piece::O]));
    /// ```
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParsePieceError> {
        text.chars()
            .filter(|c| !c.is_whitespace() && *c != ',')
            .map(Self::try_from)
            .collect()
    }
}

impl TryFrom<char> for Piece {
    type Error = ParsePieceError;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Self::ALL
            .into_iter()
            .find(|piece| piece.letter() == letter.to_ascii_uppercase())
            .ok_or(ParsePieceError(letter))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A set of pieces, written as their letters in alphabetical order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct PieceSet(u8);

impl PieceSet {
    /// All seven pieces.
    pub const ALL: Self = Self(0x7f);

    /// Whether `piece` is in the set.
    pub const fn contains(self, piece: Piece) -> bool {
        self.0 & (1 << piece as u8) != 0
    }

    /// How many pieces the set holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no piece.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The pieces that are not in the set.
    #[must_use]
    pub const fn complement(self) -> Self {
        Self(!self.0 & Self::ALL.0)
    }

    /// What a bag of seven holds once `piece` is drawn from it. An emptied one is filled again.
    pub(crate) const fn after_drawing(self, piece: Piece) -> Self {
        match self.0 & !(1 << piece as u8) {
            0 => Self::ALL,
            left => Self(left),
        }
    }

    /// The pieces in alphabetical order.
    pub fn iter(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |p| self.contains(*p))
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<T: IntoIterator<Item = Piece>>(pieces: T) -> Self {
        Self(pieces.into_iter().fold(0, |set, p| set | 1 << p as u8))
    }
}

impl FromStr for PieceSet {
    type Err = ParsePieceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Piece::parse_list(text)?.into_iter().collect())
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|piece| write!(f, "{piece}"))
    }
}

impl From<PieceSet> for String {
    fn from(set: PieceSet) -> Self {
        set.to_string()
    }
}

impl TryFrom<String> for PieceSet {
    type Error = ParsePieceError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
