//! `[[step.question]]`

use super::{Field, Findings, Mistake, TomlTable, doubts, markup};
use crate::{Question, QuestionKind};

const SHARED: [&str; 4] = ["type", "id", "text", "required"];
const KINDS: [(&str, &[&str]); 5] = [
    ("likert", &["points", "low", "high"]),
    ("slider", &["min", "max", "step", "low", "high"]),
    ("choice", &["options"]),
    ("number", &["min", "max", "whole"]),
    ("text", &[]),
];
const MOST_QUESTIONS: usize = 200;

pub(super) fn read(
    step: &TomlTable<'_>,
    findings: &mut Findings,
) -> Result<Vec<Question>, Mistake> {
    let tables = step.tables("question")?;
    if !(1..=MOST_QUESTIONS).contains(&tables.len()) {
        return Err(step.mistake(format!(
            "a questionnaire has 1 to {MOST_QUESTIONS} questions, each a section like [[step.question]]"
        )));
    }
    let mut questions: Vec<Question> = Vec::new();
    for table in tables {
        let all = [&SHARED[..], &KINDS.map(|(_, keys)| keys).concat()].concat();
        let (kind, keys) = table
            .kind("type", &all)?
            .one_of("question type", &KINDS.map(|kind| (kind.0, kind)))?;
        table.allow(&[&SHARED, keys].concat())?;
        let text = table.need("text")?;
        let labels = ["text", "low", "high", "options"];
        findings.refusals.extend(markup::labels(&table, &labels));
        findings
            .warnings
            .extend(doubts::placeholder(&text, text.text()?));
        findings.warnings.extend(
            table
                .get("options")
                .iter()
                .flat_map(Field::list)
                .filter_map(|option| doubts::missing_lookalike(&option)),
        );
        questions.push(Question {
            id: table
                .need("id")?
                .new_name(questions.iter().map(|question| question.id.as_str()))?,
            text: text.text()?.trim().to_owned(),
            required: table.flag_or("required", true)?,
            kind: read_kind(kind, &table)?,
        });
    }
    Ok(questions)
}

fn read_kind(kind: &str, table: &TomlTable<'_>) -> Result<QuestionKind, Mistake> {
    let (low, high) = (table.text_or("low", "")?, table.text_or("high", "")?);
    Ok(match kind {
        "likert" => QuestionKind::Likert {
            points: table.whole_or("points", 7, 2..=11)? as u8,
            low,
            high,
        },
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
        "choice" => {
            let field = table.need("options")?;
            let items = field.list();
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
            QuestionKind::Choice { options }
        }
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
