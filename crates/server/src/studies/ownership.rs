//! A log belongs to the session that started it, and a session to the place that the server gave it.
//! Any other is refused before it is stored, since the logs alone would not give it away.

use fourfive_protocol::{Lines, Refusal};
use fourfive_study::{
    Allocation, Outcome, ParticipantId, Placement, Study,
    log::{GameResult, LogFile, Reason, SessionHeader, line_text},
};
use rusqlite::{Connection, OptionalExtension};
use serde::Deserialize;

use super::{Participant, participant::to_json, request::malformed};
use crate::database::Rollback;

/// What a log's first record says about whose it is. Its other fields are skipped unread.
#[derive(Deserialize)]
pub(super) struct LogOwner {
    participant: String,
    study_hash: Option<String>,
    pilot: Option<bool>,
    slot: Option<u32>,
    allocation: Option<Allocation>,
    game: Option<u32>,
    attempt: Option<u32>,
    started: Option<String>,
}

impl From<&SessionHeader> for LogOwner {
    fn from(header: &SessionHeader) -> Self {
        Self {
            participant: header.participant.to_string(),
            study_hash: Some(header.study_hash.clone()),
            pilot: Some(header.pilot),
            slot: header.slot,
            allocation: header.allocation,
            game: None,
            attempt: None,
            started: None,
        }
    }
}

impl LogOwner {
    /// The first such record in `lines`. It is an error if one names anybody but `id`.
    pub(super) fn find(lines: &Lines, id: &ParticipantId) -> Result<Option<Self>, Refusal> {
        #[derive(Deserialize)]
        struct Named {
            participant: String,
        }
        // A game's log has many lines, and is taken only if its first is its header.
        let most = match lines.file {
            LogFile::Session => usize::MAX,
            LogFile::Game { .. } => 1,
        };
        let mut first = None;
        for line in lines.text.lines().take(most) {
            let line = line_text(line.as_bytes()).unwrap_or(line);
            let Ok(Named { participant }) = serde_json::from_str(line) else {
                continue;
            };
            if !id.clashes_with(&participant) {
                return Err(malformed(format!("{} names someone else", lines.file)));
            }
            first.get_or_insert(serde_json::from_str(line).map_err(malformed)?);
        }
        Ok(first)
    }

    /// Checks a session's first record against what `participant` was given.
    pub(super) fn check_session(
        &self,
        participant: &Participant,
        study: &Study,
    ) -> Result<(), String> {
        let late = participant.gets_slot_late(study);
        // Someone may leave while the slot that they asked for is on its way.
        let slot_fits = match self.slot {
            None if late => true,
            None => participant.pilot || participant.outcome == Some(Outcome::Declined),
            slot => slot == participant.slot,
        };
        let fields = [
            ("participant", self.participant == participant.id.as_str()),
            (
                "study_hash",
                self.study_hash.as_ref() == Some(&participant.version),
            ),
            ("pilot", self.pilot == Some(participant.pilot)),
            ("slot", slot_fits),
            (
                "allocation",
                self.allocation.is_none() && !late || self.allocation == participant.allocation,
            ),
        ];
        match fields.into_iter().find(|(_, agrees)| !agrees) {
            Some((field, _)) => Err(format!("the field {field:?} is not what the server gave")),
            None => Ok(()),
        }
    }
}

/// Checks a session's `slot` record against what `participant` was given.
pub(super) fn check_placement(logged: &Placement, participant: &Participant) -> Result<(), String> {
    // A pilot's own session works out its place.
    let fits = participant.pilot && logged.slot.is_none()
        || participant.slot.is_some() && *logged == participant.placement();
    fits.then_some(())
        .ok_or_else(|| "the slot record is not what the server gave".into())
}

/// A game's number, and that of an attempt at it.
type Attempt = (u32, u32);

/// What one of the logs says about a game.
pub(super) enum GameClaim {
    /// The session has started it, at this time of day.
    Started(Attempt, Option<String>),
    /// It ended for this reason, with these lines or this result.
    Ended(Attempt, (Reason, Option<u32>, Option<GameResult>)),
}

impl GameClaim {
    /// Keeps it, or refuses it if the game and its session then disagree.
    pub(super) fn note(
        &self,
        connection: &Connection,
        participant: i64,
    ) -> Result<(), Rollback<Refusal>> {
        match self {
            Self::Started((game, attempt), started) => {
                connection
                    .prepare_cached(
                        "INSERT OR IGNORE INTO started_games VALUES (?, ?, ?, ?, NULL)",
                    )?
                    .execute((participant, game, attempt, started))?;
            }
            Self::Ended((game, attempt), ending) => {
                let mut note = connection.prepare_cached(
                    "UPDATE started_games SET ending = coalesce(ending, ?1)
                     WHERE participant = ?2 AND game = ?3 AND attempt = ?4 RETURNING ending = ?1",
                )?;
                let row = (to_json(ending)?, participant, game, attempt);
                if note.query_row(row, |row| row.get(0)).optional()? == Some(false) {
                    let cause = format!("game {game} and its session disagree on how it ended");
                    return Err(malformed(cause).into());
                }
            }
        }
        Ok(())
    }
}

/// Refuses a game's new log, unless its session has started it and it opens with its own header.
pub(super) fn allow_new_log(
    connection: &Connection,
    participant: i64,
    file: LogFile,
    owner: Option<&LogOwner>,
) -> Result<(), Rollback<Refusal>> {
    let LogFile::Game { number, attempt } = file else {
        return Ok(());
    };
    let mut started = connection.prepare_cached(
        "SELECT 1 FROM started_games WHERE participant = ? AND game = ? AND attempt = ?
         AND (started IS NULL OR started = ?)",
    )?;
    if owner.and_then(|owner| owner.game.zip(owner.attempt)) != Some((number, attempt)) {
        return Err(malformed(format!("{file} does not begin with its own header")).into());
    }
    let began = owner.map(|owner| &owner.started);
    if !started.exists((participant, number, attempt, began))? {
        return Err(malformed(format!("the session's log has not started {file}")).into());
    }
    Ok(())
}
