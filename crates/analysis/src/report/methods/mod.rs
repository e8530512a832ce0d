//! A methods paragraph, from the study's settings and from what happened.

mod allocation;
mod devices;
mod procedure;
mod settings;

use std::collections::BTreeSet;

use fourfive_study::{Condition, StepKind, Study};

use super::sample::Sample;
use crate::{
    cohort::{Exclusion, Role, notes::sessions_left_out},
    task::TASKS,
    words::{counted, listed, listed_briefly},
};

const VERIFIED: &str = "Every game was verified by replaying its log. Practice, interrupted, \
    withdrawn and damaged games were left out, with the answers about them.";
const AVERAGED: &str = "Each measure was averaged per game and then per participant and \
    condition; means and 95% confidence intervals (Student's t, or Wilson's for a share that was \
    all or nothing for everyone) are over participants. Figures of conditions that the same people \
    played show Cousineau-Morey intervals where the data allow.";

/// `tests` is what the results say of their own methods.
pub(super) fn paragraph(sample: &Sample, tests: String) -> String {
    let mut sentences = vec![who(sample), attrition(sample)];
    sentences.extend(pooling(sample));
    if let Some(study) = sample.studies().next() {
        let conditions = played_conditions(sample, study);
        sentences.extend(factors(study));
        sentences.extend(allocation::sentences(sample, study));
        sentences.push(procedure::sentence(study));
        sentences.extend(super::visits::methods(sample));
        sentences.extend(settings::sentences(&conditions));
        sentences.extend(super::scales::sentences(sample, study));
        sentences.extend(music(sample, study));
        sentences.extend(super::probes::methods(sample));
        sentences.extend(devices::sentences(sample, study));
        sentences.extend(study.describe_presentation());
        let own = study.methods.trim().to_owned();
        sentences.push(
            TASKS
                .iter()
                .fold(own, |own, task| task.credit(&conditions, own)),
        );
    } else {
        sentences.push("The games belong to no study, so its settings are unknown.".into());
    }
    let games = sample.people.iter().flat_map(|person| &person.games);
    sentences.extend(super::game::opponents(games).methods());
    sentences.push(VERIFIED.into());
    let mut games = sample.people.iter().flat_map(|person| &person.games);
    if games.any(|game| game.exclusion == Some(Exclusion::Cut)) {
        sentences.push("So were games that were cut short when the play time was up.".into());
    }
    let definitions = sample
        .played()
        .flat_map(|(task, results)| task.definitions(&results));
    sentences.extend(definitions.map(str::to_owned));
    sentences.extend([AVERAGED.into(), tests]);
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}

fn who(sample: &Sample) -> String {
    let players = sample.people.iter().map(|p| &*p.member.session.player);
    let players = Vec::from_iter(players.collect::<BTreeSet<_>>());
    let player = match sample.role() {
        Role::Bot => format!(" ({}, whose answers are random)", listed(&players)),
        _ => String::new(),
    };
    let played = sample.played().map(|(task, results)| {
        let games = counted(results.games().count(), "game");
        format!("{games} of {}", task.names().introduction)
    });
    let played: Vec<_> = played.collect();
    format!(
        "We analysed {} from {}{player} in fourfive \
         (study “{}”, hash {}).",
        if played.is_empty() {
            "no games".to_owned()
        } else {
            listed(&played)
        },
        counted(sample.people.len(), sample.role().noun()),
        sample.cohort.study_name(),
        sample.short_hashes(),
    )
}

fn factors(study: &Study) -> Option<String> {
    let factors = Vec::from_iter(study.factors.iter().map(|factor| factor.describe()));
    let verb = match factors.len() {
        0 => return None,
        1 => "had the factor",
        _ => "crossed the factors",
    };
    Some(format!("The design {verb} {}.", listed(&factors)))
}

fn attrition(sample: &Sample) -> String {
    let started = sample.started().count();
    let finished = sample.started().filter(|m| m.session.finished()).count();
    let left_out = match sessions_left_out(sample.started()).as_str() {
        "" => "nobody was left out".to_owned(),
        reasons => format!("we left out {} ({reasons})", started - sample.people.len()),
    };
    format!("Of {started} who started, {finished} finished; {left_out}.")
}

fn pooling(sample: &Sample) -> Option<String> {
    let pairs = sample.versions.windows(2);
    let changes: Vec<_> = pairs.flat_map(|two| two[0].differences(two[1])).collect();
    (!changes.is_empty()).then(|| {
        format!(
            "The study was edited while it ran, and its {} versions were pooled. The first is \
             described here; the changes were: {}.",
            sample.versions.len(),
            listed_briefly(&changes)
        )
    })
}

/// Those that are compared, and then those that are only practised.
fn played_conditions<'a>(sample: &Sample<'a>, study: &'a Study) -> Vec<&'a Condition> {
    let cells = sample.cells.iter();
    let mut conditions: Vec<_> = cells.filter_map(|cell| sample.condition(cell)).collect();
    for condition in &study.conditions {
        let is_played = study.steps.iter().any(|step| {
            matches!(&step.kind, StepKind::Games(games) if games.conditions.contains(&condition.name))
                && step.is_for(condition.group.as_ref())
        });
        if is_played && !conditions.contains(&condition) {
            conditions.push(condition);
        }
    }
    conditions
}

fn music(sample: &Sample, study: &Study) -> Option<String> {
    let planned = sample.games().filter(|g| g.music || g.music_missed).count();
    let heard = sample.games().filter(|game| game.music).count();
    let games = sample.people.iter().flat_map(|person| &person.games);
    let silent = games.filter(|game| game.exclusion == Some(Exclusion::NoMusic));
    let silent = silent.count();
    let sentences = [
        (
            study.ask_music,
            "Participants could go without the music.".to_owned(),
        ),
        (
            planned > 0,
            format!(
                "Music played in {heard} of the {} analysed whose condition has music.",
                counted(planned, "game")
            ),
        ),
        (
            silent > 0,
            format!(
                "We left out {} in which the condition's music did not play throughout.",
                counted(silent, "game")
            ),
        ),
    ];
    let true_ones = sentences.into_iter().filter(|(holds, _)| *holds);
    let true_ones: Vec<_> = true_ones.map(|(_, text)| text).collect();
    (planned + silent > 0).then(|| true_ones.join(" "))
}
