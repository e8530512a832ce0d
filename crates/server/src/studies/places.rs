//! Slots that come after screening, in turn or by permuted blocks.

use fourfive_protocol::{Application, Refusal};
use fourfive_study::{Allocation, Place, Study};
use rusqlite::Connection;

use super::{
    Participant, Studies,
    participant::{from_json, to_json},
    request::{busy, malformed},
    slots,
};
use crate::database::Rollback;

impl Studies {
    /// Notes how `participant`, who has no slot, is to get one in their version of the `study`, and
    /// gives it if the `application` asks for it.
    pub(super) fn give_late_slot(
        &self,
        connection: &Connection,
        study: &Study,
        participant: &Participant,
        application: &Application,
    ) -> Result<(), Rollback<Refusal>> {
        let key = participant.key;
        if application.before_consent {
            connection
                .prepare_cached("UPDATE participants SET allocation = ? ->> '$' WHERE key = ?")?
                .execute((to_json(&study.late_allocation())?, key))?;
            return Ok(());
        }
        let stratum = application.stratum.as_ref();
        if stratum.is_some_and(|stratum| !study.strata().contains(stratum)) {
            return Err(malformed("the study has no such stratum").into());
        }
        let mut query =
            connection.prepare_cached("SELECT json FROM places WHERE study = ? ORDER BY key")?;
        let earlier = query.query_map([&study.name], |row| from_json(row, 0))?;
        let earlier = earlier.collect::<rusqlite::Result<Vec<Place>>>()?;
        let random = getrandom::u64().map_err(|_| busy("it cannot draw a random number"))?;
        let Some(place) = study.draw_place(&earlier, stratum.map(String::as_str), random) else {
            return Ok(self.give_next_slot(connection, &study.name, key)?);
        };
        connection
            .prepare_cached("INSERT INTO places (study, participant, json) VALUES (?, ?, ?)")?
            .execute((&study.name, key, to_json(&place)?))?;
        Ok(slots::give(
            connection,
            key,
            place.slot(),
            Allocation::Blocks,
        )?)
    }
}
