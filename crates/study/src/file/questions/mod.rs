//! `[[step.question]]`

mod item_file;
mod kind;

use super::{Field, Findings, Mistake, TomlTable, assets::Assets, doubts, expressions, markup};
use crate::{Question, QuestionKind};

const SHARED: [&str; 9] = [
    "type", "id", "text", "required", "expected", "shuffle", "items", "file", "when",
];
const KINDS: [(&str, &[&str]); 7] = [
    ("likert", &["points", "low", "high", "labels"]),
    ("grid", &["points", "low", "high", "labels"]),
    ("slider", &["min", "max", "step", "low", "high"]),
    ("choice", &["options", "other"]),
    ("checkboxes", &["options", "other"]),
    ("number", &["min", "max", "whole"]),
    ("text", &[]),
];
const MOST_QUESTIONS: usize = 200;

/// What sets a question apart from others that are answered in the same way.
struct Item {
    id: String,
    text: String,
    required: Option<bool>,
    expected: Option<Vec<String>>,
}

/// Where an item is written: in the study file, or in a row of the file that a key names.
struct Source<'a>(Field<'a>, Option<usize>);

impl Source<'_> {
    fn mistake(&self, cause: impl ToString) -> Mistake {
        let (name, cause) = (self.0.text().unwrap_or_default(), cause.to_string());
        match self.1 {
            Some(row) => self.0.mistake(format!("{name}, row {row}: {cause}")),
            None => self.0.mistake(cause),
        }
    }
}

pub(super) fn read(
    step: &TomlTable<'_>,
    assets: &mut Assets<'_>,
    findings: &mut Findings,
) -> Result<Vec<Question>, Mistake> {
    let shuffle_all = step.flag_or("shuffle", false)?;
    let (mut questions, mut loose_pool) = (Vec::<Question>::new(), None);
    for table in step.tables("question")? {
        let all = [&SHARED[..], &KINDS.map(|(_, keys)| keys).concat()].concat();
        let (name, keys) = table
            .kind("type", &all)?
            .one_of("question type", &KINDS.map(|kind| (kind.0, kind)))?;
        table.allow(&[&SHARED, keys].concat())?;
        note_doubts(&table, findings)?;
        let items = items(&table, name == "grid", assets, findings)?;
        let kind = kind::read(name, &table)?;
        let is_list = table.get("id").is_none();
        let grid = (name == "grid")
            .then(|| table.text_or("text", ""))
            .transpose()?;
        let (first, has_other) = (questions.len(), table.get("other").is_some());
        // A question may depend on those above it, so nothing is shuffled past it.
        let when = expressions::when(&table)?;
        let depends = when.is_some();
        loose_pool = loose_pool.filter(|_| !depends);
        let pool = match table.flag_or("shuffle", shuffle_all)? {
            true if has_other || depends && !is_list => match table.get("shuffle") {
                Some(field) => {
                    return Err(field.mistake("a question with other or when keeps its place"));
                }
                None => None,
            },
            true if is_list => Some(first),
            true => Some(*loose_pool.get_or_insert(first)),
            false => None,
        };
        for (source, item) in items {
            let unfit = || {
                let expected = table.get("expected").map(|field| Source(field, None));
                let place = expected.as_ref().unwrap_or(&source);
                place.mistake(
                    "expected must be an answer that this question can get, or be left out",
                )
            };
            let expected = item
                .expected
                .map(|it| kind::answer(&kind, &it).ok_or_else(unfit));
            let question = Question {
                id: item.id,
                text: item.text,
                required: item.required.map_or(table.flag_or("required", true), Ok)?,
                kind: kind.clone(),
                grid: grid.clone(),
                pool,
                expected: expected.transpose()?,
                when: when.clone(),
            };
            let other = has_other.then(|| other_of(&question)).transpose();
            let other = other.map_err(|cause| source.mistake(cause))?;
            for question in [question].into_iter().chain(other) {
                check_id(&question.id, &questions).map_err(|cause| source.mistake(cause))?;
                questions.push(question);
                if questions.len() > MOST_QUESTIONS {
                    return Err(miscounted(step));
                }
            }
        }
    }
    match questions.is_empty() {
        true => Err(miscounted(step)),
        false => Ok(questions),
    }
}

fn miscounted(step: &TomlTable<'_>) -> Mistake {
    step.mistake(format!(
        "a questionnaire has 1 to {MOST_QUESTIONS} questions, each a section like [[step.question]]"
    ))
}

fn check_id(id: &str, earlier: &[Question]) -> Result<(), String> {
    if !(1..=64).contains(&id.chars().count()) || id.contains(char::is_control) {
        Err("id must be one line of 1 to 64 characters".into())
    } else if (earlier.iter()).any(|other| other.id.to_lowercase() == id.to_lowercase()) {
        Err(format!("the id {id:?} is already used; choose another"))
    } else {
        Ok(())
    }
}

