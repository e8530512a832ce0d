//! Keeps visits apart: what was measured at several becomes a measure for each, and their change.

use std::collections::BTreeSet;

use fourfive_study::{PlannedVisit, Study, log::VisitState};

use super::sample::Sample;
use crate::{
    figure::{
        DesignCell, Figure, Measure, MeasureKind, Observation, PageTable, Series, mean,
        plot::{self, Axis, Levels},
    },
    words::listed,
};

/// Begins the id of the figure of each measure that is made here.
pub(super) const FIGURE: &str = "visit-";
pub(super) const CAPTION: &str =
    "Each participant's mean, of only the visits that the title names.";
const TOGETHER: &str = " Where several visits have such data, it shows them together.";
/// The most visits that a figure has room for.
const MOST_DRAWN: usize = 24;

fn planned(sample: &Sample) -> Vec<PlannedVisit> {
    sample
        .studies()
        .next()
        .map(Study::visits)
        .unwrap_or_default()
}

/// The visits at which `measure` was taken, in order.
fn visits_of<'a>(measure: &Measure, visits: &'a [PlannedVisit]) -> Vec<&'a PlannedVisit> {
    let all = measure.observations.iter().flatten();
    let seen: BTreeSet<_> = all.map(|one| one.visit).collect();
    visits.iter().filter(|v| seen.contains(&v.index)).collect()
}

/// The name without the `_time_2` of a question that is asked again.
fn stem(measure: &Measure) -> &str {
    let is_number = |(_, time): &(&str, &str)| time.parse::<usize>().is_ok();
    let parts = measure.name.rsplit_once("_time_").filter(is_number);
    parts.map_or(&*measure.name, |(stem, _)| stem)
}

fn own_label(measure: &Measure) -> &str {
    let parts = measure.label.rsplit_once(" (time ");
    parts.map_or(&*measure.label, |(label, _)| label)
}

/// `measure` with other observations, under a `name`, and with `note` after its label.
fn derived(measure: &Measure, name: String, note: &str, people: Vec<Vec<Observation>>) -> Measure {
    let mut cells = Vec::from_iter(measure.series.iter().map(|series| series.cell.clone()));
    cells.retain(|cell| people.iter().flatten().any(|one| one.cell == *cell));
    Measure {
        figure: format!("{FIGURE}{name}"),
        name,
        label: format!("{} ({note})", own_label(measure)),
        unit: measure.unit.clone(),
        kind: measure.kind,
        series: Measure::means(cells, &people),
        observations: people,
    }
}

fn only(measure: &Measure, visits: &[&PlannedVisit]) -> Vec<Vec<Observation>> {
    let is_kept = |one: &&Observation| visits.iter().any(|visit| visit.index == one.visit);
    let own = |all: &Vec<Observation>| all.iter().filter(is_kept).cloned().collect();
    measure.observations.iter().map(own).collect()
}

/// Each measure with all its observations, also those of a question's other askings.
fn joined(measures: &[Measure]) -> Vec<Measure> {
    let is_whole = |one: &&Measure| one.kind != MeasureKind::Change && stem(one) == one.name;
    let join = |whole: &Measure| {
        let mut people = whole.observations.clone();
        let is_part = |part: &&Measure| stem(part) == whole.name && part.name != whole.name;
        for part in measures.iter().filter(is_part) {
            for (all, more) in people.iter_mut().zip(&part.observations) {
                all.extend_from_slice(more);
            }
        }
        Measure {
            label: own_label(whole).to_owned(),
            ..derived(whole, whole.name.clone(), "", people)
        }
    };
    measures.iter().filter(is_whole).map(join).collect()
}

/// Of a measure's visits, the last keeps its name. A repeated visit also has a measure of its mean.
pub(super) fn split(sample: &Sample, pooled: Vec<Measure>) -> Vec<Measure> {
    let visits = planned(sample);
    if visits.is_empty() {
        return pooled;
    }
    let wholes = joined(&pooled);
    let taken: BTreeSet<_> = pooled.iter().map(|one| one.name.clone()).collect();
    let mut measures = Vec::new();
    for mut measure in pooled {
        match &visits_of(&measure, &visits)[..] {
            [] => measures.push(measure),
            [_] if measure.kind == MeasureKind::Change => measures.push(measure),
            [visit] => {
                measure.label = format!("{} ({})", measure.label, visit.name);
                if stem(&measure) != measure.name {
                    measure.name = format!("{}_{}", stem(&measure), visit.name);
                }
                measures.push(measure);
            }
            [earlier @ .., last] => {
                let at = |visit: &PlannedVisit, name| {
                    derived(&measure, name, &visit.name, only(&measure, &[visit]))
                };
                let named = |visit: &&PlannedVisit| format!("{}_{}", measure.name, visit.name);
                measures.extend(earlier.iter().map(|visit| at(visit, named(visit))));
                measures.push(at(last, measure.name.clone()));
                measures.extend(change(&measure, earlier, last, &taken));
            }
        }
    }
    for whole in &wholes {
        let own = visits_of(whole, &visits);
        let is_repeated = |series: &&[&PlannedVisit]| series[0].name != series[0].series;
        for series in own
            .chunk_by(|a, b| a.series == b.series)
            .filter(is_repeated)
        {
            let name = &series[0].series;
            let note = format!("mean over the visits {name}");
            let name = format!("{}_{name}", whole.name);
            measures.push(derived(whole, name, &note, only(whole, series)));
        }
    }
    measures
}

