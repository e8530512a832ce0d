//! Judging the logs that have arrived with [`SessionCheck`], one participant at a time. What is due
//! is in the database, so a restart loses nothing.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use fourfive_study::{
    Outcome,
    log::{Fault, GameRecord, LogFile, Reason, SessionCheck},
};
use rusqlite::{Connection, OptionalExtension};
use tokio::{task::spawn_blocking, time::timeout};

use super::{
    Ending, Log, LogReader, Participant, Studies, now,
    ownership::{LogOwner, check_placement},
    participant::to_json,
};
use crate::database::{Database, DatabaseError};

/// How often to look for logs that have become due by waiting.
const ROUND: Duration = Duration::from_secs(5);

pub(super) async fn keep_up(studies: Arc<Studies>) {
    loop {
        let judged = judge_next(&studies).await;
        if let Err(error) = &judged {
            tracing::error!("cannot check a log: {error}");
        }
        if !matches!(judged, Ok(true)) {
            let _ = timeout(ROUND, studies.due.notified()).await;
        }
    }
}

/// Returns whether a log was due.
async fn judge_next(studies: &Arc<Studies>) -> Result<bool, DatabaseError> {
    let next = studies.database.read(|connection| {
        let longest_due = "SELECT participant FROM logs WHERE due <= ? ORDER BY due LIMIT 1";
        let mut query = connection.prepare_cached(longest_due)?;
        query.query_row([now()], |row| row.get(0)).optional()
    });
    match next.await? {
        Some(key) => judge(studies, key).await.map(|_| true),
        None => Ok(false),
    }
}

/// Judges a participant's session and those of their games that are due. Returns whether they have
/// completed all that their plan asks. It goes on if the request that waits for it is given up.
pub(super) async fn judge(studies: &Arc<Studies>, key: i64) -> Result<bool, DatabaseError> {
    let studies = studies.clone();
    let judged = tokio::spawn(async move {
        let _turn = studies.judging.lock().await;
        let database = studies.database.clone();
        let result = spawn_blocking(move || CheckResult::of(&database, key)).await;
        let result = result.map_err(DatabaseError::new)??;
        let fulfilled = result.fulfilled;
        let noted = studies.database.write(move |c| result.note(c));
        noted.await.map(|()| fulfilled)
    });
    judged.await.map_err(DatabaseError::new)?
}

struct CheckResult {
    /// As they were when their logs were read.
    participant: Participant,
    /// Those that were judged, with what was found.
    logs: Vec<Log>,
    outcome: Option<Outcome>,
    fulfilled: bool,
}

impl CheckResult {
    fn of(database: &Database, key: i64) -> Result<Self, DatabaseError> {
        let both = |c: &Connection| Ok((Participant::get(c, key)?, Log::of(c, key)?));
        let (participant, mut games) = database.read_blocking(both)?;
        let session = games.pop_if(|log| log.name == LogFile::Session.to_string());
        let check = match &session {
            Some(log) => read(database, log, |input| check_session(input, &participant))?,
            None => Err(at_start("the log is missing")),
        };
        let mut logs = Vec::new();
        for game in &mut games {
            let is_due = |due| due <= now() || participant.outcome.is_some();
            if check.is_ok() && !game.due.is_some_and(is_due) {
                continue;
            }
            let verdict = match &check {
                Ok((check, _)) => read(database, game, |input| check_game(input, check))?,
                Err(_) => Err(at_start("its session's log does not verify")),
            };
            game.ending = verdict.as_ref().ok().copied();
            set_fault(game, verdict.err());
            logs.push(game.clone());
        }
        let outcome = check.as_ref().ok().and_then(|(check, _)| check.outcome());
        let all_pass = check.and_then(|(check, records)| ended_games_pass(&check, records, &games));
        let fulfilled = outcome == Some(Outcome::Completed) && all_pass == Ok(true);
        if let Some(mut session) = session {
            set_fault(&mut session, all_pass.err());
            logs.push(session);
        }
        Ok(Self {
            participant,
            logs,
            outcome,
            fulfilled,
        })
    }

