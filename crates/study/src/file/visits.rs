//! `[[step]]` with `type = "visit"`

use std::collections::BTreeSet;

use super::{Mistake, TomlTable};
use crate::{Page, ParticipantId, Step, StepKind, Study, Visit};

pub(super) const KEYS: &[&str] = &["name", "day", "last_day", "repeats", "every_days"];
const MOST_VISITS: u32 = 400;
const LAST_DAY: i64 = 3650;
/// The name of the first visit, unless a step gives it one.
const FIRST: &str = "first";

/// Adds the visit that `table` begins to the `steps` before it. Returns how often it takes place.
pub(super) fn add(
    table: &TomlTable<'_>,
    page: Page,
    steps: &mut Vec<Step>,
) -> Result<u32, Mistake> {
    let field = table.need("name")?;
    let name = field.word()?;
    if name.parse::<ParticipantId>().is_err() {
        return Err(field.must_be("up to 64 letters A to Z, digits, '-' and '_'"));
    }
    let Some(last) = steps.last() else {
        let is_extra = |key: &str| !["type", "name"].contains(&key);
        if let Some(extra) = table.fields().find(|field| is_extra(field.key())) {
            return Err(extra.mistake(format!(
                "the first visit is on day 0 and begins with the next step, so it takes only a \
                 name; remove {}, or put the first visit's steps above this one",
                extra.key()
            )));
        }
        steps.push(step(first(name)));
        return Ok(1);
    };
    if let Some(empty) = last.visit() {
        return Err(table.mistake(is_empty(empty)));
    }
    if steps[0].visit().is_none() {
        steps.insert(0, step(first(FIRST.to_owned())));
    }
    let day = table.need("day")?.whole(1..=LAST_DAY)?;
    let last_day = table.whole_or("last_day", day, day..=LAST_DAY)?;
    let length = last_day - day + 1;
    let visit = Visit {
        name,
        day: day as u32,
        last_day: last_day as u32,
        repeats: table.whole_or("repeats", 1, 1..=MOST_VISITS.into())? as u32,
        every_days: table.whole_or("every_days", length, length..=LAST_DAY)? as u32,
        page,
    };
    if let Some(field) = table.get("every_days").filter(|_| visit.repeats == 1) {
        return Err(field.mistake("every_days is the spacing of repeats; add a line repeats = ..."));
    }
    let earlier: Vec<_> = steps.iter().filter_map(Step::visit).collect();
    follow(table, &visit, &earlier)?;
    let repeats = visit.repeats;
    steps.push(step(visit));
    Ok(repeats)
}

/// Refuses a `visit` that cannot come after the `earlier` ones.
fn follow(table: &TomlTable<'_>, visit: &Visit, earlier: &[&Visit]) -> Result<(), Mistake> {
    let names = |visit: &Visit| Vec::from_iter(visit.names().chain([visit.name.clone()]));
    let taken: Vec<_> = earlier.iter().flat_map(|visit| names(visit)).collect();
    let is_taken = |name: &String| taken.iter().any(|other| other.eq_ignore_ascii_case(name));
    if let Some(name) = names(visit).into_iter().find(is_taken) {
        let cause = format!("there is a visit {name:?} already; choose another name");
        return Err(table.need("name")?.mistake(cause));
    }
    if earlier.iter().map(|visit| visit.repeats).sum::<u32>() + visit.repeats > MOST_VISITS {
        return Err(table.mistake(format!("a study has at most {MOST_VISITS} visits")));
    }
    for before in earlier.iter().rev() {
        let end = *before.days(before.repeats - 1).end();
        if i64::from(visit.day) <= end {
            return Err(table.need("day")?.must_be(&format!(
                "{} or later, because the visit {:?} can be until day {end}",
                end + 1,
                before.name
            )));
        }
    }
    Ok(())
}

/// Refuses a study whose last visit, which `table` begins, is empty or the only one.
pub(super) fn finish(table: &TomlTable<'_>, steps: &[Step]) -> Result<(), Mistake> {
    if let Some(empty) = steps.last().and_then(Step::visit) {
        return Err(table.mistake(is_empty(empty)));
    }
    if steps.iter().filter_map(Step::visit).count() == 1 {
        return Err(table.mistake("the study has only this visit; add another, or remove the step"));
    }
    Ok(())
}

/// Adds to the `names` of a report's measures those that it makes of them over the visits.
pub(super) fn add_measures(study: &Study, names: &mut BTreeSet<String>) {
    let visits: Vec<_> = study.steps.iter().filter_map(Step::visit).collect();
    for name in names.clone().iter().filter(|_| !visits.is_empty()) {
        match name.strip_suffix("_change") {
            Some(stem) => names.insert(format!("{stem}_visit_change")),
            None => {
                let repeated = visits.iter().filter(|visit| visit.repeats > 1);
                names.extend(repeated.map(|visit| format!("{name}_{}", visit.name)));
                names.insert(format!("{name}_change"))
            }
        };
    }
}

fn is_empty(visit: &Visit) -> String {
    format!(
        "the visit {:?} has nothing to do; put its steps below it",
        visit.name
    )
}

fn first(name: String) -> Visit {
    Visit {
        name,
        day: 0,
        last_day: 0,
        repeats: 1,
        every_days: 1,
        page: Page::default(),
    }
}

fn step(visit: Visit) -> Step {
    Step {
        when: None,
        kind: StepKind::Visit(visit),
        groups: Vec::new(),
    }
}
