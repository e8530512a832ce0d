//! Who holds which slot. A slot is freed by leaving, by a silence or by the researcher, and whoever
//! comes back holds theirs again, also beside someone who got it meanwhile.

use fourfive_study::Allocation;
use rusqlite::Connection;

use super::{Participant, Studies, now, participant::to_json};

impl Studies {
    /// Frees the slots of those who have been silent for too long without completing `study`.
    /// Whoever has ended a first visit keeps theirs.
    pub(crate) fn free_silent(&self, connection: &Connection, study: &str) -> rusqlite::Result<()> {
        let mut free = connection.prepare_cached(
            "UPDATE participants SET freed = 1 WHERE study = ? AND NOT freed AND slot IS NOT NULL
             AND seen < ? AND (outcome IS NULL AND json_array_length(visits) < 2 OR NOT fulfilled)",
        )?;
        free.execute((study, self.silent_before(study))).map(drop)
    }

    /// Notes that `participant` has been heard from.
    pub(super) fn hear(
        &self,
        connection: &Connection,
        study: &str,
        participant: &Participant,
    ) -> rusqlite::Result<()> {
        let lapsed = participant.freed
            || !participant.visits.is_past_first() && participant.seen < self.silent_before(study);
        let late = lapsed && participant.slot.is_some() && participant.outcome.is_none();
        connection
            .prepare_cached(
                "UPDATE participants SET seen = ?1, late = late OR ?2, freed = freed AND NOT ?2
                 WHERE key = ?3",
            )?
            .execute((now(), late, participant.key))
            .map(drop)
    }

    /// Gives the participant with this key the lowest slot of `study` that nobody holds.
    pub(super) fn give_next_slot(
        &self,
        connection: &Connection,
        study: &str,
        key: i64,
    ) -> rusqlite::Result<()> {
        self.free_silent(connection, study)?;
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
        drop(held);
        give(connection, key, free, Allocation::InTurn)
    }

    /// Whoever was last heard before this time has been silent for too long. While the server
    /// could not store records, nobody could be heard.
    fn silent_before(&self, study: &str) -> i64 {
        let served = self.catalogue.served(study);
        let silence = served.and_then(|served| served.free_slot_after);
        let before = silence.map(|silence| now() - silence.as_secs() as i64);
        let before = before.filter(|before| self.health.last_failure() < *before);
        before.unwrap_or(i64::MIN)
    }
}

pub(super) fn give(
    connection: &Connection,
    key: i64,
    slot: u32,
    allocation: Allocation,
) -> rusqlite::Result<()> {
    connection
        .prepare_cached("UPDATE participants SET slot = ?, allocation = ? ->> '$' WHERE key = ?")?
        .execute((slot, to_json(&allocation)?, key))
        .map(drop)
}
