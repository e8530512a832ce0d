//! `[[scale]]` and `[attention]`

use fourfive_blocks::UnknownName;

use super::{Field, Mistake, TomlTable};
use crate::{Question, Scale, ScaleItem, Scoring, Study};

const MOST_SCALES: usize = 100;
const MOST_ITEMS: usize = 500;

pub(super) fn read(root: &TomlTable<'_>, study: &Study) -> Result<Vec<Scale>, Mistake> {
    let questions = study.questions();
    let tables = root.get("scale");
    let mut scales = Vec::<Scale>::new();
    for table in tables.map_or(Ok(Vec::new()), |field| field.list_up_to(MOST_SCALES))? {
        let table = table.table()?;
        table.allow(&["name", "items", "reversed", "score", "min_items"])?;
        let taken = (scales.iter().map(|scale| scale.name.as_str()))
            .chain(questions.iter().map(|question| question.id.as_str()))
            .chain(
                study
                    .conditions
                    .iter()
                    .flat_map(|it| -> Vec<&str> { it.measures() }),
            );
        let name = table.need("name")?.new_name(taken)?;
        let mut items = items(&table.need("items")?, &questions)?;
        for field in table.get("reversed").iter().flat_map(Field::list) {
            reverse(&field, &mut items, &questions)?;
        }
        let scorings = [("mean", Scoring::Mean), ("sum", Scoring::Sum)];
        let score = table.get("score");
        let count = items.len() as i64;
        scales.push(Scale {
            name,
            items,
            score: score.map_or(Ok(Scoring::Mean), |it| it.one_of("score", &scorings))?,
            min_items: table.whole_or("min_items", (count + 1) / 2, 1..=count)? as usize,
        });
    }
    Ok(scales)
}

fn items(list: &Field<'_>, questions: &[&Question]) -> Result<Vec<ScaleItem>, Mistake> {
    let mut items = Vec::<ScaleItem>::new();
    for field in list.list_up_to(MOST_ITEMS)? {
        let id = field.word()?;
        let asked = || questions.iter().filter(|question| question.id == id);
        let Some(first) = asked().next() else {
            let ids = questions.iter().map(|question| question.id.as_str());
            return Err(field.mistake(UnknownName::new("question", &id, ids)));
        };
        let fault = if items.iter().any(|item| item.id == id) {
            "is listed twice"
        } else if asked().any(|question| !question.kind.is_numeric()) {
            "is not answered with a number; a scale takes likert, grid, slider and number questions"
        } else if asked().any(|question| question.expected.is_some()) {
            "is an attention check, so it measures nothing; take it out of the scale"
        } else if asked().any(|question| question.kind.range() != first.kind.range()) {
            "is asked with different ranges, so its scores could not be compared; give each an id of its own"
        } else {
            items.push(ScaleItem {
                id,
                reversed_from: None,
            });
            continue;
        };
        return Err(field.mistake(format!("the item {id:?} {fault}")));
    }
    if items.is_empty() {
        return Err(list.must_be(r#"a list of questions' ids, like ["fun", "boring"]"#));
    }
    Ok(items)
}

fn reverse(
    field: &Field<'_>,
    items: &mut [ScaleItem],
    questions: &[&Question],
) -> Result<(), Mistake> {
    let id = field.word()?;
    let Some(item) = items.iter_mut().find(|item| item.id == id) else {
        return Err(field.mistake(format!(
            "{id:?} is reversed, but is not among this scale's items; list it there too"
        )));
    };
    let question = questions.iter().find(|question| question.id == id);
    let Some((min, max)) = question.and_then(|question| question.kind.range()) else {
        return Err(field.mistake(format!(
            "{id:?} has no range to be reversed on; give its question a min and a max"
        )));
    };
    item.reversed_from = Some(min + max);
    Ok(())
}

pub(super) fn allowed_failures(
    root: &TomlTable<'_>,
    study: &Study,
) -> Result<Option<u32>, Mistake> {
    let Some(table) = root.table("attention")? else {
        return Ok(None);
    };
    table.allow(&["allowed_failures"])?;
    if !study.has_attention_checks() {
        return Err(table.mistake("no question is an attention check; give one expected = ..."));
    }
    Ok(Some(table.need("allowed_failures")?.whole(0..=1000)? as u32))
}
