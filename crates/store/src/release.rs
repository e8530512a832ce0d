//! Giving the slot of a dropout to someone else.

use std::{fs, path::Path};

use fourfive_study::{Outcome, ParticipantId};

use crate::{
    Folder, StoreError,
    folder::locate,
    places,
    slots::{RELEASED, SLOTS, folder_of, free, held_by, holder},
};

/// Frees the slot of a participant who will not finish, and returns it. Their session can then no
/// longer be resumed, since someone else may have its place. `study` is needed only if the ID holds
/// slots in several.
pub fn release_slot(
    data: &Path,
    study: Option<&str>,
    id: &ParticipantId,
) -> Result<Vec<u32>, StoreError> {
    let entries = fs::read_dir(data.join(SLOTS)).into_iter().flatten();
    let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let names: Vec<_> = names
        .filter(|name| study.is_none_or(|study| study.eq_ignore_ascii_case(name)))
        .collect();
    let mut held: Vec<_> = (names.iter().cloned())
        .filter_map(|name| Some((held_by(&folder_of(data, &name), id).next()?.1, name)))
        .collect();
    held.sort();
    let (slot, study) = match held.as_slice() {
        [] if names.iter().any(|name| places::is_held(data, name, id)) => {
            return Err(StoreError::PlaceStays(id.clone()));
        }
        [] => return Ok(Vec::new()),
        [only] => only,
        _ => {
            let studies = held.into_iter().map(|(_, name)| name).collect();
            return Err(StoreError::SeveralSlots(id.clone(), studies));
        }
    };
    if let Some(holder) = holder(slot).filter(|holder| locate(data, study, holder).is_dir()) {
        let folder = Folder::open(data, study, &holder)?;
        if folder
            .history()?
            .is_some_and(|history| history.outcome == Some(Outcome::Completed))
        {
            return Err(StoreError::Completed(folder.path));
        }
        fs::write(folder.path.join(RELEASED), "")
            .map_err(StoreError::io("write to", &folder.path))?;
    }
    free(data, study, id)
}
