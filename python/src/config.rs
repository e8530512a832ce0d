//! What all the games of an environment share.

use std::{path::PathBuf, time::Duration};

use fourfive_blocks::{Action, RuleSet, Rules, RulesError, UnknownName};
use fourfive_study::rule_fields;
use pyo3::{exceptions::PyTypeError, prelude::*};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    bad_value,
    dealer::{AnyDealer, DealerArgument},
    log_file::LogFolder,
    sight::Layout,
};

/// In the log of a game by placements, the wait before each new piece.
const BETWEEN_PLACEMENTS: Duration = Duration::from_millis(250);

/// As `_games.py` writes it.
#[derive(Deserialize)]
struct Arguments {
    rules: String,
    changes: Map<String, Value>,
    dealer: Option<DealerArgument>,
    /// Only if an action is a key.
    step_us: Option<u64>,
    reward: Reward,
    max_steps: Option<usize>,
    log_dir: Option<PathBuf>,
    agent: String,
    condition: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reward {
    Lines,
    Score,
    Attack,
}

pub(crate) struct Config {
    pub(crate) rules: Rules,
    pub(crate) dealer: AnyDealer,
    /// The time after each key, unless actions are placements.
    pub(crate) step: Option<Duration>,
    pub(crate) reward: Reward,
    pub(crate) max_steps: usize,
    pub(crate) layout: Layout,
    pub(crate) logs: Option<LogFolder>,
}

impl Config {
    pub(crate) fn read(json: &str) -> PyResult<Self> {
        let value: Value = serde_json::from_str(json).map_err(bad_value)?;
        let arguments = Arguments::deserialize(value).map_err(bad_value)?;
        let set: RuleSet = arguments.rules.parse().map_err(bad_value)?;
        let mut rules = changed(set.rules(), arguments.changes)?;
        if rules.garbage_rows == 0 && !rules.garbage_every.is_zero() {
            return Err(bad_value("garbage_every_ms needs garbage_rows too"));
        }
        if arguments.step_us.is_none() {
            // All the keys of a placement come in the instant in which its piece appears.
            rules.entry_delay = rules.entry_delay.max(BETWEEN_PLACEMENTS);
            rules.soft_drop = rules.soft_drop.max(Duration::from_millis(1));
            rules.lock_resets = u8::MAX;
        }
        // A rule's check names it as a study file does.
        let renamed = |error: RulesError| {
            error.to_string().replace(
                "garbage_every_s must be from 0.1 to 3600",
                "garbage_every_ms must be from 100 to 3600000",
            )
        };
        rules.check().map_err(|error| bad_value(renamed(error)))?;
        let dealer = arguments
            .dealer
            .map_or(Ok(AnyDealer::BuiltIn(set.dealer())), TryInto::try_into)?;
        if let AnyDealer::Script(script) = &dealer {
            script.check(&rules).map_err(bad_value)?;
        }
        let logs = arguments
            .log_dir
            .map(|folder| LogFolder::open(folder, arguments.agent, arguments.condition));
        Ok(Self {
            layout: Layout::new(&rules),
            rules,
            dealer,
            step: arguments.step_us.map(Duration::from_micros),
            reward: arguments.reward,
            max_steps: arguments.max_steps.unwrap_or(usize::MAX),
            logs: logs.transpose()?,
        })
    }

    pub(crate) const fn actions(&self) -> usize {
        match self.step {
            Some(_) => 1 + Action::ALL.len(),
            None => self.layout.placements(),
        }
    }
}

/// Each change names a rule as a log's header does.
fn changed(mut rules: Rules, changes: Map<String, Value>) -> PyResult<Rules> {
    for (name, value) in changes {
        let mut fields = rule_fields(&rules);
        if !fields.contains_key(&name) {
            let known = Vec::from_iter(fields.keys().map(String::as_str));
            return Err(PyTypeError::new_err(
                UnknownName::new("argument", &name, known).to_string(),
            ));
        }
        fields[&name] = value;
        rules =
            Rules::deserialize(fields).map_err(|error| bad_value(format!("{name}: {error}")))?;
    }
    Ok(rules)
}
