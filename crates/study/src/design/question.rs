use serde::{Deserialize, Serialize};

use super::Page;
use crate::Answer;

/// Questions on one screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Questionnaire {
    /// The heading and the words above the questions.
    pub page: Page,
    /// The questions.
    pub questions: Vec<Question>,
}

/// One thing that is asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Its name in the log.
    pub id: String,
    /// What is asked.
    pub text: String,
    /// Whether it must be answered.
    pub required: bool,
    /// How it is answered.
    #[serde(flatten)]
    pub kind: QuestionKind,
}

/// The kinds of [`Question`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum QuestionKind {
    /// A rating from 1 to `points`.
    Likert {
        /// The highest rating, 2 to 11.
        points: u8,
        /// What 1 means.
        low: String,
        /// What the highest rating means.
        high: String,
    },
    /// A whole number from `min` to `max` in steps, on a slider that starts with no value.
    Slider {
        /// The left end.
        min: i32,
        /// The right end, a whole number of steps from the left.
        max: i32,
        /// The distance between values.
        step: u32,
        /// What the left end means.
        low: String,
        /// What the right end means.
        high: String,
    },
    /// One of some options, stored as its text.
    Choice {
        /// The options.
        options: Vec<String>,
    },
    /// A typed number.
    Number {
        /// The least that is taken.
        min: Option<f64>,
        /// The most that is taken.
        max: Option<f64>,
        /// Whether only whole numbers are taken.
        whole: bool,
    },
    /// Free text, up to [`Answer::LONGEST_TEXT`] characters.
    Text,
}

impl Question {
    /// Whether `answer` will do for this question.
    pub fn accepts(&self, answer: &Answer) -> bool {
        let on_scale = |value: f64, min: f64, max: f64, step: f64| {
            (min..=max).contains(&value) && (value - min) % step == 0.0
        };
        match (&self.kind, answer) {
            (_, Answer::Skipped) => !self.required,
            (&QuestionKind::Likert { points, .. }, &Answer::Number(value)) => {
                on_scale(value, 1.0, points.into(), 1.0)
            }
            (&QuestionKind::Slider { min, max, step, .. }, &Answer::Number(value)) => {
                on_scale(value, min.into(), max.into(), step.into())
            }
            (&QuestionKind::Number { min, max, whole }, &Answer::Number(value)) => {
                (min.unwrap_or(-1e15)..=max.unwrap_or(1e15)).contains(&value)
                    && (!whole || value.fract() == 0.0)
            }
            (QuestionKind::Choice { options }, Answer::Text(text)) => options.contains(text),
            (QuestionKind::Text, Answer::Text(text)) => {
                !text.trim().is_empty() && text.chars().count() <= Answer::LONGEST_TEXT
            }
            _ => false,
        }
    }
}
