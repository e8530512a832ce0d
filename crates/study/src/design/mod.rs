//! What a study is: its conditions, its steps and its words.

mod describe;
mod order;
mod plan;
mod question;
mod step;
mod texts;

use std::{collections::BTreeMap, sync::Arc};

use fourfive_blocks::{Bindings, DealerSpec, Rules};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(crate) use self::plan::hash_seed;
pub use self::{
    order::Order,
    plan::{Plan, PlannedGame, Stage},
    question::{Answer, Question, QuestionKind, Questionnaire},
    step::{Consent, Debrief, Games, Page, Step, StepKind, Wait},
    texts::{Text, Texts},
};
use crate::ParticipantId;

/// A study with every setting resolved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// A short name, safe as a folder name.
    pub name: String,
    /// The researcher's own sentences for a report's methods paragraph.
    pub methods: String,
    /// With a participant's ID, it gives that participant's random orders and games' seeds.
    #[serde(with = "crate::log::seed")]
    pub seed: u64,
    /// Whether the window takes the whole screen.
    pub full_screen: bool,
    /// Whether set-up lets the participant go without the conditions' music.
    pub ask_music: bool,
    /// The file of a font that comes before all others.
    pub font: Option<String>,
    /// The between-participant groups, if there are any.
    pub groups: Vec<String>,
    /// The kinds of game that are played: each once per group that plays it.
    pub conditions: Vec<Condition>,
    /// What a participant goes through.
    pub steps: Vec<Step>,
    /// What the closing screen adds.
    pub debrief: Option<Debrief>,
    /// The words around the steps.
    pub texts: Texts,
    /// The images, font and music, under their names in the study file.
    pub files: BTreeMap<String, Asset>,
    /// Who takes which slot. It is no part of the hash, so it can grow while a study runs.
    #[serde(skip)]
    pub roster: BTreeMap<ParticipantId, u32>,
}

/// A file that a study uses. Logs keep only its hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asset {
    /// The SHA-256 of its content, in hexadecimal.
    pub sha256: String,
    /// Its content; empty in a study that was read back from a log.
    #[serde(skip)]
    pub bytes: Arc<[u8]>,
}

/// One kind of game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// Its name in the logs. A participant never sees it.
    pub name: String,
    /// The group that plays it with these settings, if the study has groups.
    pub group: Option<String>,
    /// The rule set.
    pub rules: Rules,
    /// Who chooses the pieces.
    pub dealer: DealerSpec,
    /// The seed of all its games for everyone, in place of one per participant and game.
    #[serde(with = "crate::log::seed::optional")]
    pub seed: Option<u64>,
    /// Which key does what.
    pub keys: Bindings,
    /// What is drawn beside the well.
    pub show: Show,
    /// What plays during its games.
    pub music: Option<Music>,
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

impl Study {
    /// The SHA-256 of the study as JSON, in hexadecimal. Equal hashes mean equal studies.
    pub fn hash(&self) -> String {
        sha256(&serde_json::to_vec(self).expect("a study holds only what JSON can"))
    }

    /// Whether some question with the id `question` takes `answer`.
    pub(crate) fn accepts(&self, question: &str, answer: &Answer) -> bool {
        self.steps.iter().any(|step| step.accepts(question, answer))
    }

    /// The roster's spelling of `id`, in whatever case that was typed, and its slot.
    pub fn roster_entry(&self, id: &ParticipantId) -> Option<(&ParticipantId, u32)> {
        let entry = self
            .roster
            .iter()
            .find(|(listed, _)| id.clashes_with(listed.as_str()));
        entry.map(|(listed, slot)| (listed, *slot))
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
