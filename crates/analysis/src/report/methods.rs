//! A methods paragraph, from the study's settings.

use fourfive_blocks::{DealerSpec, Rules};
use fourfive_study::{Condition, Games, Order, StepKind, Study};

use super::{
    counted,
    person::{Person, Role},
    sample::Sample,
};

const VERIFIED: &str = "Every game was verified by replaying its log. Practice, interrupted, \
    withdrawn and damaged games were left out, with the answers about them.";
const BLOCKS_MEASURES: &str = "Survival time is the \
    time to the first top-out, or the game's length if there was none. Pile height (the tallest \
    column) and bumpiness (the summed height differences of neighbouring columns) were taken \
    whenever a piece appeared; these definitions are reconstructed, as the part of the Pytris \
    description that was available gives none.";
const GOMOKU_MEASURES: &str = "The computer's search was limited by the number of positions, not \
    by time, so a level was equally strong on every machine. Thinking time runs from the \
    computer's stone, or the game's start, to the participant's, without pauses. A game that was \
    broken off at a time limit counts as not won.";
const AVERAGED: &str = "Each measure was averaged per game and then per participant and \
    condition; means and 95% confidence intervals (Student's t) are over participants.";

pub(super) fn paragraph(sample: &Sample) -> String {
    let mut sentences = vec![who(sample)];
    if let Some(study) = sample.study {
        let conditions: Vec<_> = sample
            .cells
            .iter()
            .filter_map(|cell| sample.condition(cell))
            .collect();
        let (blocks, gomoku): (Vec<_>, Vec<_>) = conditions
            .iter()
            .partition(|condition| condition.blocks().is_some());
        sentences.extend(design(study, &sample.people));
        if blocks.is_empty() || gomoku.is_empty() {
            sentences.extend(settings("conditions", &conditions));
        } else {
            sentences.extend(settings("Blocks conditions", &blocks));
            sentences.extend(settings("Gomoku conditions", &gomoku));
        }
        if conditions.iter().any(|condition| condition.music.is_some()) {
            let heard = sample.games().filter(|game| game.music).count();
            sentences.push(format!(
                "Music played in {heard} of the {} games.",
                sample.games().count()
            ));
        }
        sentences.push(study.methods.trim().to_owned());
        sentences.extend(reconstructed(&conditions));
    } else {
        sentences.push(
            "The study's settings are unknown, because no session.jsonl could be read.".into(),
        );
    }
    sentences.push(VERIFIED.to_owned());
    for (part, measures) in [
        (sample.blocks(), BLOCKS_MEASURES),
        (sample.gomoku(), GOMOKU_MEASURES),
    ] {
        sentences.extend(part.games().next().map(|_| measures.to_owned()));
    }
    sentences.push(AVERAGED.to_owned());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}

