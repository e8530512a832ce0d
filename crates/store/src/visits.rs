//! Who is due for a visit in a lab.

use std::{fs, fs::File, io::BufReader, path::Path};

use fourfive_study::{History, Study, log::LogFile};

use crate::{StoreError, slots::RELEASED, versions};

/// Each session of some version of `study` under `data` by ID, and whether it is over: finished,
/// or its slot released.
pub fn sessions_of(data: &Path, study: &Study) -> Result<Vec<(History, bool)>, StoreError> {
    let mut sessions = Vec::new();
    for entry in fs::read_dir(data).map_err(StoreError::io("read", data))? {
        let folder = entry.map_err(StoreError::io("read", data))?.path();
        let path = folder.join(LogFile::Session.to_string());
        if !path.is_file() {
            continue;
        }
        let log = File::open(&path).map_err(StoreError::io("read", &path))?;
        let history = History::read(BufReader::new(log)).map_err(std::io::Error::other);
        let history = history.map_err(StoreError::io("read", &path))?;
        if let Some(history) = history.filter(|history| versions::is_of(&history.header, study)) {
            let over = history.outcome.is_some() || folder.join(RELEASED).exists();
            sessions.push((history, over));
        }
    }
    sessions.sort_by(|a, b| a.0.header.participant.cmp(&b.0.header.participant));
    Ok(sessions)
}
