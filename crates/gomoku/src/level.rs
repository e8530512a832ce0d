use std::{fmt, str::FromStr};

/// How well the computer plays, from 1 to [`Level::HIGHEST`]. It prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0:?}; choose from 1 to {highest}", highest = Level::HIGHEST.0)]
pub struct ParseLevelError(String);

const NAMES: [&str; 7] = [
    "Beginner", "Casual", "Careful", "Club", "Strong", "Expert", "Master",
];

impl Level {
    /// The level that plays at full strength.
    pub const HIGHEST: Self = Self(NAMES.len() as u8);

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::HIGHEST.0 {
            Some(Self(number))
        } else {
            None
        }
    }

    /// Every level, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=Self::HIGHEST.0).map(Self)
    }

    /// Its number, from 1.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// A word for it, such as `Beginner`.
    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize - 1]
    }
}

/// Level 2, which gives a newcomer a fair game.
impl Default for Level {
    fn default() -> Self {
        Self(2)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = text.trim().parse().ok().and_then(Self::new);
        level.ok_or_else(|| ParseLevelError(text.to_owned()))
    }
}
