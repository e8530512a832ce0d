//! What a session logs of its timed screens. `docs/researchers/timed-steps.md` describes each field.
#![expect(
    missing_docs,
    reason = "the manual describes the format, field by field"
)]

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::micros;
use crate::{PlannedTimed, Reaction};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum TimedRecord {
    Onset(Onset),
    Progress { elapsed_us: u64 },
    Trial(Trial),
    Offset { elapsed_us: u64, unseen_us: u64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Onset {
    pub screen: String,
    pub game: Option<u32>,
    pub planned_us: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub trial: u32,
    pub began_us: u64,
    pub wait_us: u64,
    pub target_us: Option<u64>,
    pub response: Option<Response>,
    pub outcome: TrialOutcome,
    pub elapsed_us: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub input: String,
    pub event_us: u64,
    pub clock: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrialOutcome {
    Hit,
    FalseStart,
    Miss,
    /// It could not be seen to its end, or the task's time was up.
    Interrupted,
}

impl Onset {
    pub(crate) fn of(timed: &PlannedTimed) -> Self {
        Self {
            screen: timed.content.name().to_owned(),
            game: timed.about,
            planned_us: timed.duration.map(micros),
            file: timed.content.logs().first().map(|log| log.file.clone()),
            id: timed.content.reaction().map(|task| task.id.clone()),
        }
    }
}

impl TrialOutcome {
    /// That of a trial that ran to its end.
    pub(crate) fn of(task: &Reaction, target_us: Option<u64>, response: Option<&Response>) -> Self {
        let Some(response) = response else {
            return Self::Miss;
        };
        let taken = target_us.and_then(|target_us| response.event_us.checked_sub(target_us));
        match taken.map(Duration::from_micros) {
            Some(taken) if taken > task.timeout() => Self::Miss,
            Some(taken) if taken >= Reaction::SOONEST => Self::Hit,
            _ => Self::FalseStart,
        }
    }
}
