//! A participant's row.

use std::collections::BTreeMap;

use fourfive_protocol::{Application, Secret};
use fourfive_study::{Allocation, Outcome, ParticipantId, Place, Placement, Study};
use rusqlite::{Connection, OptionalExtension, Row, types::Type};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::token::Token;

/// The schema explains the fields.
pub(crate) struct Participant {
    pub(crate) key: i64,
    pub(crate) id: ParticipantId,
    pub(crate) version: String,
    secret_hash: SecretHash,
    pub(crate) parameters: BTreeMap<String, String>,
    pub(crate) pilot: bool,
    pub(crate) slot: Option<u32>,
    pub(super) allocation: Option<Allocation>,
    /// Their place in permuted blocks.
    pub(crate) place: Option<Place>,
    pub(crate) freed: bool,
    pub(crate) late: bool,
    pub(crate) release_nonce: Option<String>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) fulfilled: Option<bool>,
    pub(crate) stage: Option<u32>,
    pub(crate) visits: fourfive_study::log::Attendance,
    pub(crate) chunks: u32,
    pub(crate) bytes: i64,
    pub(crate) enrolled: i64,
    pub(crate) seen: i64,
}

pub(super) type SecretHash = [u8; 32];

macro_rules! select {
    ($rows:literal) => {
        concat!(
            "SELECT key, json_quote(id), version, secret_hash, parameters, slot, freed, release_nonce,
             json_quote(outcome), stage, chunks, bytes, enrolled, seen, pilot,
             json_quote(allocation), late, fulfilled, visits,
             coalesce((SELECT json FROM places WHERE participant = participants.key), 'null') AS place
             FROM participants WHERE ",
            $rows
        )
    };
}

impl Participant {
    /// The parameters of their own link, with the `key` that lets another browser in.
    pub(crate) fn keyed_query(&self, study: &Study, token: &Token, key: &str) -> String {
        let (id, captured) = (&study.online.id, self.parameters.iter());
        url::form_urlencoded::Serializer::new(String::new())
            .append_pair("study", &study.name)
            .append_pair(id, self.id.as_str())
            .extend_pairs(captured.filter(|(name, _)| *name != id))
            .extend_pairs(self.pilot.then(|| ("pilot", token.pilot_key(&study.name))))
            .append_pair(Application::RELEASE_PARAMETER, key)
            .finish()
    }

    /// The ID may be in any letter case.
    pub(crate) fn find(
        connection: &Connection,
        study: &str,
        id: &str,
    ) -> rusqlite::Result<Option<Self>> {
        let mut query = connection.prepare_cached(select!("study = ? AND id = ?"))?;
        query.query_row([study, id], Self::read).optional()
    }

    pub(super) fn get(connection: &Connection, key: i64) -> rusqlite::Result<Self> {
        let mut query = connection.prepare_cached(select!("key = ?"))?;
        query.query_row([key], Self::read)
    }

    /// The newest first.
    pub(crate) fn all(connection: &Connection, study: &str) -> rusqlite::Result<Vec<Self>> {
        let mut query = connection.prepare_cached(select!("study = ? ORDER BY key DESC"))?;
        query.query_map([study], Self::read)?.collect()
    }

    /// Whether they have no place in the design, because they have not consented or been screened.
    pub(crate) const fn lacks_slot(&self) -> bool {
        !self.pilot && self.slot.is_none()
    }

    /// Whether their session, in its version of the `study`, begins without its slot and logs that later.
    pub(super) fn gets_slot_late(&self, study: &Study) -> bool {
        study.takes_slot_late() && self.allocation != Some(Allocation::Roster)
    }

    /// What their session's `slot` record must say.
    pub(super) fn placement(&self) -> Placement {
        let in_turn = || Placement {
            slot: self.slot,
            ..Placement::default()
        };
        self.place.as_ref().map_or_else(in_turn, Place::placement)
    }

    pub(super) fn holds(&self, secret: &SecretHash) -> bool {
        self.secret_hash.ct_eq(secret).into()
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            key: row.get(0)?,
            id: from_json(row, 1)?,
            version: row.get(2)?,
            secret_hash: row.get(3)?,
            parameters: from_json(row, 4)?,
            slot: row.get(5)?,
            place: from_json(row, row.as_ref().column_index("place")?)?,
            freed: row.get(6)?,
            release_nonce: row.get(7)?,
            outcome: from_json(row, 8)?,
            stage: row.get(9)?,
            chunks: row.get(10)?,
            bytes: row.get(11)?,
            enrolled: row.get(12)?,
            seen: row.get(13)?,
            pilot: row.get(14)?,
            allocation: from_json(row, 15)?,
            late: row.get(16)?,
            fulfilled: row.get(17)?,
            visits: from_json(row, 18)?,
        })
    }
}

pub(super) fn hash(secret: &Secret) -> SecretHash {
    Sha256::digest(secret.as_str()).into()
}

/// Whether the secret belonged to someone who was deleted.
pub(super) fn was_deleted(connection: &Connection, secret: &SecretHash) -> rusqlite::Result<bool> {
    let mut query = connection.prepare_cached("SELECT 1 FROM deleted WHERE secret_hash = ?")?;
    query.exists([secret])
}

pub(super) fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into())
    })
}

pub(super) fn to_json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}
