//! What was left out, and what went wrong.

use fourfive_store::Collection;
use fourfive_study::Outcome;

use super::{
    counted,
    figure::Table,
    game::{Fate, Game},
    person::{Person, Role},
    sample::Sample,
};

pub(super) struct Quality {
    /// A sentence on what is left out, with counts.
    pub(super) left_out: String,
    pub(super) checks: Table,
    /// The sessions that have something to note.
    pub(super) sessions: Table,
    pub(super) damaged: Vec<String>,
    /// What could not be read, copies that differ, clashing IDs and differing studies.
    pub(super) flags: Vec<String>,
}

/// Something that is counted per session: its name, what follows from it, and its count.
type Check = (&'static str, &'static str, fn(&Person) -> u64);

const CHECKS: [Check; 14] = [
    ("Logs that fail verification", "Left out", |person| {
        person.faults.len() as u64
    }),
    (
        "Interrupted games",
        "Left out; a later attempt counts",
        |person| games(person, Fate::Interrupted),
    ),
    ("Withdrawn games", "Left out", |person| {
        games(person, Fate::Withdrawn)
    }),
    (
        "Games finished twice",
        "The last attempt counts",
        |person| games(person, Fate::Repeated),
    ),
    ("Torn lines", "Skipped", |person| person.torn_lines as u64),
    ("Focus losses in games", "The games count", |person| {
        sum(person, |game| game.focus_losses)
    }),
    (
        "Window hidden in a game",
        "The game paused, and counts",
        |person| sum(person, |game| game.times_hidden),
    ),
    (
        "Focus losses between games",
        "The answers count",
        |person| person.focus_losses_between_games,
    ),
    ("Slow frames (over 34 ms)", "The games count", |person| {
        sum(person, |game| game.slow_frames)
    }),
    (
        "Sessions unfinished or without a log",
        "Their finished games count",
        |person| person.outcome.is_none().into(),
    ),
    ("Withdrawals", "Earlier games count", |person| {
        (person.outcome == Some(Outcome::Withdrawn)).into()
    }),
    ("Refusals of consent", "Left out", |person| {
        (person.outcome == Some(Outcome::Declined)).into()
    }),
    (
        "Clashing IDs",
        "Each session counts as a participant",
        |person| person.sitting.id_clash.into(),
    ),
    ("Sessions of a differing study", "Never pooled", |person| {
        person.sitting.other_study.into()
    }),
];

fn sum(person: &Person, count: impl Fn(&Game) -> u64) -> u64 {
    person.games.iter().map(count).sum()
}

fn games(person: &Person, fate: Fate) -> u64 {
    sum(person, |game| (game.fate == fate).into())
}

impl Quality {
    pub(super) fn new(collection: &Collection, people: &[Person], samples: &[Sample]) -> Self {
        Self {
            left_out: left_out(people, samples),
            checks: checks(collection, people),
            sessions: Table {
                head: vec!["Subject", "Role", "Findings"],
                labels: 3,
                rows: people.iter().filter_map(findings).collect(),
            },
            damaged: people
                .iter()
                .flat_map(|person| person.faults.clone())
                .collect(),
            flags: [collection.problems.clone(), collection.flags()].concat(),
        }
    }
}

fn left_out(people: &[Person], samples: &[Sample]) -> String {
    let trial = samples
        .iter()
        .all(|sample| *sample.role != Role::Participant);
    let (kept, trials): (Vec<_>, Vec<_>) = people.iter().partition(|person| {
        trial
            || person
                .role
                .as_ref()
                .is_none_or(|role| *role == Role::Participant)
    });
    let pilots = trials
        .iter()
        .filter(|person| person.role == Some(Role::Pilot))
        .count();
    let with = |fate| kept.iter().map(|person| games(person, fate) as usize).sum();
    let counts = [
        (trials.len() - pilots, "bot session"),
        (pilots, "pilot session"),
        (
            kept.iter().filter(|person| !person.has_results()).count(),
            "declined or empty session",
        ),
        (with(Fate::Practice), "practice game"),
        (with(Fate::Interrupted), "interrupted game"),
        (with(Fate::Withdrawn), "withdrawn game"),
        (with(Fate::Repeated), "superseded attempt"),
        (
            kept.iter().map(|person| person.faults.len()).sum(),
            "damaged log",
        ),
    ];
    let found = counts.into_iter().filter(|(count, _)| *count > 0);
    let found: Vec<_> = found.map(|(count, noun)| counted(count, noun)).collect();
    if found.is_empty() {
        "nothing".to_owned()
    } else {
        found.join(", ")
    }
}

fn checks(collection: &Collection, people: &[Person]) -> Table {
    let total = |count: &dyn Fn(&Person) -> u64| people.iter().map(count).sum::<u64>();
    let logs = |person: &Person| person.sitting.games.len() + person.sitting.session.iter().len();
    let verified = total(&|person| (logs(person) - person.faults.len()) as u64);
    let mut rows = vec![
        (
            "Sessions found",
            "Bots and pilots included",
            people.len() as u64,
        ),
        (
            "Logs that verify",
            "Every game was replayed from its keys or moves",
            verified,
        ),
    ];
    rows.extend(CHECKS.map(|(name, effect, count)| (name, effect, total(&count))));
    rows.extend([
        (
            "Frames timed",
            "A bot draws none",
            total(&|person| sum(person, |game| game.frames)),
        ),
        ("Identical copies", "Counted once", collection.copies as u64),
        (
            "Older or differing copies, and logs with no header",
            "Left out",
            collection.spare.len() as u64,
        ),
        (
            "Files missing, unreadable or at odds",
            "Listed below",
            collection.problems.len() as u64,
        ),
    ]);
    let row = |(name, effect, count): (&str, &str, u64)| {
        vec![name.to_owned(), effect.to_owned(), count.to_string()]
    };
    Table {
        head: vec!["Check", "Treatment", "Count"],
        labels: 2,
        rows: rows.into_iter().map(row).collect(),
    }
}

fn findings(person: &Person) -> Option<Vec<String>> {
    let found = CHECKS
        .iter()
        .map(|(name, _, count)| (name, count(person)))
        .filter(|(_, count)| *count > 0);
    let mut found: Vec<_> = found
        .map(|(name, count)| format!("{name}: {count}."))
        .collect();
    let slow = person.games.iter().filter(|game| game.slow_frames > 0);
    if let Some(longest_us) = slow.map(|game| game.longest_frame_us).max() {
        let frames = sum(person, |game| game.frames);
        found.push(format!(
            "The longest of {frames} frames took {} ms.",
            longest_us / 1000
        ));
    }
    let role = person.role.as_ref().map_or("unknown", Role::noun);
    (!found.is_empty()).then(|| {
        vec![
            person.sitting.subject.clone(),
            role.to_owned(),
            found.join(" "),
        ]
    })
}
