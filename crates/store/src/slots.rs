//! Slots in a design. Each taken slot is a file, `DATA/.slots/STUDY/NUMBER`, that holds the ID.
//! Making a file is atomic even on a shared drive, and it outlasts a folder that is archived.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use fourfive_study::{Outcome, ParticipantId};
use walkdir::WalkDir;

use crate::{Folder, StoreError, folder::sync_folder};

const SLOTS: &str = ".slots";
/// The file that marks the folder of a participant whose slot was freed.
pub(crate) const RELEASED: &str = ".released";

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

/// Frees the slot of a participant who will not finish, and returns it. Their session can then no
/// longer be resumed, since someone else may have its place.
pub fn release_slot(data: &Path, id: &ParticipantId) -> Result<Vec<u32>, StoreError> {
    let holder = held_by(&data.join(SLOTS), id)
        .next()
        .and_then(|(_, path)| fs::read_to_string(path).ok()?.parse::<ParticipantId>().ok());
    if let Some(holder) = holder.filter(|holder| data.join(holder.as_str()).is_dir()) {
        let folder = Folder::open(data, &holder)?;
        if folder
            .history()?
            .is_some_and(|history| history.outcome == Some(Outcome::Completed))
        {
            return Err(StoreError::Completed(folder.path));
        }
        fs::write(folder.path.join(RELEASED), "")
            .map_err(StoreError::io("write to", &folder.path))?;
    }
    free(data, id)
}

pub(crate) fn free(data: &Path, id: &ParticipantId) -> Result<Vec<u32>, StoreError> {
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
