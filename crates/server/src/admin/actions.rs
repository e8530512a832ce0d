//! What the researcher can change.

use std::sync::Arc;

use axum::{Form, extract::State, http::StatusCode, response::Redirect};
use fourfive_study::Outcome;
use rusqlite::Connection;
use serde::Deserialize;
use url::form_urlencoded::Serializer;

use super::{Admin, Problem, sign_in::Researcher};
use crate::{
    database::{Database, DatabaseError, Rollback},
    studies::Participant,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Action {
    Close,
    Reopen,
    Free,
    Release,
    Delete,
}

impl Action {
    /// What the page says afterwards.
    pub(super) const fn done(self) -> &'static str {
        match self {
            Self::Close => "The study is closed to newcomers. Those under way can still finish.",
            Self::Reopen => "The study is open again.",
            Self::Free => "The slot is free.",
            Self::Release => "The ID is released. Send the participant the link below.",
            Self::Delete => {
                "The participant is deleted. Remember earlier downloads and backups, too."
            }
        }
    }
}

#[derive(Clone, Deserialize)]
pub(super) struct Change {
    action: Action,
    study: String,
    #[serde(default)]
    participant: String,
    /// For a deletion, the ID once more.
    #[serde(default)]
    confirm: String,
    #[serde(default)]
    key: String,
}

pub(super) async fn change(
    State(admin): State<Arc<Admin>>,
    researcher: Researcher,
    Form(change): Form<Change>,
) -> Result<Redirect, Problem> {
    researcher.sent(&change.key)?;
    let (database, action, asked) = (&admin.studies.database, change.action, change.clone());
    let made = database.attempt(move |c| asked.make(c)).await?;
    made.map_err(|Objection(why)| Problem::new(StatusCode::CONFLICT, why))?;
    tracing::info!(
        study = change.study,
        ?action,
        "the researcher made a change"
    );
    if action == Action::Delete {
        // A report that is being made has a copy of their logs.
        drop(admin.scratch.lock().await);
        scrub(database).await.map_err(|error| {
            Problem::internal(format!(
                "the participant is deleted, but traces may stay in the database's files until \
                 the next deletion or start, because {error}"
            ))
        })?;
    }
    let mut back = Serializer::new(String::new());
    back.append_pair("study", &change.study);
    back.append_pair("done", &format!("{action:?}").to_lowercase());
    if matches!(action, Action::Free | Action::Release) {
        back.append_pair("participant", &change.participant);
    }
    Ok(Redirect::to(&format!("../admin?{}", back.finish())))
}

/// Why a change is not made.
struct Objection(&'static str);

impl From<Objection> for Rollback<Objection> {
    fn from(objection: Objection) -> Self {
        Self::Refused(objection)
    }
}

impl Change {
    fn make(&self, connection: &Connection) -> Result<(), Rollback<Objection>> {
        if matches!(self.action, Action::Close | Action::Reopen) {
            let (update, open) = (
                "UPDATE studies SET open = ? WHERE name = ?",
                self.action == Action::Reopen,
            );
            return match connection.execute(update, (open, &self.study))? {
                0 => Err(Objection("There is no such study.").into()),
                _ => Ok(()),
            };
        }
        let participant = Participant::find(connection, &self.study, &self.participant)?;
        let participant = participant.ok_or(Objection("The study has no such participant."))?;
        if let Some(why) = self.objection(&participant) {
            return Err(Objection(why).into());
        }
        let statements: &[&str] = match self.action {
            Action::Free => &["UPDATE participants SET freed = 1 WHERE key = ?"],
            Action::Release => {
                &["UPDATE participants SET release_nonce = hex(randomblob(16)) WHERE key = ?"]
            }
            Action::Delete => &[
                "INSERT OR REPLACE INTO deleted SELECT secret_hash, 0 FROM participants WHERE key = ?",
                "DELETE FROM participants WHERE key = ?",
            ],
            Action::Close | Action::Reopen => &[],
        };
        for statement in statements {
            connection.execute(statement, [participant.key])?;
        }
        Ok(())
    }

    fn objection(&self, participant: &Participant) -> Option<&'static str> {
        match self.action {
            Action::Free if participant.place.is_some() => {
                Some("A place in permuted blocks is never given again.")
            }
            Action::Free if !can_free(participant) => {
                Some("Only a slot that is held, by someone who has not completed, can be freed.")
            }
            Action::Delete if !participant.id.clashes_with(self.confirm.trim()) => {
                Some("Nothing was deleted: the ID that you typed is not this participant's.")
            }
            _ => None,
        }
    }
}

pub(super) fn can_free(participant: &Participant) -> bool {
    let completed = participant.outcome == Some(Outcome::Completed);
    participant.slot.is_some()
        && participant.place.is_none()
        && !participant.freed
        && (!completed || participant.fulfilled == Some(false))
}

/// Rewrites the database's files if someone has been deleted since that was last done.
pub(super) async fn scrub(database: &Database) -> Result<(), DatabaseError> {
    let owed = database.read(|connection| {
        let mut query = connection.prepare("SELECT secret_hash FROM deleted WHERE NOT scrubbed")?;
        query.query_map([], |row| row.get(0))?.collect()
    });
    let owed: Vec<Vec<u8>> = owed.await?;
    if owed.is_empty() {
        return Ok(());
    }
    database.scrub().await?;
    let noted = database.write(move |connection| {
        let update = "UPDATE deleted SET scrubbed = 1 WHERE secret_hash = ?";
        owed.iter()
            .try_for_each(|hash| connection.execute(update, [hash]).map(drop))
    });
    noted.await
}
