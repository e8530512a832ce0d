//! The places of permuted blocks. Each that is given is a file, `DATA/.slots/STUDY/places/NUMBER`,
//! drawn from those before it. A file appears whole and only if its number is free, so machines that
//! share the folder need no lock: the one that comes second draws again.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use fourfive_study::{ParticipantId, Place, Placement, Study};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::{Folder, StoreError, folder::sync_folder, slots};

#[derive(Serialize, Deserialize)]
struct Entry {
    participant: ParticipantId,
    #[serde(flatten)]
    place: Place,
}

impl Folder {
    /// The slot that a session of `study` has come to wait for. Asking again gives the same.
    pub fn take_slot(&self, study: &Study, stratum: Option<&str>) -> Result<Placement, StoreError> {
        let folder = folder_of(self.data(), &self.study);
        loop {
            let entries = read(&folder)?;
            if let Some(held) = entries.iter().find(|entry| entry.is_of(&self.id)) {
                return Ok(held.place.placement());
            }
            let earlier: Vec<_> = entries.into_iter().map(|entry| entry.place).collect();
            let random = getrandom::u64().map_err(io::Error::other);
            let random = random.map_err(StoreError::io("draw a place in", &folder))?;
            let Some(place) = study.draw_place(&earlier, stratum, random) else {
                return Ok(Placement {
                    slot: Some(slots::take(self.data(), &self.study, &self.id)?),
                    ..Placement::default()
                });
            };
            let participant = self.id.clone();
            let path = folder.join((earlier.len() + 1).to_string());
            match create(&folder, &path, &Entry { participant, place }) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.exists() => {}
                created => created.map_err(StoreError::io("write", &path))?,
            }
        }
    }
}

impl Entry {
    fn is_of(&self, id: &ParticipantId) -> bool {
        id.clashes_with(self.participant.as_str())
    }
}

fn folder_of(data: &Path, study: &str) -> PathBuf {
    slots::folder_of(data, study).join("places")
}

/// Whether `id` has a place in `study`.
pub(crate) fn is_held(data: &Path, study: &str, id: &ParticipantId) -> bool {
    read(&folder_of(data, study)).is_ok_and(|all| all.iter().any(|entry| entry.is_of(id)))
}

/// In order. One that is missing or damaged is an error, since the next could not be drawn rightly.
fn read(folder: &Path) -> Result<Vec<Entry>, StoreError> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbers = names.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    let entry = |number: u32| {
        let path = folder.join(number.to_string());
        let bytes = fs::read(&path).map_err(StoreError::io("read", &path))?;
        serde_json::from_slice(&bytes).map_err(|error| {
            let cause = format!("1: this place is damaged ({error}); put it back from a backup");
            StoreError::content(&path, cause)
        })
    };
    (1..=numbers.max().unwrap_or(0)).map(entry).collect()
}

fn create(folder: &Path, path: &Path, entry: &Entry) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // Not the owner-only file of `NamedTempFile::new`: other machines' users must read it.
    let mut file: NamedTempFile =
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    writeln!(file, "{}", serde_json::to_string(entry)?)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path).map_err(|error| error.error)?;
    folder.ancestors().take(3).for_each(sync_folder);
    Ok(())
}
