//! The routes of a participant's browser, and the records that it sends.

mod catalogue;
mod check;
mod chunks;
mod copies;
mod enrol;
mod files;
mod limits;
mod logs;
mod ownership;
mod participant;
mod places;
mod request;
mod slots;
mod visits;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    routing::{any, get, post},
};
use fourfive_protocol::{Refusal, STUDY_PROTOCOL, SessionEnd, StudyOffer};
use fourfive_study::{Language, Outcome, Translation};
use rusqlite::Connection;
use tokio::sync::{Mutex, Notify, Semaphore};

pub(crate) use self::{
    catalogue::{Catalogue, ServedStudy},
    copies::Copies,
    logs::{Ending, Log, LogReader},
    participant::Participant,
};
use self::{limits::Rates, request::Refused};
use crate::{
    database::{Database, DatabaseError},
    health::Health,
    token::Token,
};

/// What the participants' routes and the researcher's page share.
pub(crate) struct Studies {
    pub(crate) database: Database,
    pub(crate) catalogue: Catalogue,
    pub(crate) health: Arc<Health>,
    pub(crate) token: Token,
    copies: Option<Copies>,
    rates: Rates,
    /// One permit for each byte of the requests that are in memory.
    buffers: Semaphore,
    /// Wakes the task that checks logs.
    due: Notify,
    /// Held while a participant's logs are judged.
    judging: Mutex<()>,
}

impl Studies {
    /// Starts checking the logs that are due.
    pub(crate) fn open(
        database: Database,
        catalogue: Catalogue,
        health: Arc<Health>,
        token: Token,
        copies: Option<Copies>,
    ) -> Arc<Self> {
        let studies = Arc::new(Self {
            database,
            catalogue,
            health,
            token,
            copies,
            rates: Rates::default(),
            buffers: Semaphore::new(limits::BUFFERED_BYTES),
            due: Notify::new(),
            judging: Mutex::new(()),
        });
        tokio::spawn(check::keep_up(studies.clone()));
        studies
    }

    pub(crate) fn routes(self: Arc<Self>) -> Router {
        Router::new()
            .route("/api/v1/studies/{study}", get(offer))
            .route("/api/v1/studies/{study}/enrol", post(enrol::enrol))
            .route("/api/v1/studies/{study}/chunks", post(chunks::deliver))
            .route("/api/v1/languages/{code}", get(translation))
            .route("/api/v1/files/{sha256}", get(files::file))
            .route("/api/{*rest}", any(unknown))
            .with_state(self)
    }

    /// The only place where an end URL is filled in. That of a completed session waits until its
    /// logs have been judged.
    async fn session_end(
        self: &Arc<Self>,
        study: &str,
        participant: &Participant,
    ) -> Result<Option<SessionEnd>, DatabaseError> {
        let Some(outcome) = participant.outcome else {
            return Ok(None);
        };
        let falls_short = match (outcome, participant.fulfilled) {
            (Outcome::Completed, Some(fulfilled)) => !fulfilled,
            (Outcome::Completed, None) => !check::judge(self, participant.key).await?,
            _ => false,
        };
        let served = self.catalogue.served(study).filter(|_| !falls_short);
        let url = served.and_then(|served| {
            let online = &served.study.online;
            online.end_url(outcome, &participant.id, &participant.parameters)
        });
        Ok(Some(SessionEnd {
            outcome,
            url,
            falls_short,
        }))
    }
}

/// Whether a study takes newcomers.
pub(crate) fn is_open(connection: &Connection, study: &str) -> rusqlite::Result<bool> {
    let mut query = connection.prepare_cached("SELECT open FROM studies WHERE name = ?")?;
    query.query_row([study], |row| row.get(0))
}

/// Seconds since 1970.
pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

async fn offer(
    State(studies): State<Arc<Studies>>,
    Path(name): Path<String>,
) -> Result<Json<StudyOffer>, Refused> {
    let served = studies.catalogue.served(&name).ok_or(Refusal::NotFound)?;
    let open = studies.database.read(move |c| is_open(c, &name)).await?;
    Ok(Json(StudyOffer {
        protocol: STUDY_PROTOCOL,
        study: served.study.clone(),
        online: served.study.online.clone(),
        open: open && served.unfit.is_none(),
    }))
}

async fn translation(Path(code): Path<String>) -> Result<Json<&'static Translation>, Refused> {
    let language = Language::ALL.into_iter().find(|it| it.code() == code);
    let translation = language.and_then(Language::translation);
    Ok(Json(translation.ok_or(Refusal::NotFound)?))
}

async fn unknown(Path(rest): Path<String>) -> Refused {
    if rest.starts_with("v1/") {
        Refusal::NotFound.into()
    } else {
        Refusal::Version.into()
    }
}
