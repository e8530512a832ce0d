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
    #[error("{} holds a completed session; to replace it all the same, move that folder and its zip away first", .0.display())]
    Completed(PathBuf),
    /// A place in permuted blocks cannot be released.
    #[error(
        "{0} has a place in permuted blocks, which is never given again, since that would foretell the next person's group; enrol one more instead"
    )]
    PlaceStays(ParticipantId),
    /// A pack cannot draw permuted blocks.
    #[error(
        "a pack cannot run a study with [allocation], because participants' computers share no list of permuted blocks; run it by link or in the lab, or replace [allocation] with a roster"
    )]
    BlocksInPack,
    /// The window and the browser's server each count slots from 1. The word is `with` or `without`.
    #[error("{} has participants of this study who sat it {} --browser, and their slots would be given again; run it the same way, or give another --data", .0.display(), .1)]
    OtherCounter(PathBuf, &'static str),
    /// Another run has the participant's folder.
    #[error("{} is in use by another run of fourfive; close that one first", .0.display())]
    Busy(PathBuf),
    /// The study has a roster without this ID.
    #[error(
        "the ID {0} is not on the study's roster; check it, or add IDs with `fourfive study assign`"
    )]
    NotOnRoster(ParticipantId),
    /// The applicant may only resume, and has nothing to resume.
    #[error("{0} has no unfinished session")]
    NothingToResume(ParticipantId),
    /// A session's version of its study names a file that was not kept.
    #[error("{} holds a session that began before {file:?} was changed or removed; put the earlier file back to resume it", path.display())]
    LostFile {
        /// The participant's folder.
        path: PathBuf,
        /// The file's name in the study.
        file: String,
    },
    /// No study was named. Each that there is comes with its number of sessions.
    #[error("there are several studies here, and they are never pooled; choose one with --study NAME:{}", list(.0))]
    SeveralStudies(Vec<(String, usize)>),
    /// The study that was named is not among those that there are.
    #[error("no session here is of the study {:?}{}{}", .0, if .1.is_empty() { "" } else { "; --study takes one of:" }, list(.1))]
    NoSuchStudy(String, Vec<(String, usize)>),
    /// The ID holds a slot in each of these studies.
    #[error("{} holds a slot in several studies; choose one with --study NAME: {}", .0, .1.join(", "))]
    SeveralSlots(ParticipantId, Vec<String>),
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

fn list(studies: &[(String, usize)]) -> String {
    let line = |(name, sessions): &(String, usize)| match sessions {
        1 => format!("\n  {name} (1 session)"),
        _ => format!("\n  {name} ({sessions} sessions)"),
    };
    studies.iter().map(line).collect()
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
