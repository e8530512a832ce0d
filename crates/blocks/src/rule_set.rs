use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Bindings, DealerSpec, Rotation, Rules, Scoring, Speed, UnknownName};

/// A named set of rules, with the dealer and the keys that go with it.
///
/// ```
/// # use fourfive_blocks::{Game, RuleSet};
/// let set: RuleSet = "modern".parse()?;
/// let game = Game::new(set.rules(), &set.dealer(), 0)?;
/// assert_eq!(game.previews().count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RuleSet {
    /// [`Rules::classic`], dealt by `true-random`.
    #[default]
    Classic,
    /// [`Rules::modern`], dealt by `grab-bag`.
    Modern,
    /// [`Rules::nes`], dealt by `nes`.
    Nes,
}

impl RuleSet {
    /// Every rule set, the default first.
    pub const ALL: &[Self] = &[Self::Classic, Self::Modern, Self::Nes];

    /// The name used in commands and study files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
            Self::Nes => "nes",
        }
    }

    /// A sentence for a player.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Classic => "The plain game: no kicks, no hold, one preview and a steady speed.",
            Self::Modern => {
                "Kicks, hold, a ghost, five previews and lock delay. Spins and combos score."
            }
            Self::Nes => "As on the 8-bit console: no kicks, no hold and no hard drop.",
        }
    }

    /// Its rules.
    pub fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::classic(),
            Self::Modern => Rules::modern(),
            Self::Nes => Rules::nes(),
        }
    }

    /// Its usual dealer. Any other works too.
    pub const fn dealer(self) -> DealerSpec {
        match self {
            Self::Classic => DealerSpec::TrueRandom,
            Self::Modern => DealerSpec::GrabBag,
            Self::Nes => DealerSpec::Nes,
        }
    }

    /// Its usual keys.
    pub fn bindings(self) -> Bindings {
        match self {
            Self::Classic => Bindings::classic(),
            Self::Modern => Bindings::modern(),
            Self::Nes => Bindings::nes(),
        }
    }
}

impl FromStr for RuleSet {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named: Vec<_> = Self::ALL.iter().map(|set| (set.name(), *set)).collect();
        UnknownName::find("rule set", text, &named)
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Microseconds per row at levels 1 to 20: (0.8 - 0.007 (L - 1))^(L - 1) seconds. At level 20 a
/// piece crosses the well within one frame of a 60 Hz screen.
const MODERN_GRAVITY: [u64; 20] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
];

const NES_FRAME: Duration = Duration::from_micros(16_639);

/// Frames per row at levels 0 to 29.
const NES_GRAVITY: [u32; 30] = [
    48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    1,
];

impl Rules {
    /// The default game: 10x20, no kicks, no key repeat, one preview, n squared points for n rows.
    pub fn classic() -> Self {
        let per_row = |level: u64| Duration::from_millis((25 / level / 2).max(1) * 40);
        Self {
            width: 10,
            height: 20,
            hidden_rows: 0,
            starting_board: None,
            rotation: Rotation::Classic,
            half_turn: false,
            level: 1,
            lines_per_level: 0,
            late_first_level_up: false,
            speed: Speed::PerLevel {
                first_level: 1,
                per_row: (1..=7).map(per_row).collect(),
            },
            key_repeat: false,
            das: Duration::from_millis(170),
            arr: Duration::from_millis(50),
            soft_drop: Duration::from_millis(40),
            soft_drop_carries_over: false,
            soft_drop_replaces_gravity: false,
            hard_drop: true,
            lock_delay: Duration::ZERO,
            lock_resets: 0,
            entry_delay: Duration::ZERO,
            clear_delay: Duration::ZERO,
            previews: 1,
            hold: false,
            ghost: false,
            scoring: Scoring::Squared,
            line_goal: None,
            time_limit: None,
            restart_on_top_out: false,
            das_cut: Duration::ZERO,
            soft_drop_factor: 0,
            initial_hold: false,
            initial_rotation: false,
            garbage_rows: 0,
            garbage_every: Duration::ZERO,
            dig_rows: 0,
        }
    }

    /// Today's usual game: kicks, hold, ghost, five previews, lock delay and T-spins.
    pub fn modern() -> Self {
        Self {
            hidden_rows: 20,
            rotation: Rotation::Srs,
            half_turn: true,
            lines_per_level: 10,
            speed: Speed::PerLevel {
                first_level: 1,
                per_row: MODERN_GRAVITY.map(Duration::from_micros).into(),
            },
            key_repeat: true,
            das: Duration::from_millis(167),
            arr: Duration::from_millis(33),
            soft_drop: Duration::from_millis(25),
            soft_drop_carries_over: true,
            soft_drop_replaces_gravity: true,
            lock_delay: Duration::from_millis(500),
            lock_resets: 15,
            previews: 5,
            hold: true,
            ghost: true,
            scoring: Scoring::Modern,
            ..Self::classic()
        }
    }

    /// [`modern`](Self::modern) at a steady row a second, as it is played against an opponent.
    pub fn versus() -> Self {
        Self {
            lines_per_level: 0,
            ..Self::modern()
        }
    }

    /// The 1989 console game, as used in expertise research: no kicks, hold, ghost or hard drop.
    pub fn nes() -> Self {
        Self {
            hidden_rows: 2,
            rotation: Rotation::Nintendo,
            level: 0,
            lines_per_level: 10,
            late_first_level_up: true,
            speed: Speed::PerLevel {
                first_level: 0,
                per_row: NES_GRAVITY.map(|frames| NES_FRAME * frames).into(),
            },
            key_repeat: true,
            das: NES_FRAME * 16,
            arr: NES_FRAME * 6,
            soft_drop: NES_FRAME * 2,
            soft_drop_replaces_gravity: true,
            hard_drop: false,
            entry_delay: NES_FRAME * 10,
            clear_delay: NES_FRAME * 20,
            scoring: Scoring::Nes,
            ..Self::classic()
        }
    }
}
