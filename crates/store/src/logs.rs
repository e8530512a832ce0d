use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::StoreError;

/// A log that was found on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogPath {
    /// A `session.jsonl`.
    Session(PathBuf),
    /// A game's log.
    Game(PathBuf),
}

/// The logs in a folder at any depth, in the order of their names; or the file `path` itself.
pub fn find_logs(path: &Path) -> Result<Vec<LogPath>, StoreError> {
    let mut logs = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(path).to_owned();
            let cause = error
                .into_io_error()
                .unwrap_or(std::io::Error::other("a link loops"));
            StoreError::io("read", &place)(cause)
        })?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type().is_dir() {
            continue;
        }
        if name.starts_with("session") && name.ends_with(".jsonl") {
            logs.push(LogPath::Session(entry.into_path()));
        } else if entry.depth() == 0 || name.starts_with("game-") && name.ends_with(".jsonl") {
            logs.push(LogPath::Game(entry.into_path()));
        }
    }
    Ok(logs)
}