    /// Whatever has grown meanwhile stays due.
    fn note(&self, connection: &Connection) -> rusqlite::Result<()> {
        let Participant { key, chunks, .. } = self.participant;
        // A game's verdict also depends on its session's log, which may have ended it meanwhile.
        let mut update = connection.prepare_cached(
            "UPDATE logs SET ending = ?1 ->> '$', fault = ?2, due = (
                 SELECT ?3 FROM parts JOIN logs AS grown ON grown.key = parts.log
                 WHERE grown.participant = ?4 AND (grown.key = ?5 OR grown.name = 'session.jsonl')
                 AND parts.key > ?6
             ) WHERE key = ?5",
        )?;
        let newest = self.logs.iter().map(|log| log.last_part).max();
        for log in &self.logs {
            update.execute((
                to_json(&log.ending)?,
                &log.fault,
                now() + 1,
                key,
                log.key,
                newest,
            ))?;
        }
        if let Some(outcome) = self.participant.outcome {
            let fulfilled = (outcome == Outcome::Completed).then_some(self.fulfilled);
            connection.execute(
                "UPDATE participants SET outcome = ? ->> '$', fulfilled = ? WHERE key = ? AND chunks = ?",
                (to_json(&self.outcome.unwrap_or(outcome))?, fulfilled, key, chunks),
            )?;
        }
        Ok(())
    }
}

/// Runs `check` on a log. One log that cannot be replayed must not hold up all the others.
fn read<T>(
    database: &Database,
    log: &Log,
    check: impl FnOnce(&mut LogReader<'_>) -> Result<T, Fault>,
) -> Result<Result<T, Fault>, DatabaseError> {
    let mut reader = LogReader::new(database, log);
    let verdict = catch_unwind(AssertUnwindSafe(|| check(&mut reader)));
    match verdict.unwrap_or_else(|_| Err(at_start("the replay crashed"))) {
        Err(fault) if reader.failed() => Err(DatabaseError::new(fault)),
        verdict => Ok(verdict),
    }
}

/// Also returns the number of its records.
fn check_session(
    input: &mut LogReader<'_>,
    participant: &Participant,
) -> Result<(SessionCheck, u64), Fault> {
    let (check, checked) = SessionCheck::read(input, |_, _| {})?;
    let check = check.ok_or_else(|| at_start("a session's log begins with a session record"))?;
    let owner = LogOwner::from(check.header());
    owner
        .check_session(participant, check.study())
        .map_err(at_start)?;
    if let Some(placement) = check.placement() {
        check_placement(placement, participant).map_err(at_start)?;
    }
    Ok((check, checked.records))
}

fn check_game(input: &mut LogReader<'_>, check: &SessionCheck) -> Result<Ending, Fault> {
    let mut ending = Ending::Interrupted;
    check.read_game(input, |record, _| {
        if let Some(message) = record.script_error() {
            tracing::warn!("a script failed, so its game does not count: {message:?}");
        }
        if let GameRecord::End(end) = record {
            ending = match end.reason {
                Reason::Withdrawn => Ending::Withdrawn,
                _ => Ending::Played,
            };
        }
    })?;
    Ok(ending)
}

/// It is the session's fault, at `line`, if a game that it ended has no log.
fn ended_games_pass(check: &SessionCheck, line: u64, games: &[Log]) -> Result<bool, Fault> {
    let mut all_pass = true;
    for file in check.ended_games() {
        let name = file.to_string();
        let log = games
            .iter()
            .find(|log| log.name == name)
            .ok_or_else(|| Fault {
                line,
                cause: format!("the session has ended {name}, but that log is missing"),
            })?;
        all_pass &= log.fault.is_none() && log.ending.is_some();
    }
    Ok(all_pass)
}

fn set_fault(log: &mut Log, fault: Option<Fault>) {
    if fault.is_some() && log.fault.is_none() {
        tracing::warn!("a log does not verify; it is kept, and flagged on the researcher's page");
    }
    log.fault = fault.map(|fault| fault.to_string());
}

fn at_start(cause: impl ToString) -> Fault {
    Fault {
        line: 1,
        cause: cause.to_string(),
    }
}
