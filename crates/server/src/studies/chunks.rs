//! Storing a chunk exactly once. The lines of a session's own logs are kept whatever they say;
//! judging them comes later.

use std::{sync::Arc, time::Instant};

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
};
use fourfive_protocol::{Delivery, Lines, Receipt, Refusal};
use fourfive_study::{
    Outcome, Placement,
    log::{GameRecord, LogFile, SessionRecord},
};
use rusqlite::{Connection, OptionalExtension};
use sha2::{Digest, Sha256};

use super::{
    Participant, Studies,
    limits::{self, Sender},
    now,
    ownership::{self, GameClaim, LogOwner},
    participant::{self, to_json},
    request::{self, Refused, malformed},
};
use crate::database::Rollback;

/// Seconds after which a log is checked even if nothing has said that it is over.
const CHECKED_AFTER: i64 = 600;
/// In bytes. The records that a [`Summary`] notes are shorter, and anyone can send a long line
/// that takes a hundred times its size to parse.
const LONGEST_NOTED: usize = 64 << 10;

pub(super) async fn deliver(
    State(studies): State<Arc<Studies>>,
    Path(name): Path<String>,
    body: Body,
) -> Result<Json<Receipt>, Refused> {
    let (delivery, _buffer) = request::read::<Delivery>(body, &studies.buffers).await?;
    let summary = Summary::of(&delivery)?;
    let (number, bytes) = (delivery.chunk.number, summary.bytes);
    let ends_game = !summary.closed.is_empty();
    let (shared, study) = (studies.clone(), name.clone());
    let store =
        move |connection: &Connection| shared.store(connection, &study, &delivery, &summary);
    let stored = studies.database.attempt(store).await;
    let participant = stored.inspect_err(|_| studies.health.note_failure(bytes as usize))??;
    studies.copy(participant.key).await?;
    if ends_game || participant.outcome.is_some() {
        studies.due.notify_one();
    }
    let end = studies.session_end(&name, &participant).await?;
    let visit_url = studies.visit_url(&name, &participant).await?;
    Ok(Json(Receipt {
        number,
        end,
        visit_url,
    }))
}

/// What the writer needs to know of a chunk, worked out before it is kept waiting.
#[derive(Default)]
struct Summary {
    digest: [u8; 32],
    bytes: i64,
    /// One for each part.
    owners: Vec<Option<LogOwner>>,
    /// The session's come first.
    claims: Vec<GameClaim>,
    /// The games that it ends, or says were interrupted.
    closed: Vec<LogFile>,
    placements: Vec<Placement>,
    stage: Option<u32>,
    visits: Vec<fourfive_study::log::VisitRecord>,
    outcome: Option<Outcome>,
}

impl Summary {
    fn of(delivery: &Delivery) -> Result<Self, Refusal> {
        let chunk = &delivery.chunk;
        limits::PARTS.allows(chunk.parts.len())?;
        if chunk.number == 0 || chunk.parts.is_empty() {
            return Err(malformed("a chunk has a number from 1, and some lines"));
        }
        let (mut summary, mut digest) = (Self::default(), Sha256::new());
        for lines @ Lines { file, text } in &chunk.parts {
            if !text.ends_with('\n') {
                return Err(malformed(format!("a line of {file} has no newline")));
            }
            summary
                .owners
                .push(LogOwner::find(lines, &delivery.participant)?);
            digest.update(format!("{file} {}\n", text.len()));
            digest.update(text);
            summary.bytes += text.len() as i64;
            if *file == LogFile::Session {
                let short = text.lines().filter(|line| line.len() <= LONGEST_NOTED);
                let records = short.flat_map(serde_json::from_str);
                records.for_each(|record| summary.follow(record));
            }
        }
        for lines in &chunk.parts {
            summary.note_end_of_game(lines);
        }
        summary.digest = digest.finalize().into();
        Ok(summary)
    }

    fn note_end_of_game(&mut self, lines: &Lines) {
        let last = lines.text.lines().next_back();
        let last = last.filter(|line| line.len() <= LONGEST_NOTED);
        if let LogFile::Game { number, attempt } = lines.file
            && let Some(Ok(GameRecord::End(end))) = last.map(serde_json::from_str)
        {
            let ending = (end.reason, end.lines, end.result);
            self.claims
                .push(GameClaim::Ended((number, attempt), ending));
        }
    }

    fn follow(&mut self, record: SessionRecord) {
        match record {
            SessionRecord::Slot(given) => self.placements.push(given.placement),
            SessionRecord::Screen { stage, .. } => self.stage = stage.try_into().ok(),
            SessionRecord::GameStart {
                stage,
                game,
                attempt,
                started,
                ..
            } => {
                self.stage = stage.try_into().ok();
                self.claims
                    .push(GameClaim::Started((game, attempt), started));
            }
            SessionRecord::GameEnd {
                game: number,
                attempt,
                reason,
                lines,
                result,
                ..
            } => {
                let ending = (reason, lines, result);
                self.claims
                    .push(GameClaim::Ended((number, attempt), ending));
                self.closed.push(LogFile::Game { number, attempt });
            }
            SessionRecord::Interrupted {
                game: number,
                attempt,
                ..
            } => self.closed.push(LogFile::Game { number, attempt }),
            SessionRecord::Visit(visit) => self.visits.push(visit),
            SessionRecord::Finish { outcome, .. } => self.outcome = self.outcome.or(Some(outcome)),
            _ => {}
        }
    }
}

