//! Letting a browser in: a newcomer, someone who has consented and needs a slot, or one who goes on.

use std::{io, sync::Arc, time::Instant};

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
};
use fourfive_protocol::{Admission, Application, Earlier, Refusal};
use fourfive_study::{
    Debrief, Facts, History, Plan,
    log::{LogFile, SessionCheck},
};
use rusqlite::Connection;

use super::{
    Log, LogReader, Participant, Studies,
    catalogue::ServedStudy,
    is_open,
    limits::{self, Sender},
    now,
    participant::{self, SecretHash, to_json},
    places,
    request::{self, Refused, busy, malformed},
    slots,
};
use crate::database::{Database, DatabaseError, Rollback};

pub(super) async fn enrol(
    State(studies): State<Arc<Studies>>,
    Path(name): Path<String>,
    body: Body,
) -> Result<Json<Admission>, Refused> {
    let (application, _buffer) = request::read::<Application>(body, &studies.buffers).await?;
    let asks_for_slot = !application.before_consent;
    let has_room = studies.health.trouble().await.is_none();
    let (shared, study) = (studies.clone(), name.clone());
    let admitted = studies.database.attempt(move |connection| {
        let key = shared.admit(connection, &study, &application, has_room)?;
        Ok((
            Log::of(connection, key)?,
            Participant::get(connection, key)?,
        ))
    });
    let admitted = admitted.await;
    let (logs, participant) = admitted.inspect_err(|_| studies.health.note_failure(0))??;
    studies.copy(participant.key).await?;
    let study = studies.catalogue.version(&participant.version);
    if let Some(end) = studies.session_end(&name, &participant).await? {
        let database = studies.database.clone();
        let shown = tokio::task::spawn_blocking(move || debrief(&database, &logs)).await;
        // Whoever withdrew is debriefed even if their log does not verify.
        let debrief = shown.map_err(DatabaseError::new)?.or_else(|| {
            let plan = Plan::new(study, &participant.id, participant.slot);
            plan.closing(end.outcome, &Facts::new(&participant.id))
        });
        let debrief = debrief.filter(|_| !end.falls_short).map(Box::new);
        return Err(Refusal::Finished { end, debrief }.into());
    }
    let database = studies.database.clone();
    let earlier = tokio::task::spawn_blocking(move || earlier(&database, &logs)).await;
    let earlier = earlier.map_err(io::Error::other).flatten();
    let earlier = earlier.map_err(DatabaseError::new)?;
    let participant = match asks_for_slot {
        true => studies.place(participant, earlier.as_ref()).await?,
        false => participant,
    };
    let is_placed = participant.slot.is_some() && participant.gets_slot_late(study);
    Ok(Json(Admission {
        visits: studies.visit_access(&name, &participant),
        placement: is_placed.then(|| participant.placement()),
        pilot: participant.pilot,
        slot: participant.slot,
        allocation: participant.allocation,
        study: study.clone(),
        next_chunk: participant.chunks + 1,
        participant: participant.id,
        parameters: participant.parameters,
        earlier,
    }))
}

impl Studies {
    /// Returns the participant's key. Without room to store records, nobody new gets in.
    fn admit(
        &self,
        connection: &Connection,
        name: &str,
        application: &Application,
        has_room: bool,
    ) -> Result<i64, Rollback<Refusal>> {
        let served = self.catalogue.served(name).ok_or(Refusal::NotFound)?;
        let secret = participant::hash(&application.secret);
        if participant::was_deleted(connection, &secret)? {
            return Err(Refusal::Deleted.into());
        }
        let known = Participant::find(connection, name, application.participant.as_str())?;
        let key = match &known {
            Some(known) => self.readmit(connection, name, known, application, &secret)?,
            None => self.admit_newcomer(connection, served, application, &secret)?,
        };
        let participant = Participant::get(connection, key)?;
        let needs_slot = participant.lacks_slot() && participant.outcome.is_none();
        if !has_room && (known.is_none() || needs_slot) {
            return Err(busy("it has no room for another participant's records").into());
        }
        let at_consent = match participant.version == served.hash {
            true => served.takes_slot_at_consent,
            false => self
                .catalogue
                .version(&participant.version)
                .takes_slot_at_consent(),
        };
        let study = self.catalogue.version(&participant.version);
        // A roster that was added since does not change how a begun session gets its slot.
        let listed = served.study.fixed_slot(&participant.id, false);
        match listed.filter(|_| participant.allocation.is_none()) {
            _ if !needs_slot => {}
            Some((slot, allocation)) => slots::give(connection, key, slot, allocation)?,
            None if study.takes_slot_late() => places::promise(connection, study, key)?,
            None if application.before_consent && at_consent => {}
            None => self.give_next_slot(connection, name, key)?,
        }
        if known.is_none() {
            tracing::info!(study = served.study.name, "someone has enrolled");
        }
        Ok(key)
    }

