//! The kinds of game that a study has.

use std::time::Duration;

use fourfive_blocks::{Bindings, DealerSpec, Rules};
use fourfive_gomoku::{Colour, Level, Rule, Size};
use serde::{Deserialize, Serialize};

/// One kind of game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Condition {
    /// Its name in the logs. A participant never sees it.
    pub name: String,
    /// The group that plays it with these settings, if the study has groups.
    pub group: Option<String>,
    /// Which game it is, and how that is played.
    pub setup: Setup,
    /// The seed of all its games for everyone, in place of one per participant and game.
    pub seed: Option<u64>,
    /// What is drawn beside the well or the board.
    pub show: Show,
    /// What plays during its games.
    pub music: Option<Music>,
}

/// A game with its settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Setup {
    /// Blocks.
    Blocks(Box<BlocksSetup>),
    /// Gomoku against the computer.
    Gomoku(GomokuSetup),
}

/// How Blocks is played.
#[derive(Clone, Debug, PartialEq)]
pub struct BlocksSetup {
    /// The rule set.
    pub rules: Rules,
    /// Who chooses the pieces.
    pub dealer: DealerSpec,
    /// Which key does what.
    pub keys: Bindings,
}

/// How Gomoku is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GomokuSetup {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The participant's colour.
    pub colour: Colour,
    /// The computer's strength.
    pub level: Level,
    /// When the game is broken off, on its own clock.
    pub(crate) time_limit_us: Option<u64>,
}

impl GomokuSetup {
    /// When the game is broken off, on its own clock.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit_us.map(Duration::from_micros)
    }
}

impl Condition {
    /// Its settings, if its game is Blocks.
    pub fn blocks(&self) -> Option<&BlocksSetup> {
        match &self.setup {
            Setup::Blocks(blocks) => Some(blocks),
            Setup::Gomoku(_) => None,
        }
    }

    /// How long a game lasts at most.
    pub fn time_limit(&self) -> Option<Duration> {
        match &self.setup {
            Setup::Blocks(blocks) => blocks.rules.time_limit,
            Setup::Gomoku(gomoku) => gomoku.time_limit(),
        }
    }
}

/// A condition in a log. The names and the order of these fields go into the study's hash.
#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gomoku: Option<GomokuSetup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealer: Option<DealerSpec>,
    #[serde(with = "crate::log::seed::optional")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Bindings>,
    show: Show,
    music: Option<Music>,
}

impl From<Condition> for Stored {
    fn from(condition: Condition) -> Self {
        let (gomoku, rules, dealer, keys) = match condition.setup {
            Setup::Blocks(blocks) => (
                None,
                Some(blocks.rules),
                Some(blocks.dealer),
                Some(blocks.keys),
            ),
            Setup::Gomoku(gomoku) => (Some(gomoku), None, None, None),
        };
        Self {
            name: condition.name,
            group: condition.group,
            gomoku,
            rules,
            dealer,
            seed: condition.seed,
            keys,
            show: condition.show,
            music: condition.music,
        }
    }
}

impl TryFrom<Stored> for Condition {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let setup = match (stored.gomoku, stored.rules, stored.dealer, stored.keys) {
            (Some(gomoku), ..) => Setup::Gomoku(gomoku),
            (None, Some(rules), Some(dealer), Some(keys)) => Setup::Blocks(Box::new(BlocksSetup {
                rules,
                dealer,
                keys,
            })),
            _ => return Err("a condition has the settings of no known game"),
        };
        Ok(Self {
            name: stored.name,
            group: stored.group,
            setup,
            seed: stored.seed,
            show: stored.show,
            music: stored.music,
        })
    }
}

/// A piece of music, looped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Music {
    /// Our arrangement of the folk tune.
    Korobeiniki,
    /// One of the study's [`files`](Study::files).
    File(String),
}

/// What is drawn besides the well, the piece and what the rules add (previews, hold, ghost).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Show {
    /// The points.
    pub score: bool,
    /// The count of lines.
    pub lines: bool,
    /// The level.
    pub level: bool,
    /// The time left, or the time played if there is no limit.
    pub timer: bool,
    /// The lines between the well's cells.
    pub grid: bool,
}
