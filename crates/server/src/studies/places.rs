//! Slots that come after screening, in turn or by permuted blocks.

use std::sync::Arc;

use fourfive_protocol::{Earlier, Refusal};
use fourfive_study::{Allocation, Place, Study, log::SessionCheck};
use rusqlite::Connection;

use super::{
    Participant, Studies,
    participant::{from_json, to_json},
    request::{Refused, busy},
    slots,
};
use crate::database::{DatabaseError, Rollback};

impl Studies {
    /// Gives `participant` their slot if their stored session has come to wait for it, and returns
    /// them as they then are. So nobody learns their group and only then decides to take part.
    pub(super) async fn place(
        self: &Arc<Self>,
        participant: Participant,
        stored: Option<&Earlier>,
    ) -> Result<Participant, Refused> {
        let Some(stored) = stored.filter(|_| participant.lacks_slot()) else {
            return Ok(participant);
        };
        let log = stored.session.clone();
        let due = tokio::task::spawn_blocking(move || {
            let check = SessionCheck::read(log.as_bytes(), |_, _| {}).ok()?.0?;
            check.awaits_slot().then(|| check.stratum())
        });
        let Some(stratum) = due.await.map_err(DatabaseError::new)? else {
            return Ok(participant);
        };
        let studies = self.clone();
        let placed = self.database.attempt(move |connection| {
            // Another request may have come first.
            let now = Participant::get(connection, participant.key)?;
            if now.lacks_slot() && now.outcome.is_none() {
                let study = studies.catalogue.version(&now.version);
                studies.give_late_slot(connection, study, now.key, stratum.as_deref())?;
            }
            Ok(Participant::get(connection, now.key)?)
        });
        let placed = placed.await;
        Ok(placed.inspect_err(|_| self.health.note_failure(0))??)
    }

    fn give_late_slot(
        &self,
        connection: &Connection,
        study: &Study,
        key: i64,
        stratum: Option<&str>,
    ) -> Result<(), Rollback<Refusal>> {
        let mut query =
            connection.prepare_cached("SELECT json FROM places WHERE study = ? ORDER BY key")?;
        let earlier = query.query_map([&study.name], |row| from_json(row, 0))?;
        let earlier = earlier.collect::<rusqlite::Result<Vec<Place>>>()?;
        let random = getrandom::u64().map_err(|_| busy("it cannot draw a random number"))?;
        match study.draw_place(&earlier, stratum, random) {
            Some(place) => {
                connection
                    .prepare_cached("INSERT INTO places VALUES (NULL, ?, ?, ?)")?
                    .execute((&study.name, key, to_json(&place)?))?;
                slots::give(connection, key, place.slot(), Allocation::Blocks)?;
            }
            None => self.give_next_slot(connection, &study.name, key)?,
        }
        Ok(())
    }
}

/// Notes how the participant with this key is to get their slot in `study`.
pub(super) fn promise(connection: &Connection, study: &Study, key: i64) -> rusqlite::Result<()> {
    connection
        .prepare_cached("UPDATE participants SET allocation = ? ->> '$' WHERE key = ?")?
        .execute((to_json(&study.late_allocation())?, key))
        .map(drop)
}
