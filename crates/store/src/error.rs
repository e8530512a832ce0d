use std::{
    io,
    path::{Path, PathBuf},
};

use fourfive_study::ParticipantId;

/// Why data could not be stored or found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The ID has data that cannot be added to.
    #[error("{} {why}, and is never overwritten; choose another ID", path.display())]
    Taken {
        /// What exists.
        path: PathBuf,
        /// What is the matter with it.
        why: &'static str,
    },
    /// A slot that was used is not given out again.
    #[error("{} holds a completed session; to replace it all the same, move that folder away first", .0.display())]
    Completed(PathBuf),
    /// Another run has the participant's folder.
    #[error("{} is in use by another run of fourfive; close that one first", .0.display())]
    Busy(PathBuf),
    /// The study has a roster without this ID.
    #[error(
        "the ID {0} is not on the study's roster; check it, or add IDs with `fourfive study assign`"
    )]
    NotOnRoster(ParticipantId),
    /// A file's content is wrong.
    #[error("{}:{fault}", path.display())]
    Content {
        /// The file.
        path: PathBuf,
        /// The line and the cause.
        fault: String,
    },
    /// The system refused.
    #[error("cannot {verb} {}: {cause}", path.display())]
    Io {
        /// What was tried.
        verb: &'static str,
        /// On what.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
}

impl StoreError {
    pub(crate) fn io(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Io {
            verb,
            path: path.to_owned(),
            cause: error.to_string(),
        }
    }

    pub(crate) fn content(path: &Path, fault: impl ToString) -> Self {
        Self::Content {
            path: path.to_owned(),
            fault: fault.to_string(),
        }
    }
}