    fn readmit(
        &self,
        connection: &Connection,
        study: &str,
        known: &Participant,
        application: &Application,
        secret: &SecretHash,
    ) -> Result<i64, Rollback<Refusal>> {
        let link = known
            .release_nonce
            .as_ref()
            .zip(application.release.as_ref());
        let released = link.is_some_and(|(nonce, key)| self.token.is_release_key(nonce, key))
            || self.is_personal_key(known, application.release.as_deref());
        if !known.holds(secret) && !released {
            return Err(Refusal::Taken.into());
        }
        self.rates
            .allows(Sender::Participant(known.key), Instant::now())?;
        if known.pilot != application.pilot.is_some() {
            let cause = if known.pilot {
                "this ID was used for a pilot; take another, or delete the pilot"
            } else {
                "this ID belongs to a participant; take another for a pilot"
            };
            return Err(malformed(cause).into());
        }
        if released {
            connection.execute(
                "UPDATE participants SET secret_hash = ?, release_nonce = NULL WHERE key = ?",
                (secret, known.key),
            )?;
        }
        if known.outcome.is_none() {
            self.hear(connection, study, known)?;
        }
        Ok(known.key)
    }

    fn admit_newcomer(
        &self,
        connection: &Connection,
        served: &ServedStudy,
        application: &Application,
        secret: &SecretHash,
    ) -> Result<i64, Rollback<Refusal>> {
        let ServedStudy { study, hash, .. } = served;
        match &application.pilot {
            _ if application.release.is_some() => {
                return Err(malformed("the session of this link is no longer here").into());
            }
            _ if served.unfit.is_some() => return Err(Refusal::Closed.into()),
            Some(key) if !self.token.is_pilot_key(&study.name, key) => {
                let cause = "its pilot key is wrong; the researcher's page has the pilot link";
                return Err(malformed(cause).into());
            }
            None if !is_open(connection, &study.name)? => return Err(Refusal::Closed.into()),
            _ => {}
        }
        let link = study.online.read_link(&application.parameters);
        let parameters = to_json(&link.map_err(malformed)?.parameters)?;
        let count = "SELECT count(*) + 1 FROM participants WHERE study = ?";
        let count: i64 = connection.query_row(count, [&study.name], |row| row.get(0))?;
        limits::PARTICIPANTS.allows(count)?;
        let pilot = application.pilot.is_some();
        let id = study
            .admit(&application.participant, !pilot)
            .ok_or(Refusal::NotListed)?;
        self.rates
            .allows(Sender::Newcomers(hash.clone()), Instant::now())?;
        (self.copies.iter()).try_for_each(|copies| copies.admit(application))?;
        let mut insert = connection.prepare_cached(
            "INSERT INTO participants (study, id, version, secret_hash, parameters, pilot, enrolled, seen)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7)",
        )?;
        Ok(insert.insert((
            &study.name,
            id.as_str(),
            hash,
            secret,
            parameters,
            pilot,
            now(),
        ))?)
    }
}

/// What the closing screen showed, with the session's answers and results in it.
fn debrief(database: &Database, logs: &[Log]) -> Option<Debrief> {
    let log = logs
        .iter()
        .find(|log| log.name == LogFile::Session.to_string())?;
    let (check, _) = SessionCheck::read(LogReader::new(database, log), |_, _| {}).ok()?;
    check?.debrief()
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
