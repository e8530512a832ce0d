//! Rooms on disk.

use std::{
    fmt::Display,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use fourfive_protocol::{RoomCode, RoomRefusal, RoomTarget};
use rusqlite::{Connection, OptionalExtension};

use super::{RoomLimits, any_room::AnyRoom, busy};
use crate::database::Database;

pub(super) struct RoomStore {
    pub(super) database: Database,
    pub(super) limits: RoomLimits,
}

impl RoomStore {
    /// The room with this code, which is made first if `door` asks for that and it is not there.
    pub(super) async fn open(
        &self,
        code: &RoomCode,
        door: &RoomTarget,
        key: &str,
    ) -> Result<AnyRoom, RoomRefusal> {
        match self.load(code).await? {
            Some(room) => Ok(room),
            None => self.add(code, AnyRoom::make(code, door, key)?).await,
        }
    }

    /// Answers once the room is on disk, with its expiry put off.
    pub(super) fn save(
        &self,
        code: &RoomCode,
        room: &AnyRoom,
    ) -> impl Future<Output = Result<(), RoomRefusal>> + use<'_> {
        let put = self.put(code, room);
        async { self.database.write(put).await.map_err(failed) }
    }

    /// Deletes the rooms that have expired.
    pub(super) async fn sweep(&self) {
        if let Err(error) = self.database.write(delete_expired).await {
            tracing::warn!("cannot delete expired rooms: {error}");
        }
    }

    async fn load(&self, code: &RoomCode) -> Result<Option<AnyRoom>, RoomRefusal> {
        let code = code.to_string();
        let json = self.database.read(move |database| {
            database
                .prepare_cached("SELECT json FROM rooms WHERE code = ?1 AND expires > ?2")?
                .query_row((code, from_now(Duration::ZERO)), |row| row.get(0))
                .optional()
        });
        let json: Option<String> = json.await.map_err(failed)?;
        json.map(|json| serde_json::from_str(&json).map_err(failed))
            .transpose()
    }

    async fn add(&self, code: &RoomCode, room: AnyRoom) -> Result<AnyRoom, RoomRefusal> {
        let (put, most) = (self.put(code, &room), self.limits.rooms);
        let added = self.database.write(move |database| {
            delete_expired(database)?;
            let mut count = database.prepare_cached("SELECT count(*) FROM rooms")?;
            let fits = count.query_row([], |row| row.get::<_, u32>(0))? < most;
            if fits {
                put(database)?;
            }
            Ok(fits)
        });
        match added.await.map_err(failed)? {
            true => Ok(room),
            false => Err(busy(format!("the server is at its limit of {most} rooms"))),
        }
    }

    fn put(
        &self,
        code: &RoomCode,
        room: &AnyRoom,
    ) -> impl FnOnce(&Connection) -> rusqlite::Result<()> + use<> {
        let idle = match room.has_guest() {
            true => self.limits.idle,
            false => self.limits.unjoined,
        };
        let json = serde_json::to_string(room).expect("rooms hold only what JSON can");
        let row = (code.to_string(), from_now(idle), json);
        |database| {
            let sql = "INSERT INTO rooms (code, expires, json) VALUES (?1, ?2, ?3)
                       ON CONFLICT DO UPDATE SET expires = ?2, json = ?3";
            database.prepare_cached(sql)?.execute(row).map(drop)
        }
    }
}

fn delete_expired(database: &Connection) -> rusqlite::Result<()> {
    let mut delete = database.prepare_cached("DELETE FROM rooms WHERE expires <= ?1")?;
    delete.execute([from_now(Duration::ZERO)]).map(drop)
}

/// In milliseconds since 1970.
fn from_now(wait: Duration) -> i64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    let then = now.unwrap_or_default().saturating_add(wait);
    then.as_millis().try_into().unwrap_or(i64::MAX)
}

fn failed(error: impl Display) -> RoomRefusal {
    tracing::error!("cannot read or store a room: {error}");
    busy("the server cannot use its database just now")
}
