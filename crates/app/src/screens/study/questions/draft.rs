//! An answer while it is being given.

use std::collections::BTreeSet;

use fourfive_study::{Answer, Question, QuestionKind, Text, Texts};
use serde::{Deserialize, Serialize};

use super::number::{self, Reading};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    /// The place on a scale or among the options, from 0. Among check-boxes, that of the keyboard.
    pub(super) place: Option<u32>,
    pub(super) typed: String,
    /// The places of the check-boxes that are ticked.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) ticked: BTreeSet<u32>,
}

/// The values that the places of a scale stand for. Options count from 1.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    first: i64,
    step: i64,
    /// The highest place.
    pub(super) last: u32,
}

impl Scale {
    /// `None` if the answer is typed.
    pub(super) fn of(kind: &QuestionKind) -> Option<Self> {
        let (first, step, last) = match *kind {
            QuestionKind::Likert { points, .. } => (1, 1, u32::from(points) - 1),
            QuestionKind::Slider { min, max, step, .. } => (min, step, max.abs_diff(min) / step),
            QuestionKind::Choice { ref options } | QuestionKind::Checkboxes { ref options } => {
                (1, 1, options.len() as u32 - 1)
            }
            QuestionKind::Number { .. } | QuestionKind::Text => return None,
        };
        Some(Self {
            first: first.into(),
            step: step.into(),
            last,
        })
    }

    pub(super) fn value(self, place: u32) -> i64 {
        self.first + self.step * i64::from(place)
    }

    /// The nearest place, if `value` is between the ends.
    pub(super) fn place(self, value: i64) -> Option<u32> {
        let within = (self.first..=self.value(self.last)).contains(&value);
        within.then(|| ((value - self.first + self.step / 2) / self.step) as u32)
    }
}

impl Draft {
    /// The answer, or what to tell the participant about it.
    pub(super) fn answer(&self, question: &Question, texts: &Texts) -> Result<Answer, String> {
        let typed = self.typed.trim();
        let answer = match (&question.kind, self.place.zip(Scale::of(&question.kind))) {
            (QuestionKind::Checkboxes { options }, _) => {
                let ticked = self
                    .ticked
                    .iter()
                    .filter_map(|&at| options.get(at as usize));
                Answer::Ticked(ticked.cloned().collect())
            }
            (QuestionKind::Choice { options }, Some((place, _))) => {
                Answer::Text(options[place as usize].clone())
            }
            (_, Some((place, scale))) => Answer::Number(scale.value(place) as f64),
            _ if typed.is_empty() => Answer::Skipped,
            (&QuestionKind::Number { min, max, whole }, _) => {
                let value = self.number(whole, texts)?;
                if let Some(min) = min.filter(|&min| value < min) {
                    return Err(texts
                        .get(Text::NumberTooLow)
                        .replace("{min}", &min.to_string()));
                }
                if let Some(max) = max.filter(|&max| value > max) {
                    return Err(texts
                        .get(Text::NumberTooHigh)
                        .replace("{max}", &max.to_string()));
                }
                Answer::Number(value)
            }
            _ => Answer::Text(typed.to_owned()),
        };
        match answer {
            answer if question.accepts(&answer) => Ok(answer),
            Answer::Number(_) => Err(texts.get(Text::NumberNeeded).into()),
            _ => Err(texts.get(Text::AnswerMissing).into()),
        }
    }

    pub(super) fn toggle(&mut self, place: u32) {
        self.place = Some(place);
        if !self.ticked.remove(&place) {
            self.ticked.insert(place);
        }
    }

    /// The number that was typed. One that might be either of two is asked for again.
    pub(super) fn number(&self, whole: bool, texts: &Texts) -> Result<f64, String> {
        match (number::read(&self.typed), whole) {
            (Some(Reading::Whole(value)), _) | (Some(Reading::Fraction(value)), false) => Ok(value),
            (Some(Reading::Ambiguous { whole, fraction }), false) => Err(texts
                .get(Text::NumberAmbiguous)
                .replace("{whole}", &whole)
                .replace("{fraction}", &fraction)),
            (None, false) => Err(texts.get(Text::NumberNeeded).into()),
            (_, true) => Err(texts.get(Text::NumberWhole).into()),
        }
    }

    /// Whether it could have been given to `question`.
    pub(super) fn suits(&self, question: &Question) -> bool {
        match Scale::of(&question.kind) {
            Some(scale) => self.typed.is_empty() && self.place <= Some(scale.last),
            None => self.place.is_none(),
        }
    }
}
