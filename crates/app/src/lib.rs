//! Internal to fourfive: the screens and the platform beneath them.
//!
//! The screens know no system: they take time, keys, sound and storage from a
//! platform: the desktop's with `run`, or a browser's with `run_in_page`.

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod focus;
mod full_screen;
mod look;
mod platform;
mod screens;
mod start;
mod tabbing;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use fourfive_client::{Host, Hosted};
use platform::StudyLink;
pub use start::{BlocksOptions, BlocksPage, GomokuOptions, Newcomers, Online, Start, StudyOptions};
#[cfg(target_arch = "wasm32")]
pub use web::run_in_page;
#[cfg(not(target_arch = "wasm32"))]
pub use window::{WindowError, run};
