//! Where a session's records go.

use std::path::PathBuf;

use fourfive_study::{Enrolment, Event, History, ParticipantId, Placement, Study, Text};

/// Who asks for a folder, and on what terms.
#[cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, reason = "a browser has no folders")
)]
pub(crate) struct Applicant {
    pub(crate) participant: ParticipantId,
    pub(crate) pilot: bool,
    pub(crate) draws_slot: bool,
    /// If not, a session can only be resumed.
    pub(crate) may_begin: bool,
}

/// A participant's folder, which no other run can have meanwhile.
pub(crate) struct Claim {
    /// Dropped unused, they give the participant's slot back.
    pub(crate) logs: Box<dyn Logs>,
    pub(crate) entry: Entry,
}

/// How a participant comes into a session.
pub(crate) enum Entry {
    /// At its start. The choice of music is still open.
    New(Enrolment),
    /// Where an unfinished one stopped.
    Resume(Box<History>),
}

/// Why a session cannot begin, or cannot go on.
#[derive(Clone)]
pub(crate) struct Refusal {
    pub(crate) text: Text,
    /// In the system's words; may be empty.
    pub(crate) detail: String,
}

impl Refusal {
    pub(crate) fn new(text: Text, detail: impl ToString) -> Self {
        Self {
            text,
            detail: detail.to_string(),
        }
    }
}

/// What a session keeps for the case that it is interrupted. It is no data, and never leaves the device.
#[derive(Clone, Copy)]
pub(crate) enum NoteKind {
    /// The answers on a page that has not been handed in.
    Draft,
    /// That the participant has yet to close the debrief.
    DebriefDue,
}

/// A small text beside a participant's logs.
pub(crate) trait ResumeNote {
    /// What an earlier run has left.
    fn read(&self) -> Option<String>;

    /// Replaces or deletes it, and returns at once.
    fn write(&mut self, text: Option<String>);
}

/// One participant's logs, open for appending.
pub(crate) trait Logs {
    fn note(&self, kind: NoteKind) -> Box<dyn ResumeNote>;

    /// Queues the events' records and returns at once.
    fn append(&mut self, batch: Vec<Event>);

    /// The slot that the session waits for, once it has come. Until then it is asked for again and
    /// again. If it cannot be given, the logs [have failed](Self::have_failed).
    fn place(&mut self, study: &Study, stratum: Option<String>) -> Option<Placement>;

    /// Whether writing has failed, after which nothing more is written.
    fn have_failed(&self) -> bool;

    /// Waits until all is stored, and packs it for sending back. The slot of one who
    /// did not take part is given back.
    fn finish(self: Box<Self>, took_part: bool) -> Saved;
}

/// What became of a session's logs.
#[cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, reason = "a browser has no folders")
)]
pub(crate) enum Saved {
    /// They are whole, and in this archive.
    Packed(PathBuf),
    /// They are whole, but could not be packed.
    Unpacked { folder: PathBuf, cause: String },
    /// They are on their way to the study's server.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    Sending,
    /// Writing failed. The folder holds what came before.
    CutShort { folder: PathBuf, cause: String },
}
