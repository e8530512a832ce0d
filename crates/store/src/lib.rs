//! Internal to fourfive, with no promise of stability: study files and participants' folders on disk.
#![warn(unreachable_pub)]

mod browser;
mod collection;
mod enrol;
mod error;
mod folder;
mod pack;
mod places;
mod record_file;
mod release;
mod slots;
mod study_file;
mod versions;
mod visits;
mod writer;

pub use browser::BrowserSessions;
pub use collection::{Collection, Log, Sitting};
pub use enrol::{Admission, Applicant, admit, has_folder, sole_unfinished, unfinished};
pub use error::StoreError;
pub use folder::{Folder, default_data_folder};
pub use record_file::{create_record, read_record, replace_record};
pub use release::release_slot;
pub use study_file::StudyFile;
pub use versions::changes_since_last_session;
pub use visits::sessions_of;
pub use writer::Writer;
