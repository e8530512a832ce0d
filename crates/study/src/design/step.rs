use serde::{Deserialize, Serialize};

/// One part of a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Step {
    /// Something to read.
    Instructions(Page),
    /// A self-paced rest.
    Break(Page),
    /// Questions on one screen.
    Questionnaire(Questionnaire),
    /// A run of games.
    Games(Games),
}

/// A screen that needs no answer. `{game}` is the coming game's number and `{games}` their count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// The heading.
    pub title: String,
    /// Paragraphs, with empty lines between them.
    pub text: String,
    /// Whether the coming game's keys are shown.
    pub show_keys: bool,
}

/// Questions on one screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Questionnaire {
    /// The heading.
    pub title: String,
    /// The questions.
    pub questions: Vec<Question>,
}

/// A rating from 1 to `points`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Its name in the log.
    pub id: String,
    /// What is asked.
    pub text: String,
    /// The highest rating.
    pub points: u8,
    /// What 1 means.
    pub low: String,
    /// What the highest rating means.
    pub high: String,
}

/// A run of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Games {
    /// The names of the conditions that are played.
    pub conditions: Vec<String>,
    /// How often each is played.
    pub repeats: u32,
    /// In what order.
    pub order: Order,
    /// What follows every game.
    pub after_each: Vec<Step>,
    /// What comes next, unless the game was the run's last.
    pub between: Vec<Step>,
}

/// The order of a run of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// As listed, over again for each repeat.
    Fixed,
    /// Drawn without replacement from a bag that holds every repeat of every condition.
    Random,
}
