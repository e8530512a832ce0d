//! Where a session's records go.

use std::path::PathBuf;

use fourfive_study::Output;

/// One participant's logs, open for appending.
pub(crate) trait Logs {
    /// Queues the records and returns at once.
    fn append(&mut self, batch: Vec<Output>);

    /// Whether writing has failed, after which nothing more is written.
    fn have_failed(&self) -> bool;

    /// Waits until all is stored, and packs it for sending back.
    fn finish(self: Box<Self>) -> Saved;
}

/// What became of a session's logs.
pub(crate) enum Saved {
    /// They are whole, and in this archive.
    Packed(PathBuf),
    /// They are whole, but could not be packed.
    Unpacked { folder: PathBuf, cause: String },
    /// Writing failed. The folder holds what came before.
    CutShort { folder: PathBuf, cause: String },
}