impl Studies {
    /// Returns the participant as they then are.
    fn store(
        &self,
        connection: &Connection,
        study: &str,
        delivery: &Delivery,
        summary: &Summary,
    ) -> Result<Participant, Rollback<Refusal>> {
        let secret = participant::hash(&delivery.secret);
        let named = Participant::find(connection, study, delivery.participant.as_str())?;
        let Some(mut participant) = named.filter(|named| named.holds(&secret)) else {
            return Err(match participant::was_deleted(connection, &secret)? {
                true => Refusal::Deleted.into(),
                false => Refusal::Stranger.into(),
            });
        };
        let (key, number) = (participant.key, delivery.chunk.number);
        self.rates
            .allows(Sender::Participant(key), Instant::now())?;
        let expected = participant.chunks + 1;
        if number > expected {
            return Err(Refusal::Gap { expected }.into());
        }
        if number < expected {
            let mut same = connection.prepare_cached(
                "SELECT 1 FROM chunks WHERE participant = ? AND number = ? AND digest = ?",
            )?;
            let resent = same.exists((key, number, summary.digest))?;
            return Ok(resent
                .then_some(participant)
                .ok_or(Refusal::Conflict { expected })?);
        }
        limits::CHUNKS.allows(number)?;
        // A game has one start and two ends.
        limits::LOGS.allows(summary.closed.len().max(summary.claims.len() / 3))?;
        limits::BYTES.allows(participant.bytes + summary.bytes)?;
        for claim in &summary.claims {
            claim.note(connection, key)?;
        }
        for placement in &summary.placements {
            ownership::check_placement(placement, &participant).map_err(malformed)?;
        }
        self.hear(connection, study, &participant)?;
        self.note_visits(connection, &mut participant, &summary.visits)?;
        participant.outcome = participant.outcome.or(summary.outcome);
        participant.fulfilled = None;
        for (lines, owner) in delivery.chunk.parts.iter().zip(&summary.owners) {
            if let (LogFile::Session, Some(owner)) = (lines.file, owner) {
                let version = self.catalogue.version(&participant.version);
                owner
                    .check_session(&participant, version)
                    .map_err(malformed)?;
            }
            append(connection, key, lines, owner.as_ref())?;
        }
        account(connection, &participant, number, summary)?;
        Ok(participant)
    }
}

fn append(
    connection: &Connection,
    participant: i64,
    lines: &Lines,
    owner: Option<&LogOwner>,
) -> Result<(), Rollback<Refusal>> {
    let (name, due) = (lines.file.to_string(), now() + CHECKED_AFTER);
    let log = connection
        .prepare_cached("SELECT key FROM logs WHERE participant = ? AND name = ?")?
        .query_row((participant, &name), |row| row.get(0));
    let log: i64 = match log.optional()? {
        Some(log) => log,
        None => {
            ownership::allow_new_log(connection, participant, lines.file, owner)?;
            let count = "SELECT count(*) + 1 FROM logs WHERE participant = ?";
            let count: i64 = connection.query_row(count, [participant], |row| row.get(0))?;
            limits::LOGS.allows(count)?;
            connection
                .prepare_cached("INSERT INTO logs (participant, name) VALUES (?, ?)")?
                .insert((participant, &name))?
        }
    };
    connection
        .prepare_cached("UPDATE logs SET due = ?, ending = NULL WHERE key = ? AND due IS NULL")?
        .execute((due, log))?;
    connection
        .prepare_cached("INSERT INTO parts (log, text) VALUES (?, ?)")?
        .execute((log, &lines.text))?;
    Ok(())
}

fn account(
    connection: &Connection,
    participant: &Participant,
    number: u32,
    summary: &Summary,
) -> rusqlite::Result<()> {
    let key = participant.key;
    connection
        .prepare_cached("INSERT INTO chunks VALUES (?, ?, ?)")?
        .execute((key, number, summary.digest))?;
    connection
        .prepare_cached(
            "UPDATE participants SET chunks = ?, bytes = bytes + ?, stage = coalesce(?, stage),
             fulfilled = NULL WHERE key = ?",
        )?
        .execute((number, summary.bytes, summary.stage, key))?;
    if summary.outcome.is_some() {
        // Whoever declines or withdraws will not be analysed, and gives their slot back.
        // A place in permuted blocks is never given again.
        let left = participant.outcome != Some(Outcome::Completed) && participant.place.is_none();
        connection.execute(
            "UPDATE participants SET outcome = ? ->> '$', freed = freed OR ?, release_nonce = NULL
             WHERE key = ?",
            (to_json(&participant.outcome)?, left, key),
        )?;
    }
    for game in &summary.closed {
        connection
            .prepare_cached("UPDATE logs SET due = ? WHERE participant = ? AND name = ?")?
            .execute((now(), key, game.to_string()))?;
    }
    if participant.outcome.is_some() {
        connection
            .prepare_cached("UPDATE logs SET due = ? WHERE participant = ? AND due IS NOT NULL")?
            .execute((now(), key))?;
    }
    Ok(())
}
