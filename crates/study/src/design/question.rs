use std::collections::BTreeSet;

use fourfive_blocks::Rng;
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
    /// The words above its grid, if it is in one. Neighbours with the same words and kind share it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// The questions of a screen that have the same number here change places at random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pool: Option<usize>,
    /// The answer that passes, if it is an attention check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Answer>,
    /// An expression. The question is left out while that is false.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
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
        /// What each rating means; empty if only the ends have words.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        labels: Vec<String>,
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
    /// Any of some options, stored as a list of their texts.
    Checkboxes {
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

impl Questionnaire {
    /// A copy in which each pool's questions have changed places.
    pub(super) fn shuffled(&self, seed: u64) -> Self {
        let (mut form, mut rng) = (self.clone(), Rng::new(seed));
        let pools: BTreeSet<_> = self.questions.iter().filter_map(|it| it.pool).collect();
        for pool in pools {
            let places =
                (0..self.questions.len()).filter(|&at| self.questions[at].pool == Some(pool));
            let places: Vec<_> = places.collect();
            let mut drawn = places.clone();
            rng.shuffle(&mut drawn);
            for (place, from) in places.into_iter().zip(drawn) {
                form.questions[place] = self.questions[from].clone();
            }
        }
        form
    }

    /// The questions' ids from top to bottom, if any of them is shuffled.
    pub(crate) fn drawn_order(&self) -> Option<Vec<String>> {
        let is_shuffled = self.questions.iter().any(|it| it.pool.is_some());
        is_shuffled.then(|| self.questions.iter().map(|it| it.id.clone()).collect())
    }
}

impl Question {
    /// A required question that stands by itself.
    pub fn new(id: &str, text: &str, kind: QuestionKind) -> Self {
        Self {
            id: id.to_owned(),
            text: text.to_owned(),
            required: true,
            kind,
            grid: None,
            pool: None,
            expected: None,
            when: None,
        }
    }

    /// Whether `answer` will do for this question.
    pub fn accepts(&self, answer: &Answer) -> bool {
        match answer {
            Answer::Skipped => !self.required,
            Answer::Ticked(ticked) if ticked.is_empty() && self.required => false,
            _ => self.kind.takes(answer),
        }
    }

    /// Whether `answer` is the expected one, if this is an attention check.
    pub fn passes(&self, answer: &Answer) -> Option<bool> {
        Some(match (&self.kind, self.expected.as_ref()?, answer) {
            (QuestionKind::Text, Answer::Text(expected), Answer::Text(typed)) => {
                typed.trim().to_lowercase() == expected.to_lowercase()
            }
            (_, expected, _) => expected == answer,
        })
    }

    /// Whether a report averages and tests its answers.
    pub const fn is_measure(&self) -> bool {
        self.kind.is_numeric() && self.expected.is_none()
    }
}

impl QuestionKind {
    /// Whether the answer is a number.
    pub const fn is_numeric(&self) -> bool {
        matches!(
            self,
            Self::Likert { .. } | Self::Slider { .. } | Self::Number { .. }
        )
    }

    /// The lowest and the highest answer, if there are both.
    pub fn range(&self) -> Option<(f64, f64)> {
        match *self {
            Self::Likert { points, .. } => Some((1.0, points.into())),
            Self::Slider { min, max, .. } => Some((min.into(), max.into())),
            Self::Number { min, max, .. } => min.zip(max),
            Self::Choice { .. } | Self::Checkboxes { .. } | Self::Text => None,
        }
    }

    /// What there is to choose or to tick.
    pub fn options(&self) -> &[String] {
        match self {
            Self::Choice { options } | Self::Checkboxes { options } => options,
            _ => &[],
        }
    }

    pub(crate) fn takes(&self, answer: &Answer) -> bool {
        let on_scale = |value: f64, min: f64, max: f64, step: f64| {
            (min..=max).contains(&value) && (value - min) % step == 0.0
        };
        match (self, answer) {
            (&Self::Likert { points, .. }, &Answer::Number(value)) => {
                on_scale(value, 1.0, points.into(), 1.0)
            }
            (&Self::Slider { min, max, step, .. }, &Answer::Number(value)) => {
                on_scale(value, min.into(), max.into(), step.into())
            }
            (&Self::Number { min, max, whole }, &Answer::Number(value)) => {
                (min.unwrap_or(-1e15)..=max.unwrap_or(1e15)).contains(&value)
                    && (!whole || value.fract() == 0.0)
            }
            (Self::Choice { options }, Answer::Text(text)) => options.contains(text),
            (Self::Checkboxes { options }, Answer::Ticked(ticked)) => {
                options.iter().filter(|it| ticked.contains(it)).eq(ticked)
            }
            (Self::Text, Answer::Text(text)) => {
                !text.trim().is_empty() && text.chars().count() <= Answer::LONGEST_TEXT
            }
            _ => false,
        }
    }
}
