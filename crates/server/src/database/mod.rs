//! The SQLite database: one thread writes, and any may read.

mod schema;
mod writer;

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use rusqlite::Connection;
use tokio::sync::Semaphore;

use self::writer::Writer;
use crate::StartError;

const FILE_NAME: &str = "server.sqlite";
/// Each has a cache of 2 MB.
const MOST_READERS: usize = 8;

/// Why the database did not do what was asked. Nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the database failed: {0}")]
pub(crate) struct DatabaseError(String);

impl DatabaseError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        Self::new(error)
    }
}

/// Why an [attempt](Database::attempt) is taken back.
pub(crate) enum Rollback<E> {
    Refused(E),
    Failed(rusqlite::Error),
}

impl<E> From<rusqlite::Error> for Rollback<E> {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error)
    }
}

/// A data folder's database. No other server can have it until this value and its clones are
/// dropped, or this process ends in any way.
#[derive(Clone)]
pub(crate) struct Database(Arc<Shared>);

/// The fields are dropped in this order: the last connection to close empties the WAL.
struct Shared {
    path: PathBuf,
    idle_readers: Mutex<Vec<Connection>>,
    reading: Semaphore,
    writer: Writer,
    _lock: File,
}

impl Database {
    /// Makes or opens the database in `folder`, and brings it to this program's version.
    pub(crate) fn open(folder: &Path) -> Result<Self, StartError> {
        let lock = lock(folder)?;
        let path = folder.join(FILE_NAME);
        // SQLite gives the WAL the permissions of this file.
        create_private(&path).map_err(StartError::io("open", &path))?;
        let connection = schema::open(&path)?;
        Ok(Self(Arc::new(Shared {
            writer: Writer::start(connection).map_err(StartError::Threads)?,
            path,
            idle_readers: Mutex::default(),
            reading: Semaphore::new(MOST_READERS),
            _lock: lock,
        })))
    }

    /// Makes `change` whole or not at all, and answers once it is on the disk. Changes are made in
    /// the order of these calls, whether or not the answer is awaited. All others wait meanwhile.
    pub(crate) fn write<T, F>(
        &self,
        change: F,
    ) -> impl Future<Output = Result<T, DatabaseError>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    {
        self.0.writer.submit(change, false)
    }

    /// Like [`write`](Self::write), for a change that may find midway that it must be refused.
    pub(crate) async fn attempt<T: Send + 'static, E: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T, Rollback<E>> + Send + 'static,
    ) -> Result<Result<T, E>, DatabaseError> {
        let attempt = |connection: &Connection| match change(connection) {
            Ok(done) => Ok(Ok(done)),
            Err(Rollback::Refused(why)) => writer::undo(connection).map(|()| Err(why)),
            Err(Rollback::Failed(error)) => Err(error),
        };
        self.write(attempt).await
    }

    /// Turns a failure into the reason why the server cannot start.
    pub(crate) fn unusable(&self) -> impl FnOnce(DatabaseError) -> StartError {
        |DatabaseError(cause)| StartError::Database {
            path: self.0.path.clone(),
            cause,
        }
    }

    /// Rewrites the database and empties its WAL, so that no deleted row is left in either.
    pub(crate) async fn scrub(&self) -> Result<(), DatabaseError> {
        let scrub = |connection: &Connection| {
            connection.execute_batch("VACUUM")?;
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        };
        if self.0.writer.submit(scrub, true).await? {
            return Err(DatabaseError("another program is reading it".to_owned()));
        }
        Ok(())
    }

    /// Runs `query` on one snapshot of what has been committed, on a thread that may block.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, DatabaseError> {
        let _turn = self.0.reading.acquire().await;
        let database = self.clone();
        let answer = tokio::task::spawn_blocking(move || database.read_blocking(query)).await;
        answer.map_err(DatabaseError::new)?
    }

    /// Like [`read`](Self::read), on this thread. The WAL grows for as long as it takes.
    pub(crate) fn read_blocking<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        let idle = || {
            let readers = self.0.idle_readers.lock();
            readers.unwrap_or_else(PoisonError::into_inner)
        };
        let reader = idle().pop();
        let mut reader = reader.map_or_else(|| open_reader(&self.0.path), Ok)?;
        let answer = reader.transaction().and_then(|snapshot| query(&snapshot));
        idle().push(reader);
        Ok(answer?)
    }
}

fn open_reader(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    connection.pragma_update(None, "query_only", true)?;
    Ok(connection)
}

fn lock(folder: &Path) -> Result<File, StartError> {
    fs::create_dir_all(folder).map_err(StartError::io("create the data folder", folder))?;
    let lock = create_private(&folder.join("server.lock"));
    let lock = lock.map_err(StartError::io("write to", folder))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => StartError::InUse(folder.to_owned()),
        TryLockError::Error(error) => StartError::io("lock", folder)(error),
    })?;
    Ok(lock)
}

/// Opens a file to add to. If it is new, only its owner can read it.
fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Windows refuses to lock a file that is open only for appending.
    options.read(true).append(true).create(true).open(path)
}
