//! The routes of a participant's browser, and the records that it sends.

mod catalogue;
mod check;
mod chunks;
mod enrol;
mod limits;
mod logs;
mod participant;
mod request;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Response},
    routing::{any, get, post},
};
use fourfive_protocol::{Farewell, Refusal, STUDY_PROTOCOL, StudyOffer};
use fourfive_study::Study;
use rusqlite::Connection;
use tokio::sync::{Notify, Semaphore};

pub(crate) use self::{
    catalogue::Catalogue,
    logs::{Ending, Log, LogReader},
    participant::Participant,
};
use self::{limits::Rates, request::Refused};
use crate::{StartError, database::Database, token::Token};

/// What the participants' routes and the researcher's page share.
pub(crate) struct Studies {
    pub(crate) database: Database,
    pub(crate) catalogue: Catalogue,
    pub(crate) token: Token,
    rates: Rates,
    /// One permit for each byte of the requests that are in memory.
    buffers: Semaphore,
    /// Wakes the task that checks logs.
    due: Notify,
}

impl Studies {
    /// Records `served` in the database, and starts checking the logs that are due.
    pub(crate) async fn open(
        database: Database,
        served: Vec<Study>,
        token: Token,
    ) -> Result<Arc<Self>, StartError> {
        let studies = Arc::new(Self {
            catalogue: Catalogue::open(&database, served).await?,
            database,
            token,
            rates: Rates::default(),
            buffers: Semaphore::new(limits::BUFFERED_BYTES),
            due: Notify::new(),
        });
        tokio::spawn(check::keep_up(studies.clone()));
        Ok(studies)
    }

    pub(crate) fn routes(self: Arc<Self>) -> Router {
        Router::new()
            .route("/api/v1/studies/{study}", get(offer))
            .route("/api/v1/studies/{study}/enrol", post(enrol::enrol))
            .route("/api/v1/studies/{study}/chunks", post(chunks::deliver))
            .route("/api/v1/files/{sha256}", get(file))
            .route("/api/{*rest}", any(unknown))
            .with_state(self)
    }

    /// The only place where an end URL is filled in.
    fn farewell(&self, study: &str, participant: &Participant) -> Option<Farewell> {
        let outcome = participant.outcome?;
        let url = self.catalogue.served(study).and_then(|served| {
            let online = &served.study.online;
            online.end_url(outcome, &participant.id, &participant.parameters)
        });
        Some(Farewell { outcome, url })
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
        open,
    }))
}

async fn file(
    State(studies): State<Arc<Studies>>,
    Path(sha256): Path<String>,
) -> Result<Response, Refused> {
    let bytes = studies.catalogue.file(&sha256).ok_or(Refusal::NotFound)?;
    let forever = [(header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    Ok((forever, bytes).into_response())
}

async fn unknown(Path(rest): Path<String>) -> Refused {
    if rest.starts_with("v1/") {
        Refusal::NotFound.into()
    } else {
        Refusal::Version.into()
    }
}
