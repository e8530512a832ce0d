//! What a session knows so far.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    time::Duration,
};

pub use fourfive_script::Fact;
use serde::{Deserialize, Serialize};

use super::Progress;
use crate::{Answer, ParticipantId};

impl From<&Answer> for Fact {
    fn from(answer: &Answer) -> Self {
        match answer {
            Answer::Skipped => Self::Nothing,
            Answer::Number(number) => Self::Number(*number),
            Answer::Text(text) => Self::Text(text.clone()),
            Answer::Ticked(options) => Self::List(options.clone()),
        }
    }
}

/// Why a stage is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skip {
    /// The `when` of its step is false.
    When,
    /// The play time of its step is used up.
    TimeUp,
    /// The days of its visit have passed.
    Missed,
}

/// What a session knows so far. It is made from the plan and the session's records alone, so a live
/// session, a resumed one and the check of a log all know the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    /// By the names that a study file uses, such as `answers.age`.
    values: BTreeMap<String, Fact>,
    pub(crate) visits: crate::log::Attendance,
    /// When each stage first came up, on the session's clock.
    pub(crate) entered_us: BTreeMap<usize, u64>,
    /// Whether each attention check was passed, by stage and question.
    pub(crate) checks: BTreeMap<(usize, String), bool>,
    pub(crate) sheets: crate::log::AnswerSheets,
    /// The last event of each stage that plays a sound or a video, and the position at it.
    pub(crate) media: BTreeMap<usize, (super::MediaEvent, u64)>,
    pub(crate) skipped: BTreeMap<usize, Skip>,
    /// By stage.
    pub(crate) timed: BTreeMap<usize, Progress>,
    /// By game, over all its attempts, in the runs that have a play time.
    pub(crate) played: BTreeMap<u32, Duration>,
    /// The stages of the steps whose `when` was false.
    pub(crate) ruled_out: Vec<Range<usize>>,
    /// The number of the game that ended last.
    pub(crate) last_game: Option<u32>,
    /// The expressions that failed, with their stages.
    pub(crate) failures: BTreeSet<(usize, String)>,
}

impl Facts {
    /// What is known before a session's first stage.
    pub fn new(participant: &ParticipantId) -> Self {
        let mut facts = Self::default();
        facts.set("participant", Fact::Text(participant.to_string()));
        facts
    }

    /// The fact called `name`, such as `answers.age`.
    pub fn get(&self, name: &str) -> Option<&Fact> {
        self.values.get(name)
    }

    pub(crate) fn set(&mut self, name: impl Into<String>, fact: Fact) {
        self.values.insert(name.into(), fact);
    }

    /// When `stage` first came up, on the session's clock.
    pub fn entered_us(&self, stage: usize) -> Option<u64> {
        self.entered_us.get(&stage).copied()
    }

    /// The furthest stage that came up.
    pub(crate) fn last_entered(&self) -> Option<usize> {
        self.entered_us.keys().next_back().copied()
    }

    pub(crate) fn is_ruled_out(&self, stage: usize) -> bool {
        self.ruled_out.iter().any(|stages| stages.contains(&stage))
    }

    /// Why `stage` was passed over, if it was.
    pub fn skipped(&self, stage: usize) -> Option<Skip> {
        self.skipped.get(&stage).copied()
    }
}
