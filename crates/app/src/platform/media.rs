//! Playing a study's sound or video.

use std::time::Duration;

use eframe::egui::Rect;

/// A browser's own player, for one file. Dropping it stops it, and any change wakes the app.
pub(crate) trait MediaPlayer {
    fn set_playing(&mut self, on: bool);

    /// What it is doing, and how far into the file it is.
    fn status(&self) -> (PlayerState, Duration);

    /// Puts the picture over this part of the window, in the system's own points, or hides it.
    fn place(&self, rect: Option<Rect>);
}

#[cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "only a browser awaits a press")
)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerState {
    /// Paused, or waiting for data.
    Still,
    /// It starts at a click, a tap or Enter, which the player hears by itself.
    AwaitsPress,
    Playing,
    Ended,
    Failed,
}
