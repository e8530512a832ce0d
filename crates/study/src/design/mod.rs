//! What a study is: its conditions, its steps and its words.

mod plan;
mod pytris;
mod step;
mod texts;

use fourfive_blocks::{Bindings, DealerSpec, Rules};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::{
    plan::{Plan, PlannedGame, Stage},
    step::{Games, Order, Page, Question, Questionnaire, Step},
    texts::{Text, Texts},
};

/// A study with every setting resolved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// A short name.
    pub name: String,
    /// With a participant's ID, it gives that participant's order and games' seeds.
    #[serde(with = "crate::log::seed")]
    pub seed: u64,
    /// The kinds of game that are played.
    pub conditions: Vec<Condition>,
    /// What a participant goes through.
    pub steps: Vec<Step>,
    /// The words around the steps.
    pub texts: Texts,
}

/// One kind of game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// Its name in the logs. A participant never sees it.
    pub name: String,
    /// The rule set.
    pub rules: Rules,
    /// Who chooses the pieces.
    pub dealer: DealerSpec,
    /// Which key does what.
    pub keys: Bindings,
    /// What is drawn beside the well.
    pub show: Show,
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
}

impl Study {
    /// The SHA-256 of the study as JSON, in hexadecimal. Equal hashes mean equal studies.
    pub fn hash(&self) -> String {
        let json = serde_json::to_vec(self).expect("a study holds only what JSON can");
        Sha256::digest(json)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}
