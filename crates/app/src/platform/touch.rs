//! Fingers, with their own times. egui knows only the time of a frame.

use std::time::Duration;

use eframe::egui::{Pos2, TouchPhase};

/// A finger came down, moved or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TouchEvent {
    /// The same from a finger's start to its end.
    pub(crate) id: u64,
    pub(crate) phase: TouchPhase,
    /// In the display's pixels, from the window's corner.
    pub(crate) pos: Pos2,
    /// When it happened, on [`Platform::now`](super::Platform::now)'s clock.
    pub(crate) at: Duration,
    /// The name of what measured `at`, for logs.
    pub(crate) clock: &'static str,
}
