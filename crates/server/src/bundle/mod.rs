//! Serving the app for the browser.

mod embedded;

use std::{
    env,
    path::{Path, PathBuf},
};

use askama::Template;
use axum::{
    Router,
    http::{HeaderValue, StatusCode, header},
    response::Html,
    routing::get,
};
use tower_http::{services::ServeDir, set_header::SetResponseHeaderLayer};

use crate::StartError;

/// eframe places its hidden elements with `style` attributes.
const APP_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    worker-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; \
    img-src 'self' data: blob:; media-src 'self' blob:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Where a server finds the app for the browser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bundle {
    /// In this folder.
    Folder(PathBuf),
    /// Inside the program.
    Embedded,
    /// Nowhere. Desktop apps can still use the server.
    Missing,
}

#[derive(Template)]
#[template(path = "no_bundle.html")]
struct NoBundle;

impl Bundle {
    pub(crate) fn find(given: Option<&Path>, data: &Path) -> Result<Self, StartError> {
        let folder = match given {
            Some(folder) if folder.join("index.html").is_file() => folder.to_owned(),
            Some(folder) => return Err(StartError::NoBundle(folder.to_owned())),
            None if !embedded::FILES.is_empty() => return Ok(Self::Embedded),
            None => match built_beside_the_program() {
                Some(folder) => folder,
                None => return Ok(Self::Missing),
            },
        };
        let real = |path: &Path| path.canonicalize().map_err(StartError::io("find", path));
        if real(data)?.starts_with(real(&folder)?) {
            return Err(StartError::DataInBundle(folder));
        }
        Ok(Self::Folder(folder))
    }

    pub(crate) fn routes(&self) -> Router {
        let files = match self {
            Self::Folder(folder) => {
                let files = ServeDir::new(folder).precompressed_br();
                Router::new().fallback_service(files.precompressed_gzip())
            }
            Self::Embedded => embedded::routes(embedded::FILES),
            Self::Missing => {
                let page = Html(NoBundle.to_string());
                return Router::new().route("/", get((StatusCode::SERVICE_UNAVAILABLE, page)));
            }
        };
        let set =
            |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
        // The names stay the same from version to version, so a browser asks before it reuses one.
        files
            .layer(set(header::CACHE_CONTROL, "no-cache"))
            .layer(set(header::VARY, "accept-encoding"))
            .layer(set(header::CONTENT_SECURITY_POLICY, APP_POLICY))
    }
}

/// `target/web`, for a program in `target/release`. No other folder of that name is published.
fn built_beside_the_program() -> Option<PathBuf> {
    let folder = env::current_exe().ok()?.parent()?.with_file_name("web");
    folder.join("page_bg.wasm").is_file().then_some(folder)
}
