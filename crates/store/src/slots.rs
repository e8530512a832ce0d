//! Slots in a design. Each taken slot is a file, `DATA/.slots/STUDY/NUMBER`, that holds the ID.
//! Making a file is atomic even on a shared drive, and it outlasts a folder that is archived.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use fourfive_study::ParticipantId;
use walkdir::WalkDir;

use crate::{StoreError, folder::sync_folder};

const SLOTS: &str = ".slots";

/// The slot that `id` holds already, or else the lowest free one.
pub(crate) fn take(data: &Path, study: &str, id: &ParticipantId) -> Result<u32, StoreError> {
    let folder = data.join(SLOTS).join(study.to_ascii_lowercase());
    fs::create_dir_all(&folder).map_err(StoreError::io("create", &folder))?;
    if let Some((slot, _)) = held_by(&folder, id).next() {
        return Ok(slot);
    }
    let mut slot = 0;
    loop {
        slot += 1;
        let path = folder.join(slot.to_string());
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            file => file.map_err(StoreError::io("create", &path))?,
        };
        if let Err(error) = file
            .write_all(id.as_str().as_bytes())
            .and_then(|()| file.sync_all())
        {
            let _ = fs::remove_file(&path);
            return Err(StoreError::io("write", &path)(error));
        }
        sync_folder(&folder);
        return Ok(slot);
    }
}

/// Frees the slots that `id` holds under `data` for the next participant, and returns them. The
/// participant's logs stay as they are.
pub fn release_slot(data: &Path, id: &ParticipantId) -> Result<Vec<u32>, StoreError> {
    let held: Vec<_> = held_by(&data.join(SLOTS), id).collect();
    let free = |(slot, path): (u32, PathBuf)| {
        fs::remove_file(&path)
            .map(|()| slot)
            .map_err(StoreError::io("remove", &path))
    };
    held.into_iter().map(free).collect()
}

fn held_by(folder: &Path, id: &ParticipantId) -> impl Iterator<Item = (u32, PathBuf)> {
    WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| {
            let slot = entry.file_name().to_str()?.parse().ok()?;
            id.clashes_with(fs::read_to_string(entry.path()).ok()?.trim())
                .then(|| (slot, entry.into_path()))
        })
}
