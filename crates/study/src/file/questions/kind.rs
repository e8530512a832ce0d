//! How a question is answered.

use super::{Field, Mistake, TomlTable};
use crate::{Answer, QuestionKind};

pub(super) fn read(kind: &str, table: &TomlTable<'_>) -> Result<QuestionKind, Mistake> {
    let (low, high) = (table.text_or("low", "")?, table.text_or("high", "")?);
    Ok(match kind {
        "likert" | "grid" => likert(table, low, high)?,
        "slider" => {
            let min = table.whole_or("min", 0, -1_000_000..=1_000_000)?;
            let max = table.whole_or("max", 100, -1_000_000..=1_000_000)?;
            let step = table.whole_or("step", 1, 1..=1_000_000)?;
            if max <= min || (max - min) % step != 0 {
                return Err(
                    table.mistake("a slider's max must be a whole number of steps above its min")
                );
            }
            QuestionKind::Slider {
                min: min as i32,
                max: max as i32,
                step: step as u32,
                low,
                high,
            }
        }
        "choice" => QuestionKind::Choice {
            options: options(table)?,
        },
        "checkboxes" => QuestionKind::Checkboxes {
            options: options(table)?,
        },
        "number" => {
            let bound = |key| table.get(key).map(|field| field.number()).transpose();
            let (min, max, whole) = (bound("min")?, bound("max")?, table.flag_or("whole", false)?);
            let least = if whole { min.map(f64::ceil) } else { min };
            if least.unwrap_or(-1e15) > max.unwrap_or(1e15) {
                return Err(table.mistake("no number lies between this question's min and max"));
            }
            QuestionKind::Number { min, max, whole }
        }
        _ => QuestionKind::Text,
    })
}

fn likert(table: &TomlTable<'_>, low: String, high: String) -> Result<QuestionKind, Mistake> {
    let Some(field) = table.get("labels") else {
        return Ok(QuestionKind::Likert {
            points: table.whole_or("points", 7, 2..=11)? as u8,
            low,
            high,
            labels: Vec::new(),
        });
    };
    let labels = field
        .list()
        .iter()
        .map(Field::word)
        .collect::<Result<Vec<_>, _>>()?;
    let count = labels.len();
    if !(2..=11).contains(&count) {
        return Err(field.must_be(r#"a list of 2 to 11, like ["Never", "Sometimes", "Often"]"#));
    }
    let points = table.whole_or("points", count as i64, 2..=11)?;
    if points != count as i64 {
        return Err(field.mistake(format!(
            "there are {count} labels for {points} points; write \"\" for a point without words"
        )));
    }
    if let Some(end) = table.get("low").or(table.get("high")) {
        return Err(end.mistake(format!(
            "labels names the ends already; remove {}",
            end.key()
        )));
    }
    Ok(QuestionKind::Likert {
        points: count as u8,
        low: labels[0].clone(),
        high: labels[count - 1].clone(),
        labels,
    })
}

/// With the `other` as the last.
fn options(table: &TomlTable<'_>) -> Result<Vec<String>, Mistake> {
    let field = table.need("options")?;
    let mut items = field.list();
    items.extend(table.get("other"));
    if !(2..=100).contains(&items.len()) {
        return Err(field.must_be(r#"a list of 2 to 100, like ["Yes", "No"]"#));
    }
    let mut options = Vec::new();
    for item in items {
        let option = item.word()?;
        if option.is_empty() || options.contains(&option) {
            return Err(item.mistake("each option needs a text of its own"));
        }
        options.push(option);
    }
    Ok(options)
}

/// The answer that `words` stand for, if a question of this kind can get it.
pub(super) fn answer(kind: &QuestionKind, words: &[String]) -> Option<Answer> {
    let answer = match (kind, words) {
        (QuestionKind::Checkboxes { options }, _) => {
            let ticked = options.iter().filter(|option| words.contains(option));
            let ticked: Vec<_> = ticked.cloned().collect();
            (ticked.len() == words.len()).then_some(Answer::Ticked(ticked))?
        }
        (QuestionKind::Likert { labels, .. }, [word])
            if labels.contains(word) && word.parse::<f64>().is_err() =>
        {
            Answer::Number((labels.iter().position(|label| label == word)? + 1) as f64)
        }
        (_, [word]) if kind.is_numeric() => Answer::Number(word.parse().ok()?),
        (_, [word]) => Answer::Text(word.clone()),
        _ => return None,
    };
    kind.takes(&answer).then_some(answer)
}
