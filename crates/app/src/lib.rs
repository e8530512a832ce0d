//! Internal to fourfive: the screens and the platform beneath them.
//!
//! The screens know no system: they take time, keys, sound and storage from a
//! platform. The desktop's is the only one, so `run` does not exist in a browser.

#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

mod app;
mod focus;
mod full_screen;
mod look;
mod platform;
mod player;
mod screens;
mod start;
#[cfg(test)]
mod tests;

#[cfg(not(target_arch = "wasm32"))]
pub use platform::window::{WindowError, run};
pub use start::{BlocksOptions, GomokuOptions, Start, StudyOptions};
