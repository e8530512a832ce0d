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
    http::{HeaderMap, Method, StatusCode, Uri, header, request::Parts},
    response::{Html, IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{Admin, Problem};
use crate::token::{random, same};

const LONGEST_VISIT: Duration = Duration::from_secs(12 * 3600);

/// When each browser signed in, by its form key.
#[derive(Default)]
pub(super) struct SignIns(Mutex<HashMap<String, Instant>>);

impl SignIns {
    fn current(&self) -> MutexGuard<'_, HashMap<String, Instant>> {
        let mut sign_ins = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sign_ins.retain(|_, began| began.elapsed() < LONGEST_VISIT);
        sign_ins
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
        let (name, sign_ins) = (admin.cookie_name(), admin.sign_ins.current());
        let cookies = values(header::COOKIE).flat_map(|value| value.split(';'));
        let ours = cookies.flat_map(|cookie| cookie.trim().strip_prefix(&name)?.strip_prefix('='));
        let mut keys = ours.map(|cookie| admin.form_key(cookie));
        let form_key = Some(keys.find(|key| sign_ins.contains_key(key))?);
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
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, admin: &Arc<Admin>) -> Result<Self, Response> {
        Self::of(admin, &request.headers).ok_or_else(|| match request.method {
            Method::GET => SignInPage::before(&request.uri).refusal(),
            _ => Problem::new(StatusCode::FORBIDDEN, "Sign in first.").into_response(),
        })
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
    wrong: bool,
    /// Whether it is shown under `admin/`, which its relative links depend on.
    nested: bool,
    next: String,
}

impl SignInPage {
    /// The page that leads on to `uri`.
    pub(super) fn before(uri: &Uri) -> Self {
        let asked = uri.path_and_query().map_or("", |asked| asked.as_str());
        Self {
            wrong: false,
            nested: uri.path() != "/admin",
            next: own_page(asked.trim_start_matches('/')).to_owned(),
        }
    }

    fn refusal(self) -> Response {
        (StatusCode::FORBIDDEN, Html(self.to_string())).into_response()
    }
}

/// `asked` if it is one of the researcher's pages and fits into the form, or else the first page.
fn own_page(asked: &str) -> &str {
    let path = asked.split('?').next();
    let own = matches!(path, Some("admin" | "admin/data" | "admin/report"));
    let fits = asked.len() <= 1000 && asked.bytes().all(|byte| byte.is_ascii_graphic());
    if own && fits { asked } else { "admin" }
}

#[derive(Deserialize)]
pub(super) struct SignIn {
    token: String,
    #[serde(default)]
    next: String,
}

pub(super) async fn sign_in(
    State(admin): State<Arc<Admin>>,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<Response, Problem> {
    let next = own_page(&form.next).to_owned();
    if !admin.studies.token.is(&form.token) {
        tracing::warn!("someone tried to sign in with a wrong token");
        let page = SignInPage {
            wrong: true,
            nested: true,
            next,
        };
        return Ok(page.refusal());
    }
    let visit = random().map_err(Problem::internal)?;
    let mut sign_ins = admin.sign_ins.current();
    sign_ins.insert(admin.form_key(&visit), Instant::now());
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
    let onward = Redirect::to(&format!("../{next}"));
    Ok(([(header::SET_COOKIE, cookie)], onward).into_response())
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
    admin.sign_ins.current().remove(&form.key);
    Ok(Redirect::to("../admin"))
}
