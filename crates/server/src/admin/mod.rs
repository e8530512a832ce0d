//! The researcher's page. Its links are relative and it runs no script.

mod actions;
mod download;
mod overview;
mod page;
mod person;
mod sign_in;

use std::{path::PathBuf, sync::Arc};

use askama::Template;
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use tokio::sync::Mutex;
use url::Url;

use self::sign_in::SignIns;
use crate::{StartError, database::DatabaseError, studies::Studies};

struct Admin {
    studies: Arc<Studies>,
    base: Url,
    sign_ins: SignIns,
    /// The folder for a report's copy of the logs. Whoever holds it has the only copy there.
    scratch: Arc<Mutex<PathBuf>>,
}

/// First finishes any deletion that a crash cut short.
pub(crate) async fn routes(
    studies: Arc<Studies>,
    base: Url,
    scratch: PathBuf,
) -> Result<Router, StartError> {
    download::clear(&scratch).map_err(StartError::io("remove", &scratch))?;
    if let Err(error) = actions::scrub(&studies.database).await {
        tracing::error!("a deleted participant may be left in the database's files: {error}");
    }
    Ok(Router::new()
        .route("/admin", get(page::show))
        .route("/admin/", get(Redirect::permanent("../admin")))
        .route("/admin/sign-in", post(sign_in::sign_in))
        .route("/admin/sign-out", post(sign_in::sign_out))
        .route("/admin/change", post(actions::change))
        .route("/admin/data", get(download::data))
        .route("/admin/report", get(download::report))
        .layer(DefaultBodyLimit::max(4096))
        .with_state(Arc::new(Admin {
            studies,
            base,
            sign_ins: SignIns::default(),
            scratch: Arc::new(Mutex::new(scratch)),
        })))
}

/// Why a route under `admin/` did nothing.
#[derive(Template)]
#[template(path = "problem.html")]
struct Problem {
    status: StatusCode,
    message: String,
}

impl Problem {
    fn new(status: StatusCode, message: impl ToString) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    fn internal(error: impl std::fmt::Display) -> Self {
        tracing::error!("{error}");
        let message = format!("The server failed: {error}.");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

impl From<DatabaseError> for Problem {
    fn from(error: DatabaseError) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Html(self.to_string())).into_response()
    }
}
