//! Asking the player for a file.

use eframe::egui::Ui;

/// What the file is wanted for.
pub(crate) enum FileRequest {
    /// With the endings of the names to offer.
    Open(&'static [&'static str]),
    Save {
        /// The name to suggest, without an ending.
        stem: String,
        /// Each ending, with the text or why there can be none. The first is the usual one.
        formats: Vec<(&'static str, Result<String, String>)>,
    },
}

/// A file's name and content.
pub(crate) struct OpenedFile {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) enum Picked {
    Opened(OpenedFile),
    /// With the place, for the player to read.
    Saved(String),
    Cancelled,
}

/// It has the window and the keys until it has an answer, and tells of its own failures.
pub(crate) trait FileDialog {
    fn key(&mut self, code: &str);

    fn ui(&mut self, ui: &mut Ui) -> Option<Picked>;
}
