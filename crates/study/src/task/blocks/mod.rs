//! Blocks in a study.

mod bot;
mod dealer;
mod dealer_settings;
mod derived;
mod describe;
mod formula;
mod opponent;
mod play;
mod playback;
mod record;
mod scripted;
mod settings;
mod speed;

use std::{ops::RangeInclusive, time::Duration};

use fourfive_blocks::{Bindings, Rules, RulesError};
use serde::{Deserialize, Serialize};

pub(super) use self::{bot::next_move, settings::task};
pub use self::{
    dealer::{DealerChoice, ScriptSource},
    opponent::{BlocksOpponent, OpponentRecord},
    play::BlocksPlay,
    playback::{BlocksPlayback, Press, Scene, Turn},
    record::{
        BlocksHeader, LockRecord, Notes, PieceRecord, ScriptFunction, ScriptRecord, SpeedRecord,
    },
    settings::rule_fields,
};
use super::{Header, Kind, Play, Setup, TaskSetup};
use crate::jsonl::{FORMAT, format_for};

/// How Blocks is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlocksSetup {
    /// The rule set.
    pub rules: Rules,
    /// Who chooses the pieces.
    pub dealer: DealerChoice,
    /// Which key does what.
    pub keys: Bindings,
    /// Whether its games obey [`Input::Steer`](crate::Input::Steer).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub steerable: bool,
    /// Who plays against the participant, if anyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<BlocksOpponent>,
}

/// Whether a log of such a game has what format 2 lacks: garbage, or the newer handling.
fn needs_format_3(rules: &Rules, opponent: Option<&BlocksOpponent>) -> bool {
    let handling = !rules.das_cut.is_zero() || rules.soft_drop_factor > 0;
    handling || rules.initial_hold || rules.initial_rotation || has_garbage(rules, opponent)
}

fn has_garbage(rules: &Rules, opponent: Option<&BlocksOpponent>) -> bool {
    opponent.is_some() || rules.garbage_rows > 0 || rules.dig_rows > 0
}

impl BlocksSetup {
    /// Whether garbage can rise in its games.
    pub fn has_garbage(&self) -> bool {
        has_garbage(&self.rules, self.opponent.as_ref())
    }

    pub(crate) fn needs_format_3(&self) -> bool {
        needs_format_3(&self.rules, self.opponent.as_ref())
    }
}

impl BlocksHeader {
    /// Whether garbage can rise in the game.
    pub fn has_garbage(&self) -> bool {
        has_garbage(&self.rules, self.opponent.as_ref())
    }
}

impl TaskSetup for BlocksSetup {
    fn check(&self) -> Result<(), RulesError> {
        self.rules.check()?;
        // A script that fails ends only its own games.
        let built_in = self.dealer.built_in();
        built_in.map_or(Ok(()), |spec| spec.build().map(drop))
    }

    fn limits(&self, setting: &str) -> Option<RangeInclusive<f64>> {
        formula::limits(&self.rules, setting)
    }

    fn set(&mut self, setting: &str, value: f64) {
        formula::set(&mut self.rules, setting, value);
    }

    fn measures(&self) -> Vec<&'static str> {
        let mut names = vec!["lines", "score", "pieces_dealt"];
        names.extend(["pile_height", "bumpiness", "holes", "closed_holes"]);
        match self.rules.line_goal {
            Some(_) => names.extend(["goal_reached", "time_to_goal_s"]),
            None if self.opponent.is_some() => {}
            None => names.push("survival_s"),
        }
        names.extend(self.opponent.as_ref().map(|_| "versus_won"));
        names.extend(self.has_garbage().then_some("attack_per_minute"));
        names.extend(self.rules.restart_on_top_out.then_some("top_outs"));
        names
    }

    fn time_limit(&self) -> Option<Duration> {
        self.rules.time_limit
    }

    fn bindings(&self) -> Option<&Bindings> {
        Some(&self.keys)
    }

    fn phrases(&self, seed: Option<String>) -> Vec<String> {
        self.describe(seed)
    }
}

impl Header {
    /// The fields that only a game of Blocks has.
    pub fn blocks(&self) -> Option<&BlocksHeader> {
        match &self.kind {
            Kind::Blocks(blocks) => Some(blocks),
            _ => None,
        }
    }
}

impl Kind {
    /// The `format` of a log of this game.
    pub fn format(&self) -> u32 {
        let Self::Blocks(it) = self else {
            return FORMAT;
        };
        let is_scripted = it.dealer_settings.script().is_some();
        format_for(is_scripted, needs_format_3(&it.rules, it.opponent.as_ref()))
    }

    /// Whether it is a game with this `setup`, whichever engine ran its script or played against it.
    pub(crate) fn has_setup(&self, setup: &Setup) -> bool {
        let mut planned = Self::from(setup.clone());
        if let (Self::Blocks(planned), Self::Blocks(own)) = (&mut planned, self)
            && planned.script_engine.is_some()
            && own.script_engine.is_some()
        {
            planned.script_engine.clone_from(&own.script_engine);
        }
        if let (Self::Blocks(planned), Self::Blocks(own)) = (&mut planned, self)
            && let (Some(planned), Some(own)) = (&mut planned.opponent, &own.opponent)
        {
            planned.set_revision(own.revision());
        }
        if let (Self::Gomoku(planned), Self::Gomoku(own)) = (&mut planned, self) {
            planned.opponent_revision = own.opponent_revision;
        }
        *self == planned
    }
}

impl Play {
    /// The game, if it is one of Blocks.
    pub fn blocks(&self) -> Option<&BlocksPlay> {
        match self {
            Self::Blocks(blocks) => Some(blocks),
            _ => None,
        }
    }
}
