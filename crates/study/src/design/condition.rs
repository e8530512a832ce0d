//! The kinds of game that a study has.

use std::{collections::BTreeMap, time::Duration};

use fourfive_blocks::{Bindings, Rules};
use serde::{Deserialize, Serialize};

use crate::{BlocksSetup, DealerChoice, Probes, Setup, Show};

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
    /// The tones during its games.
    pub probes: Option<Probes>,
    /// The expressions that give some of its settings, by setting. Until a game starts, `setup` has
    /// stand-ins for those.
    pub formulas: BTreeMap<String, String>,
}

impl Condition {
    /// Its settings, if its game is Blocks.
    pub fn blocks(&self) -> Option<&BlocksSetup> {
        match &self.setup {
            Setup::Blocks(blocks) => Some(blocks),
            _ => None,
        }
    }

    /// How long a game lasts at most.
    pub fn time_limit(&self) -> Option<Duration> {
        let limit = self.setup.task().time_limit();
        limit.filter(|_| !self.formulas.contains_key("time_limit_s"))
    }

    /// Which key does what, if its game cannot be played without a keyboard.
    pub fn bindings(&self) -> Option<&Bindings> {
        self.setup.task().bindings()
    }

    /// The names of what a report measures in its games.
    pub fn measures(&self) -> Vec<&'static str> {
        let mut names = self.setup.task().measures();
        if !self.probe_keys().is_empty() {
            names.extend(Probes::MEASURES);
        }
        names
    }

    /// The W3C codes of the keys that answer its tones.
    pub fn probe_keys(&self) -> &[String] {
        self.probes.as_ref().map_or(&[], |probes| &probes.keys)
    }

    /// Its game's settings and its music, as phrases between semicolons.
    pub fn describe(&self) -> String {
        let seed = self.seed.map(|seed| format!("the fixed seed {seed}"));
        let mut parts = self.phrases(seed);
        parts.extend(self.music.as_ref().map(|music| match music {
            Music::Korobeiniki => "music (Korobeiniki)".to_owned(),
            Music::File(name) => format!("music ({name})"),
        }));
        parts.extend(self.probes.as_ref().map(Probes::describe));
        parts.join("; ")
    }
}

/// A condition in a log. The names and the order of these fields go into the study's hash. A game's
/// settings are under its name, except those of Blocks, which have fields of their own.
#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    group: Option<String>,
    #[serde(flatten)]
    setup: Option<Setup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealer: Option<DealerChoice>,
    #[serde(with = "crate::jsonl::seed::optional")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Bindings>,
    show: Show,
    music: Option<Music>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    steerable: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    formulas: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    probes: Option<Probes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opponent: Option<crate::BlocksOpponent>,
}

impl From<Condition> for Stored {
    fn from(condition: Condition) -> Self {
        let steerable = condition.blocks().is_some_and(|blocks| blocks.steerable);
        let opponent = condition
            .blocks()
            .and_then(|blocks| blocks.opponent.clone());
        let (setup, rules, dealer, keys) = match condition.setup {
            Setup::Blocks(blocks) => (
                None,
                Some(blocks.rules),
                Some(blocks.dealer),
                Some(blocks.keys),
            ),
            setup => (Some(setup), None, None, None),
        };
        Self {
            name: condition.name,
            group: condition.group,
            setup,
            rules,
            dealer,
            seed: condition.seed,
            keys,
            show: condition.show,
            music: condition.music,
            probes: condition.probes,
            formulas: condition.formulas,
            steerable,
            opponent,
        }
    }
}

impl TryFrom<Stored> for Condition {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let setup = match (stored.setup, stored.rules, stored.dealer, stored.keys) {
            (Some(setup), ..) => setup,
            (None, Some(rules), Some(dealer), Some(keys)) => Setup::Blocks(Box::new(BlocksSetup {
                rules,
                dealer,
                keys,
                steerable: stored.steerable,
                opponent: stored.opponent,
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
            probes: stored.probes,
            formulas: stored.formulas,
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
