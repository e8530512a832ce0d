use fourfive_study::Debrief;
use serde::{Deserialize, Serialize};

use crate::SessionEnd;

/// Why the server did not do what a participant's browser asked. It displays as plain words for
/// the participant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "refusal", rename_all = "kebab-case")]
pub enum Refusal {
    /// The page speaks another protocol.
    #[error("This page and the server are of different versions. Reload the page.")]
    Version,
    /// The request is not one of the protocol's, the link is not sound, or a log is not the sender's.
    #[error("The server cannot use this request: {cause}.")]
    Malformed {
        /// What is wrong with it.
        cause: String,
    },
    /// No study, file or route has that name.
    #[error("This server has no such study. Check the link.")]
    NotFound,
    /// The study takes no newcomers.
    #[error("This study is closed.")]
    Closed,
    /// The study has a roster without this ID.
    #[error("This ID is not on the study's list. Check it, or ask the researcher.")]
    NotListed,
    /// Another browser began with this ID, in some letter case.
    #[error(
        "This ID is already in use. If it is yours, go on in the browser that you began in, or ask \
         the researcher for a link that lets you go on here."
    )]
    Taken,
    /// The session is over. Only the holder of its secret is told so.
    #[error("This session is over.")]
    Finished {
        /// How it ended.
        end: SessionEnd,
        /// What its closing screen showed.
        debrief: Option<Box<Debrief>>,
    },
    /// A chunk came with an ID and a secret that do not belong together, or no longer do.
    #[error("The server does not know this browser's session. It may have gone on elsewhere.")]
    Stranger,
    /// The session was deleted at the participant's wish. The browser should drop its copy.
    #[error("This session's data were deleted.")]
    Deleted,
    /// A chunk before this one is missing.
    #[error("Some records are missing: the server expects chunk {expected}.")]
    Gap {
        /// The number that comes next.
        expected: u32,
    },
    /// The server holds other records under this chunk's number.
    #[error("The server holds other records in this place, and expects chunk {expected}.")]
    Conflict {
        /// The number that comes next.
        expected: u32,
    },
    /// A size or a count is past its limit for good.
    #[error("The server's limit of {limit} was reached.")]
    Limit {
        /// Such as "100 MiB per participant".
        limit: String,
    },
    /// A rate is past its limit, or the server cannot write just now. Only this refusal passes:
    /// send the same request again in a few seconds.
    #[error("The server is busy: {cause}. Try again in a moment.")]
    Busy {
        /// What it is short of.
        cause: String,
    },
}

impl Refusal {
    /// The HTTP status that it comes with.
    pub const fn status(&self) -> u16 {
        match self {
            Self::Version | Self::Malformed { .. } => 400,
            Self::Closed | Self::NotListed | Self::Stranger => 403,
            Self::NotFound => 404,
            Self::Taken | Self::Finished { .. } | Self::Gap { .. } | Self::Conflict { .. } => 409,
            Self::Deleted => 410,
            Self::Limit { .. } => 413,
            Self::Busy { .. } => 429,
        }
    }
}
