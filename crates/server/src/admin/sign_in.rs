//! Who may see the page: a browser that has signed in, or a script that sends the token.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use askama::Template;
use axum::{
    Form,
    extract::{FromRequestParts, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{Admin, Problem};
use crate::token::{random, same};

const LONGEST_VISIT: Duration = Duration::from_secs(12 * 3600);

/// When each browser signed in, by its form key.
#[derive(Default)]
pub(super) struct Visits(Mutex<HashMap<String, Instant>>);

impl Visits {
    fn current(&self) -> MutexGuard<'_, HashMap<String, Instant>> {
        let mut visits = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        visits.retain(|_, began| began.elapsed() < LONGEST_VISIT);
        visits
    }
}

/// Proof that a request is the researcher's.
pub(super) struct Researcher {
    /// What a browser's forms must carry, since another site can make it send its cookie. A script
    /// needs none.
    pub(super) form_key: Option<String>,
}

impl Researcher {
    pub(super) fn of(admin: &Admin, headers: &HeaderMap) -> Option<Self> {
        let values = |name| headers.get_all(name).into_iter().flat_map(|v| v.to_str());
        let mut tokens = values(header::AUTHORIZATION).flat_map(|v| v.strip_prefix("Bearer "));
        if tokens.any(|token| admin.studies.token.is(token)) {
            return Some(Self { form_key: None });
        }
        let (name, visits) = (admin.cookie_name(), admin.visits.current());
        let cookies = values(header::COOKIE).flat_map(|value| value.split(';'));
        let ours = cookies.flat_map(|cookie| cookie.trim().strip_prefix(&name)?.strip_prefix('='));
        let mut keys = ours.map(|cookie| admin.form_key(cookie));
        let form_key = Some(keys.find(|key| visits.contains_key(key))?);
        Some(Self { form_key })
    }

    /// Refuses a form that did not come from the researcher's own page.
    pub(super) fn sent(&self, key: &str) -> Result<(), Problem> {
        let own = self.form_key.as_ref().is_none_or(|own| same(own, key));
        let message = "Nothing was changed: the form is out of date, or came from another site.";
        own.then_some(())
            .ok_or_else(|| Problem::new(StatusCode::FORBIDDEN, message))
    }
}

impl FromRequestParts<Arc<Admin>> for Researcher {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, admin: &Arc<Admin>) -> Result<Self, Problem> {
        let refusal = || Problem::new(StatusCode::FORBIDDEN, "Sign in first.");
        Self::of(admin, &request.headers).ok_or_else(refusal)
    }
}

impl Admin {
    /// Servers on one machine share a browser's cookies, so each has its own name.
    fn cookie_name(&self) -> String {
        format!("fourfive-{:.8}", self.studies.token.derive("cookie"))
    }

    fn form_key(&self, cookie: &str) -> String {
        self.studies.token.derive(&format!("form {cookie}"))
    }
}

#[derive(Template)]
#[template(path = "sign_in.html")]
pub(super) struct SignInPage {
    pub(super) wrong: bool,
}

#[derive(Deserialize)]
pub(super) struct SignIn {
    token: String,
}

pub(super) async fn sign_in(
    State(admin): State<Arc<Admin>>,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<Response, Problem> {
    if !admin.studies.token.is(&form.token) {
        tracing::warn!("someone tried to sign in with a wrong token");
        let page = Html(SignInPage { wrong: true }.to_string());
        return Ok((StatusCode::FORBIDDEN, page).into_response());
    }
    let visit = random().map_err(Problem::internal)?;
    let mut visits = admin.visits.current();
    visits.insert(admin.form_key(&visit), Instant::now());
    let mut hints = ["origin", "x-forwarded-proto"].into_iter();
    let tls = hints.any(|name| {
        let value = headers.get(name);
        value.is_some_and(|value| value.as_bytes().starts_with(b"https"))
    });
    // With no `Path`, it holds for `admin` under whatever path a proxy has put the server.
    let cookie = format!(
        "{}={visit}; HttpOnly; SameSite=Strict{}",
        admin.cookie_name(),
        if tls { "; Secure" } else { "" }
    );
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("../admin")).into_response())
}

#[derive(Deserialize)]
pub(super) struct SignOut {
    key: String,
}

pub(super) async fn sign_out(
    State(admin): State<Arc<Admin>>,
    researcher: Researcher,
    Form(form): Form<SignOut>,
) -> Result<Redirect, Problem> {
    researcher.sent(&form.key)?;
    admin.visits.current().remove(&form.key);
    Ok(Redirect::to("../admin"))
}
