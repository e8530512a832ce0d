//! The database's versions. Its `user_version` is that of its last migration, or 0 if it is new.

use std::{path::Path, time::Duration};

use rusqlite::Connection;

use crate::StartError;

/// Each with the version that it leads to. One that has been released never changes; add another.
const MIGRATIONS: &[(u32, &str)] = &[
    (2, include_str!("2-studies-and-rooms.sql")),
    (3, include_str!("3-slots.sql")),
    (4, include_str!("4-places.sql")),
    (5, include_str!("5-visits.sql")),
];
const OLDEST: u32 = MIGRATIONS[0].0;
const NEWEST: u32 = MIGRATIONS[MIGRATIONS.len() - 1].0;

/// Opens the connection that writes.
pub(super) fn open(path: &Path) -> Result<Connection, StartError> {
    let failed = |error: rusqlite::Error| StartError::Database {
        path: path.to_owned(),
        cause: error.to_string(),
    };
    let mut connection = Connection::open(path).map_err(failed)?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    let version = version.map_err(failed)?;
    if (1..OLDEST).contains(&version) {
        return Err(StartError::Older {
            path: path.to_owned(),
            found: version,
        });
    }
    if version > NEWEST {
        return Err(StartError::Newer {
            path: path.to_owned(),
            found: version,
            known: NEWEST,
        });
    }
    configure(&connection).map_err(failed)?;
    migrate(&mut connection, version).map_err(failed)?;
    Ok(connection)
}

fn configure(connection: &Connection) -> rusqlite::Result<()> {
    connection.busy_timeout(Duration::from_secs(10))?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA journal_mode = WAL;
         PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON;
         PRAGMA secure_delete = ON;
         PRAGMA cache_size = -16000;
         PRAGMA journal_size_limit = 16000000;",
    )
}

fn migrate(connection: &mut Connection, from: u32) -> rusqlite::Result<()> {
    for &(version, migration) in MIGRATIONS.iter().filter(|(version, _)| *version > from) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.commit()?;
    }
    Ok(())
}
