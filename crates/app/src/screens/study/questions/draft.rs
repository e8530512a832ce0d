//! An answer while it is being given.

use fourfive_study::{Answer, Question, QuestionKind, Text, Texts};

#[derive(Clone, Default)]
pub(super) struct Draft {
    /// The place on a scale or among the options, from 0.
    pub(super) place: Option<u32>,
    pub(super) typed: String,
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
            QuestionKind::Choice { ref options } => (1, 1, options.len() as u32 - 1),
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
            (QuestionKind::Choice { options }, Some((place, _))) => {
                Answer::Text(options[place as usize].clone())
            }
            (_, Some((place, scale))) => Answer::Number(scale.value(place) as f64),
            _ if typed.is_empty() => Answer::Skipped,
            (&QuestionKind::Number { min, max, whole }, _) => {
                let needed = texts.get(if whole {
                    Text::NumberWhole
                } else {
                    Text::NumberNeeded
                });
                let value = number(typed, whole).ok_or(needed)?;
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
}

/// A number with a decimal point or comma, also in the wide digits of Chinese and Japanese input.
/// A whole number takes neither, so that "1,000" is never read as 1.
pub(super) fn number(typed: &str, whole: bool) -> Option<f64> {
    let plain = |c| match c {
        '0'..='9' | '+' => Some(c),
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10),
        '-' | '−' | '－' => Some('-'),
        '.' | ',' | '．' | '，' | '。' if !whole => Some('.'),
        _ => None,
    };
    let plain: String = typed.trim().chars().map(plain).collect::<Option<_>>()?;
    plain.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (typed, value) in [
            ("7,5", 7.5),
            (" 7.5 ", 7.5),
            ("−3", -3.0),
            ("２５", 25.0),
            (",5", 0.5),
        ] {
            assert_eq!(number(typed, false), Some(value), "{typed}");
        }
        for typed in ["", "-", "1e3", "NaN", "inf", "1.000,5", "7 h"] {
            assert_eq!(number(typed, false), None, "{typed}");
        }
        assert_eq!(number("1,000", true), None);
    }
}
