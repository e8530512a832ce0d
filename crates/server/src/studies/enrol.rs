//! Letting a browser in: a new participant with a slot, or one who goes on.

use std::{io, sync::Arc, time::Instant};

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
};
use fourfive_protocol::{Admission, Application, Earlier, Refusal};
use fourfive_study::{History, log::LogFile};
use rusqlite::Connection;

use super::{
    Log, LogReader, Participant, Studies,
    catalogue::Served,
    is_open,
    limits::{self, Sender},
    now,
    participant::{self, SecretHash, to_json},
    request::{self, Refused, malformed},
};
use crate::database::{Database, DatabaseError, Undone};

pub(super) async fn enrol(
    State(studies): State<Arc<Studies>>,
    Path(name): Path<String>,
    body: Body,
) -> Result<Json<Admission>, Refused> {
    let (application, _buffer) = request::read(body, &studies.buffers).await?;
    let shared = studies.clone();
    let admitted = studies.database.attempt(move |connection| {
        let participant = shared.admit(connection, &name, &application)?;
        Ok((Log::of(connection, participant.key)?, participant))
    });
    let (logs, participant) = admitted.await??;
    let database = studies.database.clone();
    let earlier = tokio::task::spawn_blocking(move || earlier(&database, &logs)).await;
    let earlier = earlier.map_err(io::Error::other).flatten();
    Ok(Json(Admission {
        pilot: participant.is_pilot(),
        slot: participant.slot,
        study: studies.catalogue.version(&participant.version).clone(),
        next_chunk: participant.chunks + 1,
        participant: participant.id,
        parameters: participant.parameters,
        earlier: earlier.map_err(DatabaseError::new)?,
    }))
}

impl Studies {
    fn admit(
        &self,
        connection: &Connection,
        name: &str,
        application: &Application,
    ) -> Result<Participant, Undone<Refusal>> {
        let served = self.catalogue.served(name).ok_or(Refusal::NotFound)?;
        let secret = participant::hash(&application.secret);
        if participant::was_deleted(connection, &secret)? {
            return Err(Refusal::Deleted.into());
        }
        let id = application.participant.as_str();
        let Some(known) = Participant::find(connection, name, id)? else {
            return self.admit_newcomer(connection, served, application, &secret);
        };
        if !known.holds(&secret) && !known.released {
            return Err(Refusal::Taken.into());
        }
        self.rates
            .allows(Sender::Participant(known.key), Instant::now())?;
        if known.is_pilot() != application.pilot.is_some() {
            let cause = if known.is_pilot() {
                "this ID was used for a pilot; take another, or delete the pilot"
            } else {
                "this ID belongs to a participant; take another for a pilot"
            };
            return Err(malformed(cause).into());
        }
        if known.freed && known.outcome.is_none() {
            return Err(Refusal::Freed.into());
        }
        if let Some(end) = self.farewell(name, &known) {
            return Err(Refusal::Finished { end }.into());
        }
        connection.execute(
            "UPDATE participants SET secret_hash = ?, released = 0, seen = ? WHERE key = ?",
            (secret, now(), known.key),
        )?;
        Ok(known)
    }

    fn admit_newcomer(
        &self,
        connection: &Connection,
        Served { study, hash }: &Served,
        application: &Application,
        secret: &SecretHash,
    ) -> Result<Participant, Undone<Refusal>> {
        let listed = study.roster_entry(&application.participant);
        let slot = match &application.pilot {
            Some(key) if self.token.is_pilot_key(&study.name, key) => None,
            Some(_) => {
                let cause = "its pilot key is wrong; the researcher's page has the pilot link";
                return Err(malformed(cause).into());
            }
            None if !is_open(connection, &study.name)? => return Err(Refusal::Closed.into()),
            None if study.roster.is_empty() => Some(lowest_free_slot(connection, &study.name)?),
            None => Some(listed.ok_or(Refusal::NotListed)?.1),
        };
        let link = study.online.read_link(&application.parameters);
        let parameters = to_json(&link.map_err(malformed)?.parameters)?;
        let count = "SELECT count(*) + 1 FROM participants WHERE study = ?";
        let count: i64 = connection.query_row(count, [&study.name], |row| row.get(0))?;
        limits::PARTICIPANTS.allows(count)?;
        self.rates
            .allows(Sender::Newcomers(hash.clone()), Instant::now())?;
        let id = listed
            .map_or(&application.participant, |(id, _)| id)
            .as_str();
        let mut insert = connection.prepare_cached(
            "INSERT INTO participants (study, id, version, secret_hash, parameters, slot, enrolled, seen)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7)",
        )?;
        let key = insert.insert((&study.name, id, hash, secret, parameters, slot, now()))?;
        tracing::info!(study = study.name, slot, "someone has enrolled");
        Ok(Participant::get(connection, key)?)
    }
}

fn lowest_free_slot(connection: &Connection, study: &str) -> rusqlite::Result<u32> {
    let mut query = connection.prepare_cached(
        "SELECT DISTINCT slot FROM participants
         WHERE study = ? AND NOT freed AND slot IS NOT NULL ORDER BY slot",
    )?;
    let (mut held, mut free) = (query.query([study])?, 1);
    while let Some(row) = held.next()?
        && row.get::<_, u32>(0)? == free
    {
        free += 1;
    }
    Ok(free)
}

fn earlier(database: &Database, logs: &[Log]) -> io::Result<Option<Earlier>> {
    let text = |file: LogFile| {
        let log = logs.iter().find(|log| log.name == file.to_string());
        log.map(|log| io::read_to_string(LogReader::new(database, log)))
            .transpose()
    };
    let Some(session) = text(LogFile::Session)? else {
        return Ok(None);
    };
    let history = History::read(session.as_bytes()).ok().flatten();
    let open_game = history.and_then(|history| history.open_game());
    Ok(Some(Earlier {
        open_game: open_game.map_or(Ok(None), text)?,
        session,
        files: logs.iter().map(|log| log.name.clone()).collect(),
    }))
}
