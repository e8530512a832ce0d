use std::{fmt, str::FromStr};

use crate::Colour;

/// What wins, and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and may not make an overline, two fours or two threes. White
    /// wins with five or more.
    Renju,
}

/// A text that names no [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {0:?}; choose from freestyle, standard, renju")]
pub struct ParseRuleError(String);

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Freestyle, Self::Standard, Self::Renju];

    /// The name used in commands and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        }
    }

    /// Whether six or more in a row fail to win for `colour`.
    pub(crate) const fn needs_exactly_five(self, colour: Colour) -> bool {
        matches!(
            (self, colour),
            (Self::Standard, _) | (Self::Renju, Colour::Black)
        )
    }

    /// Whether `colour` has forbidden moves.
    pub(crate) const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |rule: &Self| rule.name().eq_ignore_ascii_case(text.trim());
        Self::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| ParseRuleError(text.to_owned()))
    }
}