fn mean_at(all: &[Observation], cell: &DesignCell, visit: &PlannedVisit) -> Option<f64> {
    let is_there = |one: &&Observation| one.cell == *cell && one.visit == visit.index;
    mean(all.iter().filter(is_there).map(|one| one.value))
}

/// The `last` visit less the first of the `earlier` ones that has one of its conditions.
fn change(
    measure: &Measure,
    earlier: &[&PlannedVisit],
    last: &PlannedVisit,
    taken: &BTreeSet<String>,
) -> Option<Measure> {
    let since = |first: &PlannedVisit| -> Vec<Vec<Observation>> {
        let own = |all: &Vec<Observation>| {
            let less = |series: &Series| {
                let cell = series.cell.clone();
                Some(Observation {
                    value: mean_at(all, &cell, last)? - mean_at(all, &cell, first)?,
                    cell,
                    position: None,
                    visit: last.index,
                })
            };
            measure.series.iter().filter_map(less).collect()
        };
        measure.observations.iter().map(own).collect()
    };
    let mut changes = earlier.iter().map(|first| (first, since(first)));
    let (first, people) = changes.find(|(_, people)| people.iter().any(|all| !all.is_empty()))?;
    let mut name = format!("{}_change", measure.name);
    if taken.contains(&name) {
        name = format!("{}_visit_change", measure.name);
    }
    let note = format!("{} less {}", last.name, first.name);
    Some(Measure {
        kind: MeasureKind::Change,
        ..derived(measure, name, &note, people)
    })
}

/// Says so of each figure that may show several visits as one: those that are of no single measure.
pub(super) fn mark(sample: &Sample, measures: &[Measure], mut figure: Figure) -> Figure {
    let is_of_one = measures.iter().any(|measure| measure.figure == figure.id);
    if !is_of_one && !planned(sample).is_empty() {
        figure.caption += TOGETHER;
    }
    figure
}

/// The course over the visits of each answer, and of how the games went.
pub(super) fn figures<'a>(sample: &'a Sample<'a>) -> Vec<Figure> {
    let visits = planned(sample);
    if visits.is_empty() {
        return Vec::new();
    }
    let mut wholes = joined(&super::measures::of_all_visits(sample));
    wholes.retain(|measure| measure.kind != MeasureKind::Board);
    wholes.iter().filter_map(|m| course(m, &visits)).collect()
}

fn course(measure: &Measure, visits: &[PlannedVisit]) -> Option<Figure> {
    let mut own = visits_of(measure, visits);
    (own.len() > 1).then_some(())?;
    let mut caption = "At each visit, for those who came to it.".to_owned();
    if own.len() > MOST_DRAWN {
        caption += &format!(" Only the first {MOST_DRAWN} visits are drawn.");
        own.truncate(MOST_DRAWN);
    }
    let over_visits = |series: &Series| {
        let at = |visit: &&PlannedVisit| {
            let people = measure.observations.iter();
            people
                .map(|all| mean_at(all, &series.cell, visit))
                .collect()
        };
        Series::new(series.cell.clone(), own.iter().map(at).collect())
    };
    let series = Series::shares_if(measure.is_share(), measure.series.iter().map(over_visits));
    let names: Vec<_> = own.iter().map(|visit| visit.name.clone()).collect();
    let numbers: Vec<_> = own.iter().map(|v| (v.index + 1).to_string()).collect();
    let legend = numbers
        .iter()
        .zip(&names)
        .map(|(n, name)| format!("{n} is {name}"));
    let axis = Axis::around(&measure.name, &series);
    Some(Figure {
        id: format!("visits-{}", measure.name),
        title: format!("{}, over the visits", measure.label),
        caption: format!(
            "{caption} Visit {}. {}",
            listed(&Vec::from_iter(legend)),
            Series::interval_note(&series)
        ),
        svg: plot::panels(&series, &axis, Levels::Named(&numbers)),
        table: PageTable::of_means(&series, Some(("Visit", &names))),
    })
}

/// Who came, and by what rule their data count.
pub(super) fn methods(sample: &Sample) -> Option<String> {
    let came = |visit: &PlannedVisit| {
        let people = sample.people.iter().map(|p| &p.member.session.visits);
        let ended = people.filter(|own| own.state(visit.index) == Some(VisitState::Ended));
        format!("{} by {}", visit.name, ended.count())
    };
    let counts: Vec<_> = planned(sample).iter().map(came).collect();
    (!counts.is_empty()).then(|| {
        format!(
            "Days were calendar days in the participant's time zone, counted from the end of the \
             first visit. Of the {} analysed, the visits were completed as follows: {}. A missed \
             visit was passed over and excluded nobody; what was finished in an unfinished one \
             counted, and nothing was imputed. Each visit's measures were analysed apart, and a \
             change only for those who had both its visits.",
            sample.people.len(),
            listed(&counts)
        )
    })
}
