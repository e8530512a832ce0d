//! Which game is played.

use std::{fmt, ops::RangeInclusive};

use fourfive_blocks::{DealerSpec, Mode, RuleSet, Speed, UnknownName};
use serde::{Deserialize, Serialize};

use super::Bounded;

/// A dealer that goes by its name alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Preset(pub DealerSpec);

impl From<Preset> for String {
    fn from(preset: Preset) -> Self {
        preset.0.name().to_owned()
    }
}

impl TryFrom<String> for Preset {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        name.parse().map(Self)
    }
}

/// All that two games must share for their results to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The rule set.
    pub rules: RuleSet,
    /// What ends the game.
    pub mode: Mode,
    /// What chooses the pieces.
    pub dealer: Preset,
    /// The starting level.
    pub level: u32,
}

/// The parts of a [`Choice`] that a file or a command line names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartialChoice {
    /// The rule set.
    pub rules: Option<RuleSet>,
    /// What ends the game.
    pub mode: Option<Mode>,
    /// What chooses the pieces.
    pub dealer: Option<Preset>,
    /// The starting level.
    pub level: Option<Bounded<99>>,
}

impl Default for Choice {
    fn default() -> Self {
        Self::usual(RuleSet::Classic, Mode::Marathon)
    }
}

impl Choice {
    pub(super) fn usual(rules: RuleSet, mode: Mode) -> Self {
        Self {
            rules,
            mode,
            dealer: Preset(rules.dealer()),
            level: rules.rules().level,
        }
    }

    /// Another rule set brings its own dealer and level, unless those are named too.
    pub fn with(self, parts: &PartialChoice) -> Self {
        let base = match parts.rules {
            Some(rules) if rules != self.rules => Self::usual(rules, self.mode),
            _ => self,
        };
        let level = parts.level.map_or(base.level, |level| level.0);
        Self {
            mode: parts.mode.unwrap_or(base.mode),
            level: level.max(*base.levels().start()),
            dealer: parts.dealer.clone().unwrap_or(base.dealer),
            rules: base.rules,
        }
    }

    /// The starting levels up to the one at which the speed stops rising.
    pub fn levels(&self) -> RangeInclusive<u32> {
        let rules = self.rules.rules();
        match rules.speed {
            Speed::PerLevel {
                first_level,
                per_row,
            } => first_level..=first_level + per_row.len() as u32 - 1,
            _ => rules.level..=rules.level,
        }
    }
}

impl PartialChoice {
    /// Adds `later` parts, as [`Choice::with`] would.
    pub fn add(&mut self, later: &Self) {
        if later.rules.is_some() && later.rules != self.rules {
            (self.rules, self.dealer, self.level) = (later.rules, None, None);
        }
        self.mode = later.mode.or(self.mode);
        self.dealer = later.dealer.clone().or(self.dealer.take());
        self.level = later.level.or(self.level);
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, mode, dealer, level) = (self.rules, self.mode, &self.dealer.0, self.level);
        write!(f, "{rules} {mode}, {dealer}, level {level}")
    }
}
