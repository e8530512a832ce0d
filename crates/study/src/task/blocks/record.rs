//! What only a log of Blocks holds.
#![expect(
    missing_docs,
    reason = "the manual describes the format, field by field"
)]

use std::collections::BTreeMap;

use fourfive_blocks::{Bindings, EndReason, Opponent, Piece, PieceSet, Rules, Spin};
use serde::{Deserialize, Serialize};

use super::{BlocksOpponent, BlocksSetup, DealerChoice};
use crate::task::Reason;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlocksHeader {
    pub dealer: String,
    pub dealer_settings: DealerChoice,
    /// The revision of the engine that ran the script, if the dealer is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script_engine: Option<String>,
    pub rules: Rules,
    pub keys: Bindings,
    /// Whether the log may hold `steer` records. It is in the header so that the check against a
    /// plan refuses a game that was slowed down without its study's leave.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub steerable: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<BlocksOpponent>,
}

impl From<BlocksSetup> for BlocksHeader {
    fn from(mut setup: BlocksSetup) -> Self {
        if let Some(opponent) = &mut setup.opponent {
            opponent.set_revision(Some(Opponent::REVISION));
        }
        Self {
            opponent: setup.opponent,
            dealer: setup.dealer.name().to_owned(),
            script_engine: setup
                .dealer
                .script()
                .map(|_| fourfive_script::ENGINE.into()),
            dealer_settings: setup.dealer,
            rules: setup.rules,
            keys: setup.keys,
            steerable: setup.steerable,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedRecord {
    pub t_us: u64,
    #[serde(serialize_with = "crate::jsonl::whole_if_exact")]
    pub ms_per_row: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceRecord {
    pub t_us: u64,
    pub piece: Piece,
    pub lines: u32,
    pub pile_height: u32,
    pub bumpiness: u32,
    pub holes: u32,
    pub closed_holes: u32,
    pub fits: PieceSet,
    pub fallback: bool,
    pub from_hold: bool,
    pub grid: Vec<String>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pub notes: Notes,
}

/// What a script noted with `game.note`, by name.
pub type Notes = BTreeMap<String, serde_json::Value>;

/// What one call of a script gave, or was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "kebab-case")]
pub enum ScriptRecord {
    Deal {
        piece: Piece,
        #[serde(default, skip_serializing_if = "Notes::is_empty")]
        notes: Notes,
    },
    Speed {
        ms_per_row: Option<u64>,
        #[serde(default, skip_serializing_if = "Notes::is_empty")]
        notes: Notes,
    },
    Error {
        function: ScriptFunction,
        message: String,
    },
    /// What `game.stream(name)` gives from the next call on. It is `None` while the stream is silent.
    Stream { name: String, value: Option<i64> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScriptFunction {
    Deal,
    Speed,
}

impl ScriptRecord {
    pub(super) const fn function(&self) -> Option<ScriptFunction> {
        match *self {
            Self::Deal { .. } => Some(ScriptFunction::Deal),
            Self::Speed { .. } => Some(ScriptFunction::Speed),
            Self::Error { function, .. } => Some(function),
            Self::Stream { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LockRecord {
    pub t_us: u64,
    pub piece: Piece,
    pub orientation: u8,
    /// Column and row, from 1 at the left and at the floor.
    pub cells: [[u8; 2]; 4],
    pub cleared: u32,
    pub rows: Vec<u8>,
    pub spin: Option<Spin>,
    pub combo: u32,
    pub back_to_back: bool,
    pub perfect_clear: bool,
    pub points: u64,
    pub score: u64,
    /// These two are there only in a game with garbage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent: Option<u32>,
}

impl From<EndReason> for Reason {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn from(reason: EndReason) -> Self {
        match reason {
            EndReason::Time => Self::Time,
            EndReason::Goal => Self::Goal,
            EndReason::Withdrawn => Self::Withdrawn,
            EndReason::DealerFailed => Self::ScriptError,
            EndReason::Won => Self::Won,
            EndReason::TopOut => Self::TopOut,
            _ => unreachable!("the lint asks for an arm for each reason"),
        }
    }
}
