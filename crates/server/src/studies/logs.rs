//! Reading the stored logs.

use std::io::{self, BufRead, Cursor, Read};

use fourfive_study::log::LogFile;
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::participant::from_json;
use crate::database::Database;

/// How much a [`LogReader`] fetches at a time.
const PAGE_BYTES: usize = 256 << 10;

/// How a game's log ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Played,
    Withdrawn,
    Interrupted,
}

/// A log as it was when its row was read.
#[derive(Clone)]
pub(crate) struct Log {
    pub(super) key: i64,
    /// When it is to be checked, unless it has been.
    pub(crate) due: Option<i64>,
    pub(crate) name: String,
    pub(crate) ending: Option<Ending>,
    /// What the last check found wrong, as `LINE: cause`.
    pub(crate) fault: Option<String>,
    /// Whether its game ended because the script that deals failed.
    pub(crate) script_failed: bool,
    /// The key of its last part.
    pub(super) last_part: i64,
}

impl Log {
    /// In the order of their names.
    pub(crate) fn of(connection: &Connection, participant: i64) -> rusqlite::Result<Vec<Self>> {
        let mut query = connection.prepare_cached(
            "SELECT key, due, name, json_quote(ending), fault,
             (SELECT max(key) FROM parts WHERE log = logs.key)
             FROM logs WHERE participant = ? ORDER BY name",
        )?;
        let logs = query.query_map([participant], Self::read)?;
        let mut logs = logs.collect::<rusqlite::Result<Vec<_>>>()?;
        let mut failed = connection.prepare_cached(
            "SELECT game, attempt FROM started_games
             WHERE participant = ? AND ending ->> 0 = 'script-error'",
        )?;
        for game in failed.query_map([participant], |row| Ok((row.get(0)?, row.get(1)?)))? {
            let (number, attempt) = game?;
            let name = LogFile::Game { number, attempt }.to_string();
            if let Some(log) = logs.iter_mut().find(|log| log.name == name) {
                log.script_failed = true;
            }
        }
        Ok(logs)
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            key: row.get(0)?,
            due: row.get(1)?,
            name: row.get(2)?,
            ending: from_json(row, 3)?,
            fault: row.get(4)?,
            script_failed: false,
            last_part: row.get(5)?,
        })
    }
}

/// A log's bytes, a page at a time, so that neither memory nor the WAL grows with it. It blocks.
pub(crate) struct LogReader<'a> {
    database: &'a Database,
    log: &'a Log,
    /// The key of the last part that was fetched.
    reached: i64,
    page: Cursor<Vec<u8>>,
    failed: bool,
}

impl<'a> LogReader<'a> {
    pub(crate) fn new(database: &'a Database, log: &'a Log) -> Self {
        Self {
            database,
            log,
            reached: 0,
            page: Cursor::default(),
            failed: false,
        }
    }

    /// Whether the database failed, which says nothing about the log.
    pub(super) const fn failed(&self) -> bool {
        self.failed
    }

    fn fetch(&mut self) -> io::Result<()> {
        let range = (self.log.key, self.reached, self.log.last_part);
        let fetched = self.database.read_blocking(|connection| {
            let mut query = connection.prepare_cached(
                "SELECT key, text FROM parts WHERE log = ? AND key > ? AND key <= ? ORDER BY key",
            )?;
            let (mut rows, mut page, mut reached) = (query.query(range)?, Vec::new(), None);
            while page.len() < PAGE_BYTES
                && let Some(row) = rows.next()?
            {
                reached = Some(row.get(0)?);
                page.extend_from_slice(row.get_ref(1)?.as_bytes()?);
            }
            Ok(reached.map(|reached| (reached, Cursor::new(page))))
        });
        let gone = || io::Error::other("the participant has just been deleted");
        (self.reached, self.page) = fetched.map_err(io::Error::other)?.ok_or_else(gone)?;
        Ok(())
    }
}

impl BufRead for LogReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.page.fill_buf()?.is_empty() && self.reached < self.log.last_part {
            self.fetch().inspect_err(|_| self.failed = true)?;
        }
        self.page.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.page.consume(amount);
    }
}

impl Read for LogReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.page.read(buffer)
    }
}
