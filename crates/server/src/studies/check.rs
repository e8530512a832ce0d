//! Replaying the logs that have arrived, one at a time, and holding them against the plan. What is
//! due is in the database, so a restart loses nothing.

use std::{
    collections::BTreeSet,
    io::{BufRead, Read},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use fourfive_study::{
    Outcome, Plan, Study,
    log::{
        Fault, GameRecord, Header, Kind, LONGEST_LINE, LogFile, Reason, SessionHeader,
        SessionRecord, read_game, read_session,
    },
};
use serde::Deserialize;
use tokio::{task::spawn_blocking, time::timeout};

use super::{Ending, Log, LogReader, Participant, Studies, now, participant::to_json};
use crate::database::DatabaseError;

/// How often to look for logs that have become due by waiting.
const ROUND: Duration = Duration::from_secs(5);

pub(super) async fn keep_up(studies: Arc<Studies>) {
    loop {
        let checked = check_next(&studies).await;
        if let Err(error) = &checked {
            tracing::error!("cannot check a log: {error}");
        }
        if !matches!(checked, Ok(true)) {
            let _ = timeout(ROUND, studies.due.notified()).await;
        }
    }
}

/// Returns whether a log was due.
async fn check_next(studies: &Arc<Studies>) -> Result<bool, DatabaseError> {
    let shared = studies.clone();
    let judged = spawn_blocking(move || shared.judge_next()).await;
    let Some((log, verdict)) = judged.map_err(DatabaseError::new)?? else {
        return Ok(false);
    };
    let (ending, fault) = match verdict {
        Ok(ending) => (ending, None),
        Err(fault) => (None, Some(fault.to_string())),
    };
    if fault.is_some() && log.fault.is_none() {
        tracing::warn!("a log does not verify; it is kept, and flagged on the researcher's page");
    }
    // A log that has grown meanwhile is checked again in a moment.
    let noted = studies.database.write(move |connection| {
        let mut update = connection.prepare_cached(
            "UPDATE logs SET ending = ?1 ->> '$', fault = ?2,
             due = (SELECT ?3 FROM parts WHERE log = ?4 AND key > ?5) WHERE key = ?4",
        )?;
        update.execute((to_json(&ending)?, fault, now() + 1, log.key, log.last_part))
    });
    noted.await.map(|_| true)
}

/// How a sound log ends, if it is a game's.
type Verdict = Result<Option<Ending>, Fault>;

impl Studies {
    fn judge_next(&self) -> Result<Option<(Log, Verdict)>, DatabaseError> {
        let next = self.database.read_blocking(|connection| {
            let Some(log) = Log::next_due(connection, now())? else {
                return Ok(None);
            };
            let participant = Participant::get(connection, log.participant)?;
            Ok(Some((
                log,
                Log::of(connection, participant.key)?,
                participant,
            )))
        });
        let Some((log, logs, participant)) = next? else {
            return Ok(None);
        };
        let study = self.catalogue.version(&participant.version);
        let expected = Expected {
            plan: Plan::new(study, &participant.id, participant.slot),
            participant,
            logs,
        };
        let mut reader = LogReader::new(&self.database, &log);
        // One log that cannot be replayed must not hold up all the others.
        let verdict = catch_unwind(AssertUnwindSafe(|| match LogFile::from_name(&log.name) {
            Some(LogFile::Game { number, attempt }) => expected.game(number, attempt, &mut reader),
            _ => expected.session(&mut reader),
        }));
        let verdict = verdict.unwrap_or_else(|_| Err(at_start("the replay crashed")));
        if let (true, Err(fault)) = (reader.failed(), &verdict) {
            return Err(DatabaseError::new(fault));
        }
        Ok(Some((log, verdict)))
    }
}

/// What the server knows without trusting the browser.
struct Expected {
    participant: Participant,
    plan: Plan,
    logs: Vec<Log>,
}

impl Expected {
    fn game(&self, number: u32, attempt: u32, mut input: impl BufRead) -> Verdict {
        // The header comes first, so that only the researcher's own rules are ever replayed.
        let mut first = String::new();
        let read = (&mut input).take(LONGEST_LINE).read_line(&mut first);
        read.map_err(at_start)?;
        let Ok(GameRecord::Header(header)) = serde_json::from_str(&first) else {
            return Err(at_start("a game's log begins with a header record"));
        };
        self.game_header(&header, number, attempt)?;
        let mut ending = Ending::Interrupted;
        let checked = read_game(first.as_bytes().chain(input), |record, _| {
            if let GameRecord::End(end) = record {
                ending = match end.reason {
                    Reason::Withdrawn => Ending::Withdrawn,
                    _ => Ending::Played,
                };
            }
        })?;
        untorn(&checked.torn_lines).map(|()| Some(ending))
    }

    fn game_header(&self, header: &Header, number: u32, attempt: u32) -> Result<(), Fault> {
        let planned = self.plan.games(0).find(|game| game.number == number);
        let planned = planned.ok_or_else(|| at_start("the plan has no such game"))?;
        let (participant, condition) = (&self.participant, &planned.condition);
        as_planned([
            ("participant", header.participant == participant.id),
            ("study_hash", header.study_hash == participant.version),
            ("pilot", header.pilot == participant.is_pilot()),
            ("game", header.game == number),
            ("attempt", header.attempt == attempt),
            ("condition", header.condition == condition.name),
            ("group", header.group == condition.group),
            ("practice", header.practice == planned.practice),
            ("seed", header.seed == planned.seed),
            ("rules", header.kind == Kind::from(condition.setup.clone())),
            ("show", header.show == condition.show),
        ])
    }

    fn session(&self, input: impl BufRead) -> Verdict {
        let (mut header, mut ended) = (Ok(()), BTreeSet::new());
        let checked = read_session(input, |record, _| match record {
            SessionRecord::Session(first) => header = self.session_header(&first),
            SessionRecord::GameEnd { game, attempt, .. } => drop(ended.insert((game, attempt))),
            _ => {}
        })?;
        header?;
        untorn(&checked.torn_lines)?;
        ended.retain(|&(number, attempt)| {
            let name = LogFile::Game { number, attempt }.to_string();
            self.logs.iter().any(|log| log.name == name)
        });
        let played: BTreeSet<_> = ended.iter().map(|(number, _)| number).collect();
        let mut planned = self.plan.games(0).map(|game| game.number);
        match planned.find(|number| !played.contains(number)) {
            Some(number) if self.participant.outcome == Some(Outcome::Completed) => Err(Fault {
                line: checked.records,
                cause: format!("the session is said to be completed, but game {number} is missing"),
            }),
            _ => Ok(None),
        }
    }

    fn session_header(&self, header: &SessionHeader) -> Result<(), Fault> {
        let (participant, planned) = (&self.participant, self.plan.games(0));
        let planned = planned.map(|g| (g.number, &g.condition.name, g.practice, g.seed));
        let logged = header.plan.iter();
        let logged = logged.map(|g| (g.game, &g.condition, g.practice, g.seed));
        let study = Study::deserialize(&header.study).map(|study| study.hash());
        as_planned([
            ("participant", header.participant == participant.id),
            ("study_hash", header.study_hash == participant.version),
            ("study", study.is_ok_and(|hash| hash == participant.version)),
            ("pilot", header.pilot == participant.is_pilot()),
            ("slot", header.slot == participant.slot),
            ("group", header.group == self.plan.group),
            ("plan", logged.eq(planned)),
        ])
    }
}

fn as_planned(fields: impl IntoIterator<Item = (&'static str, bool)>) -> Result<(), Fault> {
    match fields.into_iter().find(|(_, agrees)| !agrees) {
        Some((field, _)) => Err(at_start(format!(
            "the field {field:?} does not match the participant's plan"
        ))),
        None => Ok(()),
    }
}

/// A crash may tear a line in the lab, but a browser sends whole ones.
fn untorn(torn_lines: &[u64]) -> Result<(), Fault> {
    torn_lines.first().map_or(Ok(()), |&line| {
        let cause = "the record is cut short".to_owned();
        Err(Fault { line, cause })
    })
}

fn at_start(cause: impl ToString) -> Fault {
    Fault {
        line: 1,
        cause: cause.to_string(),
    }
}
