use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Rules, UnknownName};

/// What a player aims for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// The most points before a top-out.
    Marathon,
    /// 40 lines in the least time, at the starting level.
    Sprint,
    /// The most points in two minutes, at the starting level.
    Ultra,
    /// 10 rows of garbage dug out in the least time, at the starting level.
    Dig,
    /// The same with 18 rows.
    #[serde(rename = "dig-18")]
    Dig18,
    /// The same with 100 rows.
    #[serde(rename = "dig-100")]
    Dig100,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[
        Self::Marathon,
        Self::Sprint,
        Self::Ultra,
        Self::Dig,
        Self::Dig18,
        Self::Dig100,
    ];

    /// The name used in commands and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Marathon => "marathon",
            Self::Sprint => "sprint",
            Self::Ultra => "ultra",
            Self::Dig => "dig",
            Self::Dig18 => "dig-18",
            Self::Dig100 => "dig-100",
        }
    }

    /// A sentence for a player.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Marathon => "Score as much as you can before the well fills up.",
            Self::Sprint => "Clear 40 lines as fast as you can.",
            Self::Ultra => "Score as much as you can in two minutes.",
            Self::Dig => "Dig through 10 rows of garbage as fast as you can.",
            Self::Dig18 => "Dig through 18 rows of garbage as fast as you can.",
            Self::Dig100 => "Dig through 100 rows of garbage as fast as you can.",
        }
    }

    /// Whether it is judged by the time that it takes, and not by points.
    pub const fn is_race(self) -> bool {
        !matches!(self, Self::Marathon | Self::Ultra)
    }

    /// Gives `rules` this mode's end.
    ///
    /// ```
    /// # use fourfive_blocks::{Mode, Rules};
    /// assert_eq!(Mode::Sprint.applied_to(Rules::classic()).line_goal, Some(40));
    /// ```
    pub fn applied_to(self, mut rules: Rules) -> Rules {
        match self {
            Self::Marathon => return rules,
            Self::Sprint => rules.line_goal = Some(40),
            Self::Ultra => rules.time_limit = Some(Duration::from_mins(2)),
            Self::Dig => rules.dig_rows = 10,
            Self::Dig18 => rules.dig_rows = 18,
            Self::Dig100 => rules.dig_rows = 100,
        }
        rules.lines_per_level = 0;
        rules
    }
}

impl FromStr for Mode {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named: Vec<_> = Self::ALL.iter().map(|mode| (mode.name(), *mode)).collect();
        UnknownName::find("mode", text, &named)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
