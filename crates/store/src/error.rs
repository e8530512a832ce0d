use std::{
    io,
    path::{Path, PathBuf},
};

/// Why data could not be stored or found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The ID, in this or another letter case, already has data.
    #[error("{} already exists, and is never overwritten; choose another ID", .0.display())]
    Taken(PathBuf),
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
}
