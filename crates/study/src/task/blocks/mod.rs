//! Blocks in a study.

mod bot;
mod describe;
mod play;
mod playback;
mod record;
mod settings;
mod speed;

use std::time::Duration;

use fourfive_blocks::{Bindings, DealerSpec, Rules, RulesError};
use serde::{Deserialize, Serialize};

pub(super) use self::{bot::next_move, settings::task};
pub use self::{
    play::BlocksPlay,
    playback::{BlocksPlayback, Press, Scene, Turn},
    record::{BlocksHeader, LockRecord, PieceRecord, SpeedRecord},
};
use super::{Header, Kind, Play, TaskSetup};

/// How Blocks is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlocksSetup {
    /// The rule set.
    pub rules: Rules,
    /// Who chooses the pieces.
    pub dealer: DealerSpec,
    /// Which key does what.
    pub keys: Bindings,
    /// Whether its games obey [`Input::Steer`](crate::Input::Steer).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub steerable: bool,
}

impl TaskSetup for BlocksSetup {
    fn check(&self) -> Result<(), RulesError> {
        self.rules.check()?;
        self.dealer.build().map(drop)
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

impl Play {
    /// The game, if it is one of Blocks.
    pub fn blocks(&self) -> Option<&BlocksPlay> {
        match self {
            Self::Blocks(blocks) => Some(blocks),
            _ => None,
        }
    }
}
