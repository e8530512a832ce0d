//! One participant, in the page's words.

use fourfive_study::{Outcome, Plan, Stage, log::LogFile};

use crate::studies::{Catalogue, Ending, Log, Participant, now};

/// Seconds without a record after which someone counts as away.
const AWAY_AFTER: i64 = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Active,
    Away,
    Completed,
    Withdrawn,
    Declined,
    ScreenedOut,
    GivenUp,
}

impl Standing {
    /// In the order of their discriminants.
    pub(super) const ALL: [Self; 7] = [
        Self::Active,
        Self::Away,
        Self::Completed,
        Self::Withdrawn,
        Self::Declined,
        Self::ScreenedOut,
        Self::GivenUp,
    ];

    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Active => "Under way",
            Self::Away => "Away",
            Self::Completed => "Completed",
            Self::Withdrawn => "Withdrawn",
            Self::Declined => "Declined",
            Self::ScreenedOut => "Screened out",
            Self::GivenUp => "Given up",
        }
    }

    pub(super) fn class(self) -> String {
        self.label().to_lowercase().replace(' ', "-")
    }
}

/// A game of someone's plan.
pub(super) struct Game {
    pub(super) number: u32,
    pub(super) condition: String,
    pub(super) practice: bool,
    /// Whether some attempt was played to its end and verifies.
    pub(super) verified: bool,
    pub(super) state: &'static str,
}

pub(super) struct Person {
    pub(super) row: Participant,
    pub(super) standing: Standing,
    pub(super) group: Option<String>,
    /// The screen that they last entered.
    pub(super) place: String,
    pub(super) games: Vec<Game>,
    pub(super) flags: Vec<String>,
    /// Where they stand among the visits, if the study has any.
    pub(super) outlook: Option<fourfive_study::log::Outlook>,
    pub(super) personal_link: Option<String>,
}

impl Person {
    pub(super) fn new(row: Participant, logs: &[Log], catalogue: &Catalogue) -> Self {
        let plan = Plan::new(catalogue.version(&row.version), &row.id, row.slot);
        let has_plan = !row.lacks_slot();
        let (visits, over) = (
            catalogue.version(&row.version).visits(),
            row.outcome.is_some(),
        );
        let outlook = (!visits.is_empty() && !row.lacks_slot())
            .then(|| row.visits.outlook(&visits, jiff::Timestamp::now(), over));
        let is_awaited = row.visits.is_past_first() && outlook.as_ref().is_some_and(|o| o.awaited);
        let standing = match row.outcome {
            Some(Outcome::Completed) => Standing::Completed,
            Some(Outcome::Withdrawn) => Standing::Withdrawn,
            Some(Outcome::Declined) => Standing::Declined,
            Some(Outcome::ScreenedOut) => Standing::ScreenedOut,
            None if row.freed => Standing::GivenUp,
            None if is_awaited => Standing::Active,
            None if now() - row.seen > AWAY_AFTER => Standing::Away,
            None => Standing::Active,
        };
        let games = plan.games(0).filter(|_| has_plan).map(|game| {
            let attempts = logs.iter().filter(|log| {
                matches!(LogFile::from_name(&log.name),
                    Some(LogFile::Game { number, .. }) if number == game.number)
            });
            let verdict = attempts.map(Verdict::of).max().unwrap_or(Verdict::Absent);
            Game {
                number: game.number,
                condition: game.condition.name.clone(),
                practice: game.practice,
                verified: verdict == Verdict::Verified,
                state: verdict.label(),
            }
        });
        // Whoever has done all that their plan asks lacks only the games that were passed over.
        let games = games
            .filter(|game| row.fulfilled != Some(true) || game.state != Verdict::Absent.label());
        let (games_logs, session) = logs.split_at(logs.len().saturating_sub(1));
        let session_first = session.iter().chain(games_logs);
        let mut flags: Vec<_> = session_first.filter_map(flag).collect();
        if row.fulfilled == Some(false) {
            let flag = "Claims to have completed, but lacks part of the plan, and got no end URL";
            flags.insert(0, flag.into());
        }
        if row.late {
            let verb = match standing {
                Standing::Completed => "Completed",
                _ => "Came back",
            };
            flags.push(format!(
                "{verb} after their slot was freed, so two people may share it"
            ));
        }
        Self {
            place: place(&row, &plan),
            outlook,
            personal_link: None,
            games: games.collect(),
            group: plan.group.filter(|_| has_plan),
            row,
            standing,
            flags,
        }
    }

    pub(super) fn verified(&self) -> usize {
        self.games.iter().filter(|game| game.verified).count()
    }

    pub(super) fn slot(&self) -> String {
        match self.row.slot {
            None if self.row.pilot => "Pilot".to_owned(),
            None => "None".to_owned(),
            Some(slot) if self.row.freed => format!("{slot}, freed"),
            Some(slot) => slot.to_string(),
        }
    }

    pub(super) fn seen(&self) -> String {
        match (now() - self.row.seen) / 60 {
            ..1 => "just now".to_owned(),
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }
    }

    pub(super) fn enrolled(&self) -> String {
        let at = jiff::Timestamp::from_second(self.row.enrolled).unwrap_or_default();
        at.strftime("%Y-%m-%d %H:%M UTC").to_string()
    }
}

/// Of several attempts at a game, the greatest speaks for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Absent,
    Interrupted,
    Arriving,
    Withdrawn,
    ScriptError,
    Faulty,
    Verified,
}

impl Verdict {
    const fn of(log: &Log) -> Self {
        match log.ending {
            _ if log.fault.is_some() => Self::Faulty,
            _ if log.script_failed => Self::ScriptError,
            Some(Ending::Played) if log.due.is_none() => Self::Verified,
            Some(Ending::Withdrawn) if log.due.is_none() => Self::Withdrawn,
            Some(Ending::Interrupted) if log.due.is_none() => Self::Interrupted,
            _ => Self::Arriving,
        }
    }

    const fn label(self) -> &'static str {
        match self {
            Self::Absent => "Not begun",
            Self::Interrupted => "Interrupted",
            Self::Arriving => "Not yet checked",
            Self::Withdrawn => "Left by withdrawing",
            Self::ScriptError => "The script failed",
            Self::Faulty => "Does not verify",
            Self::Verified => "Verified",
        }
    }
}

fn flag(log: &Log) -> Option<String> {
    let cause = match (&log.fault, Verdict::of(log)) {
        (Some(fault), _) => return Some(format!("{}:{fault}", log.name)),
        (None, Verdict::Interrupted) => "the game was interrupted",
        (None, Verdict::ScriptError) => "the script failed; this log has the message",
        (None, _) => return None,
    };
    Some(format!("{}: {cause}", log.name))
}

fn place(row: &Participant, plan: &Plan) -> String {
    if row.outcome == Some(Outcome::Completed) {
        return "The end".to_owned();
    }
    if row.outcome.is_none() && row.visits.is_between_visits() {
        return "Between visits".to_owned();
    }
    match row.stage.and_then(|stage| plan.stages.get(stage as usize)) {
        None if row.lacks_slot() => "Before consent".to_owned(),
        None => "Not begun".to_owned(),
        Some(Stage::Game(game)) => format!("Game {}: {}", game.number, game.condition.name),
        Some(stage) => match stage.page().filter(|page| !page.title.is_empty()) {
            Some(page) => page.title.clone(),
            None => "A page without a title".to_owned(),
        },
    }
}