fn who(sample: &Sample) -> String {
    let player = match sample.role {
        Role::Bot(name) => format!(" ({name}, whose answers are random)"),
        _ => String::new(),
    };
    let kinds = [
        (sample.blocks(), "Blocks, a Tetris-style game,"),
        (
            sample.gomoku(),
            "Gomoku (five in a row) against a computer,",
        ),
    ];
    let played = kinds.iter().filter_map(|(part, name)| {
        let count = part.games().count();
        (count > 0).then(|| format!("{} of {name}", counted(count, "game")))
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
        counted(sample.people.len(), sample.role.noun()),
        sample.name(),
        sample.short_hash(),
    )
}

fn design(study: &Study, people: &[&Person]) -> Vec<String> {
    let mut sentences = Vec::new();
    if !study.groups.is_empty() {
        let size = |group: &String| {
            let members = people.iter().filter(|person| person.group() == Some(group));
            format!("{group} (n = {})", members.count())
        };
        let groups: Vec<_> = study.groups.iter().map(size).collect();
        sentences.push(format!(
            "Participants were assigned in turn to the groups {}.",
            listed(&groups)
        ));
    }
    let mut opening = "Play began with";
    for step in &study.steps {
        let StepKind::Games(games) = &step.kind else {
            continue;
        };
        let only = match &step.groups[..] {
            [] => String::new(),
            groups => format!(" (only for {})", listed(groups)),
        };
        sentences.push(format!("{opening} {}{only}.", run(games)));
        opening = "It went on with";
    }
    sentences
}

fn run(games: &Games) -> String {
    let count = counted(
        games.repeats as usize,
        if games.practice {
            "practice game"
        } else {
            "game"
        },
    );
    let order = match games.order {
        Order::Fixed => "in that order",
        Order::Random => "in random order",
        Order::LatinSquare => "ordered by a balanced Latin square",
    };
    match &games.conditions[..] {
        [only] => format!("{count} under the condition {only}"),
        several => format!(
            "{count} under each of the conditions {}, {order}",
            listed(several)
        ),
    }
}

/// What all conditions share is said once.
fn settings(which: &str, conditions: &[&Condition]) -> Vec<String> {
    let phrases = |condition: &&Condition| -> Vec<String> {
        let own = condition.describe();
        condition
            .blocks()
            .into_iter()
            .flat_map(|blocks| board(&blocks.rules))
            .chain(own.split("; ").map(str::to_owned))
            .collect()
    };
    let all: Vec<_> = conditions.iter().map(phrases).collect();
    let is_shared = |phrase: &String| all.iter().all(|phrases| phrases.contains(phrase));
    let shared: Vec<_> = all
        .iter()
        .take(1)
        .flatten()
        .filter(|phrase| is_shared(phrase))
        .cloned()
        .collect();
    let mut sentences = Vec::new();
    if !shared.is_empty() {
        sentences.push(format!(
            "All {which} shared these settings: {}.",
            shared.join("; ")
        ));
    }
    for (condition, phrases) in conditions.iter().zip(&all) {
        let own: Vec<_> = phrases
            .iter()
            .filter(|phrase| !is_shared(phrase))
            .cloned()
            .collect();
        let group = condition
            .group
            .as_ref()
            .map(|group| format!(" (group {group})"));
        if !own.is_empty() {
            sentences.push(format!(
                "In {}{}: {}.",
                condition.name,
                group.unwrap_or_default(),
                own.join("; ")
            ));
        }
    }
    sentences
}

fn board(rules: &Rules) -> [String; 5] {
    let has = |on: bool, what: &str| format!("{} {what}", if on { "a" } else { "no" });
    [
        format!(
            "a board of {} columns and {} rows",
            rules.width, rules.height
        ),
        match rules.previews {
            0 => "no preview".to_owned(),
            count => counted(count.into(), "preview"),
        },
        has(rules.ghost, "ghost"),
        has(rules.hold, "hold"),
        has(rules.hard_drop, "hard drop"),
    ]
}

fn reconstructed(conditions: &[&Condition]) -> Option<String> {
    let mut parts = Vec::new();
    for blocks in conditions.iter().filter_map(|condition| condition.blocks()) {
        let part = match blocks.dealer {
            DealerSpec::Nicetris { .. } => "what it means for a piece to fit in nicetris",
            DealerSpec::TrueRandom => "the dealer true-random",
            DealerSpec::SkewedRandom { .. } => "the dealer skewed-random",
            DealerSpec::BustHead { .. } => {
                "the details of bust-head (which pieces fit, and its fallback)"
            }
            _ => continue,
        };
        if !parts.iter().any(|known| known == part) {
            parts.push(part.to_owned());
        }
    }
    (!parts.is_empty()).then(|| {
        format!(
            "Of the dealers, which follow Spiel, Bertel and Kayali (CHI 2017), this much is \
         reconstructed and may differ from the original: {}.",
            listed(&parts)
        )
    })
}

fn listed(names: &[String]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
