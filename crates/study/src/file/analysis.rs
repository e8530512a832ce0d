//! `[analysis]`

use std::collections::BTreeSet;

use fourfive_blocks::UnknownName;

use super::{Field, Mistake, TomlTable};
use crate::{Analysis, Contrast, Reaction, ScaleItem, Step, StepKind, Study};

const MOST_CONTRASTS: usize = 50;

pub(super) fn read(root: &TomlTable<'_>, study: &Study) -> Result<Option<Analysis>, Mistake> {
    let Some(table) = root.table("analysis")? else {
        return Ok(None);
    };
    table.allow(&["primary", "contrast"])?;
    let measures = measures(study);
    let primary = known(&table.need("primary")?, "measure", &measures)?;
    let items = table.get("contrast");
    let items = items.map_or(Ok(Vec::new()), |field| field.list_up_to(MOST_CONTRASTS))?;
    let mut contrasts = Vec::<Contrast>::new();
    for item in items {
        let table = item.table()?;
        table.allow(&["name", "measure", "factor", "weights"])?;
        let factors = study.factors.iter().map(|factor| factor.name.as_str());
        let factors = ["condition", "group"].into_iter().chain(factors);
        let factors = Vec::from_iter(factors.map(|name| (name, name)));
        let factor = table.get("factor");
        let factor = factor.map_or(Ok("condition"), |field| field.one_of("factor", &factors))?;
        let compared = study.compared_conditions().into_iter();
        let (kind, levels) = match study.factors.iter().find(|it| it.name == factor) {
            Some(own) => (
                "level",
                own.levels.iter().map(|it| it.name.clone()).collect(),
            ),
            None if factor == "group" => ("group", study.groups.iter().cloned().collect()),
            None => ("condition", compared.map(|it| it.name.clone()).collect()),
        };
        contrasts.push(Contrast {
            name: (table.need("name")?).new_name(contrasts.iter().map(|c| c.name.as_str()))?,
            measure: match table.get("measure") {
                Some(field) => known(&field, "measure", &measures)?,
                None => primary.clone(),
            },
            factor: factor.to_owned(),
            weights: weights(&table.need("weights")?, kind, &levels)?,
        });
    }
    Ok(Some(Analysis { primary, contrasts }))
}

fn known(field: &Field<'_>, kind: &'static str, all: &BTreeSet<String>) -> Result<String, Mistake> {
    let name = field.word()?;
    if all.contains(&name) {
        return Ok(name);
    }
    Err(field.mistake(UnknownName::new(
        kind,
        &name,
        all.iter().map(String::as_str),
    )))
}

fn weights(
    field: &Field<'_>,
    factor: &'static str,
    levels: &BTreeSet<String>,
) -> Result<Vec<(String, i32)>, Mistake> {
    if levels.len() < 2 {
        return Err(field.mistake(format!("the study has no two {factor}s to compare")));
    }
    let mut weights = Vec::new();
    for weight in field.table()?.fields() {
        let level = weight.key();
        if !levels.contains(level) {
            let levels = levels.iter().map(String::as_str);
            return Err(weight.mistake(UnknownName::new(factor, level, levels)));
        }
        weights.push((level.to_owned(), weight.whole(-1000..=1000)? as i32));
    }
    weights.retain(|(_, weight)| *weight != 0);
    if weights.is_empty() || weights.iter().map(|(_, weight)| weight).sum::<i32>() != 0 {
        return Err(field.must_be("whole numbers that sum to 0, like { a = 2, b = -1, c = -1 }"));
    }
    Ok(weights)
}

/// The names that a report of this study gives to what it can test.
fn measures(study: &Study) -> BTreeSet<String> {
    let conditions = study.compared_conditions().into_iter();
    let of_games: BTreeSet<_> = conditions.flat_map(|c| c.measures()).collect();
    let mut ids = Vec::new();
    numeric_questions(&study.steps, &mut ids);
    for scale in &study.scales {
        let times = |item: &ScaleItem| ids.iter().filter(|id| **id == item.id).count();
        let times = scale.items.iter().map(times).max().unwrap_or(0);
        ids.extend(std::iter::repeat_n(scale.name.as_str(), times));
    }
    let (mut names, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for id in ids {
        let prefix = if of_games.contains(id) { "answer_" } else { "" };
        let suffix = if seen.insert(id) { "" } else { "_change" };
        names.insert(format!("{prefix}{id}{suffix}"));
    }
    for task in study.timed_steps().filter_map(|it| it.content.reaction()) {
        names.extend(Reaction::MEASURES.map(|ending| format!("{}_{ending}", task.id)));
    }
    names.extend(of_games.into_iter().map(str::to_owned));
    super::visits::add_measures(study, &mut names);
    names
}

fn numeric_questions<'a>(steps: &'a [Step], ids: &mut Vec<&'a str>) {
    for step in steps {
        match &step.kind {
            StepKind::Questionnaire(form) => {
                let numeric = form
                    .questions
                    .iter()
                    .filter(|question| question.is_measure());
                ids.extend(numeric.map(|question| question.id.as_str()));
            }
            StepKind::Games(games) if !games.practice => {
                for steps in [&games.before_each, &games.after_each, &games.between] {
                    numeric_questions(steps, ids);
                }
            }
            _ => {}
        }
    }
}
