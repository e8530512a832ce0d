//! The records of a game's log. `docs/researchers/log-format.md` describes each field.
#![expect(
    missing_docs,
    reason = "the manual describes the format, field by field"
)]

use fourfive_blocks::{Action, Command};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Kind,
    blocks::{LockRecord, OpponentRecord, PieceRecord, ScriptRecord, SpeedRecord},
    gomoku::MoveRecord,
    probes::{ProbeRecord, Probes},
};
use crate::{
    ParticipantId,
    jsonl::lines::{Envelope, describe},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum GameRecord {
    Header(Box<Header>),
    Speed(SpeedRecord),
    Piece(PieceRecord),
    Key(Key),
    Lock(LockRecord),
    Move(MoveRecord),
    Steer {
        t_us: u64,
        #[serde(flatten)]
        command: Command,
    },
    /// It stands before the records of the step in which the game called the script.
    Script {
        t_us: u64,
        #[serde(flatten)]
        result: ScriptRecord,
    },
    Opponent {
        t_us: u64,
        #[serde(flatten)]
        act: OpponentRecord,
    },
    Incoming {
        t_us: u64,
        rows: u32,
    },
    Garbage {
        t_us: u64,
        /// Columns from 1, top first.
        holes: Vec<u8>,
    },
    Probe(ProbeRecord),
    /// It follows the press that answers a tone.
    ProbeResponse {
        t_us: u64,
        number: u32,
        event_us: i64,
        reaction_us: u64,
    },
    Resign {
        t_us: u64,
    },
    Restart {
        t_us: u64,
    },
    Pause {
        t_us: u64,
        on: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lasted_us: Option<u64>,
    },
    Focus {
        t_us: u64,
        focused: bool,
    },
    Fullscreen {
        t_us: u64,
        on: bool,
    },
    Hidden {
        t_us: u64,
        on: bool,
    },
    Music {
        t_us: u64,
        playing: bool,
    },
    Withdraw {
        t_us: u64,
    },
    Cut {
        t_us: u64,
    },
    Frames(Frames),
    End(End),
    /// A type that this version does not know.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub t_us: u64,
    pub format: u32,
    pub participant: ParticipantId,
    pub game: u32,
    pub attempt: u32,
    #[serde(flatten)]
    pub kind: Kind,
    pub condition: String,
    pub group: Option<String>,
    pub practice: bool,
    pub pilot: bool,
    pub study_hash: String,

    pub music: bool,
    pub started: String,
    pub player: String,
    #[serde(with = "crate::jsonl::seed")]
    pub seed: u64,
    pub version: String,
    pub show: Show,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probes: Option<Probes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub t_us: u64,
    pub key: String,
    pub down: bool,
    pub action: Option<Action>,
    pub event_us: i64,
    pub clock: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frames {
    pub t_us: u64,
    pub count: u64,
    pub median_us: u64,
    pub p95_us: u64,
    pub max_us: u64,
    pub slow: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub t_us: u64,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    TopOut,
    Time,
    Goal,
    Withdrawn,
    /// The play time of its step was used up.
    Cut,
    /// The script that deals failed.
    ScriptError,
    /// In Blocks, the opponent topped out or gave up.
    Won,
    Five,
    FullBoard,
    /// The side to move has no legal move, or is the computer and gave none.
    NoMove,
}

/// How a game against an opponent went for the participant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameResult {
    Win,
    Draw,
    Loss,
    /// It was broken off, at the time limit or by a withdrawal.
    Undecided,
}

impl GameRecord {
    /// Reads a line, giving also its `t_us`.
    pub(crate) fn parse(line: &str) -> Result<(Self, u64), String> {
        // Nearly all lines are of these three types. Reading them directly, as this program
        // writes them, spares serde a copy of every field while it looks for the type.
        let record = if line.starts_with(r#"{"type":"key","#) {
            serde_json::from_str(line).map(Self::Key)
        } else if line.starts_with(r#"{"type":"piece","#) {
            serde_json::from_str(line).map(Self::Piece)
        } else if line.starts_with(r#"{"type":"lock","#) {
            serde_json::from_str(line).map(Self::Lock)
        } else {
            let t_us = Envelope::parse(line)?.t_us;
            return Ok((serde_json::from_str(line).map_err(describe)?, t_us));
        };
        let record = record.map_err(describe)?;
        let t_us = record.t_us().unwrap_or_default();
        Ok((record, t_us))
    }

    /// The message of a script that failed, if this is its record.
    pub fn script_error(&self) -> Option<&str> {
        match self {
            Self::Script {
                result: ScriptRecord::Error { message, .. },
                ..
            } => Some(message),
            _ => None,
        }
    }

    /// If it is the record of a stream, whether that had a value or was silent.
    pub const fn stream_has_value(&self) -> Option<bool> {
        match self {
            Self::Script {
                result: ScriptRecord::Stream { value, .. },
                ..
            } => Some(value.is_some()),
            _ => None,
        }
    }

    /// Whether it follows from the header and the inputs before it.
    pub(crate) const fn is_derived(&self) -> bool {
        matches!(
            self,
            Self::Speed(_)
                | Self::Piece(_)
                | Self::Lock(_)
                | Self::Incoming { .. }
                | Self::Garbage { .. }
                | Self::Restart { .. }
                | Self::End(_)
        )
    }

    /// When it happened on the game's clock, unless its type is unknown.
    pub fn t_us(&self) -> Option<u64> {
        Some(match *self {
            Self::Header(ref header) => header.t_us,
            Self::Speed(SpeedRecord { t_us, .. })
            | Self::Piece(PieceRecord { t_us, .. })
            | Self::Key(Key { t_us, .. })
            | Self::Lock(LockRecord { t_us, .. })
            | Self::Move(MoveRecord { t_us, .. })
            | Self::Steer { t_us, .. }
            | Self::Script { t_us, .. }
            | Self::Opponent { t_us, .. }
            | Self::Incoming { t_us, .. }
            | Self::Garbage { t_us, .. }
            | Self::Probe(ProbeRecord { t_us, .. })
            | Self::ProbeResponse { t_us, .. }
            | Self::Resign { t_us }
            | Self::Restart { t_us }
            | Self::Pause { t_us, .. }
            | Self::Focus { t_us, .. }
            | Self::Fullscreen { t_us, .. }
            | Self::Hidden { t_us, .. }
            | Self::Music { t_us, .. }
            | Self::Withdraw { t_us }
            | Self::Cut { t_us }
            | Self::Frames(Frames { t_us, .. })
            | Self::End(End { t_us, .. }) => t_us,
            Self::Unknown => return None,
        })
    }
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

pub(crate) fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("records hold only what JSON can")
}

pub(crate) fn difference(logged: &GameRecord, replayed: &GameRecord) -> String {
    let (logged, replayed) = (json(logged), json(replayed));
    if logged["type"] != replayed["type"] {
        return format!(
            "the log has a {} record where the replay has a {} record, at t_us {}",
            logged["type"], replayed["type"], replayed["t_us"]
        );
    }
    // A grid differs whenever anything else does, so it is named last.
    let mut fields: Vec<_> = replayed.as_object().into_iter().flatten().collect();
    fields.sort_by_key(|(field, _)| *field == "grid" && replayed["type"] == "move");
    let mut fields = fields.into_iter();
    let Some((field, expected)) = fields.find(|(field, value)| logged[field] != **value) else {
        return "the record differs from the replay".into();
    };
    let found = &logged[field];
    let rows = found
        .as_array()
        .zip(expected.as_array())
        .filter(|_| field == "grid");
    match rows.and_then(|(a, b)| (1..).zip(a.iter().zip(b)).find(|(_, (a, b))| a != b)) {
        Some((row, (found, expected))) => {
            format!(
                "row {row} of the grid (from the top) is {found}, but the replay gives {expected}"
            )
        }
        None => format!("{field} is {found}, but the replay gives {expected}"),
    }
}
