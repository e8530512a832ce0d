//! Internal to fourfive, with no promise of stability: participants' folders on disk.

mod error;
mod folder;
mod logs;
mod pack;
mod writer;

pub use error::StoreError;
pub use folder::{Folder, default_data_folder};
pub use logs::{LogPath, find_logs};
pub use writer::Writer;
