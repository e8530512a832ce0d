//! What ends a session by link early.

use fourfive_protocol::Refusal;

use super::StorageError;

/// Why a session by link cannot begin, or cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum StudyError {
    /// The server will not have it.
    Refused(Refusal),
    /// The page cannot keep its records.
    Storage(StorageError),
    /// What the server holds of the session has this fault.
    Unreadable(String),
}

impl From<Refusal> for StudyError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StorageError> for StudyError {
    fn from(error: StorageError) -> Self {
        Self::Storage(error)
    }
}
