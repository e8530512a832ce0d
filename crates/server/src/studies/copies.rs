//! Copying the logs into a lab's data folder, before the browser is told that they are stored.

use std::{
    collections::BTreeMap,
    error::Error,
    io::Read,
    sync::{Arc, Mutex, PoisonError},
};

use fourfive_protocol::{Application, Refusal};
use fourfive_store::{BrowserSessions, StoreError};

use super::{
    Log, LogReader, Participant, Studies,
    request::{busy, malformed},
};
use crate::database::Database;

pub(crate) struct Copies {
    sessions: BrowserSessions,
    /// For each log's key, the last part that this run has copied.
    copied: Mutex<BTreeMap<i64, i64>>,
}

impl Copies {
    pub(crate) fn new(sessions: BrowserSessions) -> Self {
        Self {
            sessions,
            copied: Mutex::default(),
        }
    }

    pub(super) fn admit(&self, application: &Application) -> Result<(), Refusal> {
        let pilot = application.pilot.is_some();
        let admitted = self.sessions.admit(&application.participant, pilot);
        admitted.map_err(|error| match error {
            StoreError::Taken { .. } => Refusal::Taken,
            error => malformed(error.to_string()),
        })
    }

    fn update(&self, database: &Database, key: i64) -> Result<(), Box<dyn Error>> {
        let mut copied = self.copied.lock().unwrap_or_else(PoisonError::into_inner);
        let (participant, mut logs) = database.read_blocking(|connection| {
            Ok((
                Participant::get(connection, key)?,
                Log::of(connection, key)?,
            ))
        })?;
        logs.retain(|log| copied.get(&log.key) != Some(&log.last_part));
        let mut texts = Vec::new();
        // The session's log sorts last, so it never tells of a game whose log is missing.
        for log in &logs {
            let mut text = Vec::new();
            LogReader::new(database, log).read_to_end(&mut text)?;
            texts.push((log.name.clone(), text));
        }
        if !texts.is_empty() {
            let is_over = participant.outcome.is_some();
            self.sessions.copy(&participant.id, &texts, is_over)?;
        }
        copied.extend(logs.iter().map(|log| (log.key, log.last_part)));
        Ok(())
    }
}

impl Studies {
    /// Brings the folder of the participant with this key up to date, if the server has a lab's. After
    /// a failure or a kill the browser still has its records, and asks again.
    pub(super) async fn copy(self: &Arc<Self>, key: i64) -> Result<(), Refusal> {
        if self.copies.is_none() {
            return Ok(());
        }
        let studies = self.clone();
        let update = move || {
            let update = |copies: &Copies| copies.update(&studies.database, key);
            let updated = studies.copies.iter().try_for_each(update);
            updated.map_err(|error| error.to_string())
        };
        let updated = tokio::task::spawn_blocking(update).await;
        let updated = updated.map_err(|error| error.to_string()).flatten();
        updated.map_err(|cause| {
            tracing::error!("{cause}");
            busy("it cannot write to the data folder")
        })
    }
}