/// The question that asks what the last option of `question` stands for, once that is chosen.
fn other_of(question: &Question) -> Result<Question, &'static str> {
    // An expression's texts have no escapes.
    let quoted = |text: &str| {
        let quote = ['"', '\''].into_iter().find(|it| !text.contains(*it));
        let quote =
            quote.ok_or("with other, the id and that option can have only one kind of quote");
        quote.map(|quote| format!("{quote}{text}{quote}"))
    };
    let option = question.kind.options().last().cloned().unwrap_or_default();
    let sign = match question.kind {
        QuestionKind::Checkboxes { .. } => "in",
        _ => "==",
    };
    let (chosen, id) = (quoted(&option)?, quoted(&question.id)?);
    Ok(Question {
        when: Some(format!("{chosen} {sign} answers[{id}]")),
        ..Question::new(
            &format!("{}_other", question.id),
            &option,
            QuestionKind::Text,
        )
    })
}

fn note_doubts(table: &TomlTable<'_>, findings: &mut Findings) -> Result<(), Mistake> {
    let labels = ["text", "low", "high", "labels", "options", "other"];
    findings.refusals.extend(markup::labels(table, &labels));
    table.text_or("text", "")?;
    let options = table.get("options").map(|field| field.list());
    let options = options.iter().flatten();
    (findings.warnings).extend(options.filter_map(doubts::missing_lookalike));
    Ok(())
}

/// The one item that `table` is, or those of its list or file.
fn items<'a>(
    table: &TomlTable<'a>,
    is_grid: bool,
    assets: &mut Assets<'_>,
    findings: &mut Findings,
) -> Result<Vec<(Source<'a>, Item)>, Mistake> {
    let list = match (table.get("items"), table.get("file")) {
        (Some(_), Some(file)) => {
            return Err(file.mistake("a question has either items or file; remove one"));
        }
        (Some(list), None) | (None, Some(list)) => list,
        (None, None) if is_grid => {
            return Err(table.mistake(
                r#"a grid needs items = [{ id = "fun", text = "It was fun." }], or file = "items.csv""#,
            ));
        }
        (None, None) => return Ok(vec![item(table)?]),
    };
    let own = table.get("id").or(table.get("expected"));
    if let Some(field) = own.or(table.get("text").filter(|_| !is_grid)) {
        let key = field.key();
        return Err(field.mistake(format!("each item has its own {key}; remove this line")));
    }
    if list.key() == "file" {
        return from_file(list, assets, findings);
    }
    let mut items = Vec::new();
    for field in list.list_up_to(MOST_QUESTIONS)? {
        let what =
            r#"a list like [{ id = "fun", text = "It was fun." }]; a CSV file is named by file"#;
        let table = field.table().map_err(|_| field.must_be(what))?;
        table.allow(&["id", "text", "required", "expected"])?;
        note_doubts(&table, findings)?;
        items.push(item(&table)?);
    }
    match items.is_empty() {
        true => Err(list.mistake("items is empty; add one")),
        false => Ok(items),
    }
}

fn item<'a>(table: &TomlTable<'a>) -> Result<(Source<'a>, Item), Mistake> {
    let (text, id) = (table.need("text")?, table.need("id")?);
    let word = |field: &Field<'_>| {
        let number = field.number().map(|number| number.to_string());
        number.or_else(|_| field.word())
    };
    let words = |field: Field<'_>| field.list().iter().map(word).collect::<Result<Vec<_>, _>>();
    let item = Item {
        id: id.word()?,
        text: text.text()?.trim().to_owned(),
        required: table.get("required").map(|it| it.flag()).transpose()?,
        expected: table.get("expected").map(words).transpose()?,
    };
    Ok((Source(id, None), item))
}

fn from_file<'a>(
    field: Field<'a>,
    assets: &mut Assets<'_>,
    findings: &mut Findings,
) -> Result<Vec<(Source<'a>, Item)>, Mistake> {
    let (name, source) = (field.text()?, |row| Source(field, Some(row)));
    let lower = name.to_lowercase();
    if [".xlsx", ".xls", ".ods", ".numbers"]
        .iter()
        .any(|end| lower.ends_with(end))
    {
        return Err(field.mistake(format!(
            "{name:?} is a workbook; save its sheet as CSV UTF-8"
        )));
    }
    let file = item_file::read(&assets.text(&field)?);
    let file = file.map_err(|(row, cause)| source(row).mistake(cause))?;
    if !file.unread.is_empty() {
        findings.warnings.push(field.mistake(format!(
            "of {name}, only the columns id, text, required and expected are read, and not {}",
            file.unread.join(", ")
        )));
    }
    for (row, item) in &file.items {
        let refusal = markup::label("text", &item.text);
        (findings.refusals).extend(refusal.map(|cause| source(*row).mistake(cause)));
    }
    let items = file.items.into_iter();
    Ok(items.map(|(row, item)| (source(row), item)).collect())
}
