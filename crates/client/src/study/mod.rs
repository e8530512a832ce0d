//! A participant's side of a study by link.

mod client;
mod enrol;
mod error;
mod keys;
mod page;
mod queue;
mod upload;

pub use client::StudyClient;
pub use enrol::Enrolled;
pub use error::StudyError;
pub use keys::StorageKeys;
pub use page::{Page, Storage, StorageError};
pub use queue::{Failure, UploadQueue, UploadTask};
