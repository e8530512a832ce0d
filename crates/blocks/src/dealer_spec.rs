use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Dealer, Piece, PieceSet, RulesError, UnknownName, dealer, rules::within};

/// A built-in dealer and its settings. Parsing a name gives that dealer's default settings.
///
/// ```
/// # use fourfive_blocks::DealerSpec;
/// assert_eq!("skewed-random".parse(), Ok(DealerSpec::SkewedRandom { sz_percent: 50 }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DealerSpec {
    /// One of the pieces that [fit](crate::Board::fits), if two or more do.
    Nicetris {
        /// What it deals otherwise; I, L and O by default.
        fallback: PieceSet,
    },
    /// The seven pieces in random order, then a new bag.
    GrabBag,
    /// Each piece with the same chance, independently.
    TrueRandom,
    /// S or Z with a set chance, otherwise one of the other five.
    SkewedRandom {
        /// The chance of an S or a Z, in percent; 50 by default.
        sz_percent: u8,
    },
    /// One of the pieces that do not [fit](crate::Board::fits), if there is one.
    BustHead {
        /// What it deals otherwise; all seven by default.
        fallback: PieceSet,
    },
    /// Rolls one of eight; on the eighth or a repeat, rolls once more among the seven.
    Nes,
    /// A fixed list, over and over.
    Sequence {
        /// The list.
        pieces: Vec<Piece>,
    },
}

/// Why a text names no dealer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseDealerError(String);

impl DealerSpec {
    /// The dealers that a name alone selects, with their default settings.
    pub fn presets() -> Vec<Self> {
        vec![
            Self::Nicetris {
                fallback: [Piece::I, Piece::L, Piece::O].into_iter().collect(),
            },
            Self::GrabBag,
            Self::TrueRandom,
            Self::SkewedRandom { sz_percent: 50 },
            Self::BustHead {
                fallback: PieceSet::ALL,
            },
            Self::Nes,
        ]
    }

    /// Reads a name that may have its setting after a colon.
    ///
    /// ```
    /// # use fourfive_blocks::DealerSpec;
    /// let spec = DealerSpec::with_setting("skewed-random:40");
    /// assert_eq!(spec, Ok(DealerSpec::SkewedRandom { sz_percent: 40 }));
    /// assert!(["bust-head:SZ", "sequence:IOT", "nes"].iter().all(|text| DealerSpec::with_setting(text).is_ok()));
    /// ```
    ///
    /// # Errors
    /// If the name is unknown, or the setting is not one that the dealer can deal with.
    pub fn with_setting(text: &str) -> Result<Self, ParseDealerError> {
        let fault = |cause: &dyn fmt::Display| ParseDealerError(cause.to_string());
        let (name, setting) = text
            .trim()
            .split_once(':')
            .map_or((text.trim(), None), |(name, setting)| (name, Some(setting)));
        let pieces = |setting: &str| Piece::parse_list(setting).map_err(|error| fault(&error));
        let mut spec = match (name.eq_ignore_ascii_case("sequence"), setting) {
            (true, None) => return Err(fault(&"give its pieces, as in sequence:IOT")),
            (true, Some(_)) => Self::Sequence { pieces: Vec::new() },
            (false, _) => name.parse().map_err(|error: UnknownName| fault(&error))?,
        };
        match (&mut spec, setting) {
            (_, None) => {}
            (Self::Nicetris { fallback } | Self::BustHead { fallback }, Some(setting)) => {
                *fallback = pieces(setting)?.into_iter().collect();
            }
            (Self::Sequence { pieces: list }, Some(setting)) => *list = pieces(setting)?,
            (Self::SkewedRandom { sz_percent }, Some(setting)) => {
                *sz_percent = (setting.parse()).or(Err(fault(
                    &"the chance of S or Z is a percentage, 0 to 100",
                )))?;
            }
            (other, Some(_)) => return Err(fault(&format!("{other} has no setting"))),
        }
        spec.build().map_err(|error| fault(&error))?;
        Ok(spec)
    }

    /// The name used in commands, study files and logs.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Nicetris { .. } => "nicetris",
            Self::GrabBag => "grab-bag",
            Self::TrueRandom => "true-random",
            Self::SkewedRandom { .. } => "skewed-random",
            Self::BustHead { .. } => "bust-head",
            Self::Nes => "nes",
            Self::Sequence { .. } => "sequence",
        }
    }

    /// A sentence for a player, about this dealer with its default settings.
    pub const fn summary(&self) -> &'static str {
        match self {
            Self::Nicetris { .. } => "Deals pieces that fit your pile.",
            Self::GrabBag => "Deals all seven pieces in random order, then again.",
            Self::TrueRandom => "Every piece has the same chance, every time.",
            Self::SkewedRandom { .. } => "Half of the pieces are S or Z.",
            Self::BustHead { .. } => "Deals pieces that do not fit your pile.",
            Self::Nes => "Deals at random, but seldom the same piece twice running.",
            Self::Sequence { .. } => "Deals a fixed list, over and over.",
        }
    }

    /// Whether its choice depends on the board, which previews make it see too early.
    pub const fn reads_board(&self) -> bool {
        match self {
            Self::Nicetris { .. } | Self::BustHead { .. } => true,
            Self::GrabBag
            | Self::TrueRandom
            | Self::SkewedRandom { .. }
            | Self::Nes
            | Self::Sequence { .. } => false,
        }
    }

    /// A fresh dealer for one game.
    ///
    /// # Errors
    /// If a fallback or a sequence has no piece, or a chance is above 100.
    pub fn build(&self) -> Result<Box<dyn Dealer + Send>, RulesError> {
        let needs_a_piece = |setting| Err(RulesError::new(setting, "needs at least one piece"));
        Ok(match *self {
            Self::Nicetris { fallback } | Self::BustHead { fallback } if fallback.is_empty() => {
                return needs_a_piece("fallback");
            }
            Self::Sequence { ref pieces } if pieces.is_empty() => return needs_a_piece("sequence"),
            Self::Nicetris { fallback } => Box::new(dealer::Nicetris { fallback }),
            Self::GrabBag => Box::new(dealer::GrabBag::default()),
            Self::TrueRandom => Box::new(dealer::TrueRandom),
            Self::SkewedRandom { sz_percent } => {
                within("sz_percent", sz_percent, 0..=100)?;
                Box::new(dealer::SkewedRandom { sz_percent })
            }
            Self::BustHead { fallback } => Box::new(dealer::BustHead { fallback }),
            Self::Nes => Box::new(dealer::Nes::default()),
            Self::Sequence { ref pieces } => Box::new(dealer::Sequence {
                pieces: pieces.clone(),
                next: 0,
            }),
        })
    }
}

impl FromStr for DealerSpec {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named: Vec<_> = Self::presets()
            .into_iter()
            .map(|spec| (spec.name(), spec))
            .collect();
        UnknownName::find("dealer", text, &named)
    }
}

/// Writes the name alone, without the settings.
impl fmt::Display for DealerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
