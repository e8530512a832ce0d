//! The records of `session.jsonl`. `docs/log-format.md` describes each field.
#![expect(
    missing_docs,
    reason = "the manual describes the format, field by field"
)]

use fourfive_blocks::EndReason;
use serde::{Deserialize, Serialize};

use crate::{Outcome, ParticipantId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum SessionRecord {
    Session(Box<SessionHeader>),
    Screen {
        t_us: u64,
        stage: usize,
        title: String,
    },
    GameStart {
        t_us: u64,
        stage: usize,
        game: u32,
        attempt: u32,
        file: String,
    },
    GameEnd {
        t_us: u64,
        game: u32,
        attempt: u32,
        reason: EndReason,
        lines: u32,
    },
    Answer {
        t_us: u64,
        game: Option<u32>,
        question: String,
        value: serde_json::Value,
    },
    Focus {
        t_us: u64,
        focused: bool,
    },
    Fullscreen {
        t_us: u64,
        on: bool,
    },
    Finish {
        t_us: u64,
        outcome: Outcome,
    },
    /// A type that this version does not know.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SessionHeader {
    pub t_us: u64,
    pub format: u32,
    pub participant: ParticipantId,
    pub player: String,
    pub pilot: bool,
    pub music_wanted: bool,
    pub sound_device: bool,
    pub started: String,
    pub version: String,
    pub study_hash: String,
    pub plan: Vec<PlanEntry>,
    /// Kept as plain JSON, so that a study with steps unknown to this version still opens.
    pub study: serde_json::Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanEntry {
    pub game: u32,
    pub condition: String,
    #[serde(with = "super::seed")]
    pub seed: u64,
}
