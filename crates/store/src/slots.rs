//! Slots in a design. Each taken slot is a file, `DATA/.slots/STUDY/NUMBER`, that holds the ID.
//! Making a file is atomic even on a shared drive, and it outlasts a folder that is archived.

use std::{
    fs::{self, File},
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};

use fourfive_study::{
    Outcome, ParticipantId, Plan, Stage,
    log::{LogFile, SessionCheck, SessionRecord},
};

use crate::{
    Folder, StoreError,
    collection::scratch::SET_ASIDE,
    folder::{locate, sync_folder},
};

pub(crate) const SLOTS: &str = ".slots";
const COUNTER: &str = ".slots/.counter";
/// The file that marks the folder of a participant whose slot was released.
pub(crate) const RELEASED: &str = ".released";
/// The file that marks the folder of one who left before consent, and whose slot was given out again.
const LAPSED: &str = ".lapsed";

/// The random name by which logs tell this folder's slots from those of another machine.
pub(crate) fn counter(data: &Path) -> Result<String, StoreError> {
    let path = data.join(COUNTER);
    let name_once = || {
        let name = fs::read_to_string(&path).unwrap_or_default();
        if !name.is_empty() {
            return Ok(name);
        }
        fs::create_dir_all(data.join(SLOTS))?;
        let name = format!("{:016x}", getrandom::u64().map_err(io::Error::other)?);
        let mut file = File::create(&path)?;
        file.write_all(name.as_bytes())?;
        file.sync_all().map(|()| name)
    };
    name_once().map_err(StoreError::io("write", &path))
}

pub(crate) fn folder_of(data: &Path, study: &str) -> PathBuf {
    data.join(SLOTS).join(study.to_ascii_lowercase())
}

/// The slot that `id` holds already, or else the lowest free one.
pub(crate) fn take(data: &Path, study: &str, id: &ParticipantId) -> Result<u32, StoreError> {
    let folder = folder_of(data, study);
    fs::create_dir_all(&folder).map_err(StoreError::io("create", &folder))?;
    if let Some((slot, _)) = held_by(&folder, id).next() {
        return Ok(slot);
    }
    let mut slot = 0;
    loop {
        slot += 1;
        let path = folder.join(slot.to_string());
        // A slot that stays taken costs some balance, but no data.
        let _ = reclaim(data, study, &path);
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

/// Frees the slot in the file `slot` if its holder has gone without consenting, as when the program
/// was killed on the consent screen. Someone who is still reading it has their folder locked.
fn reclaim(data: &Path, study: &str, slot: &Path) -> Option<()> {
    let id = holder(slot)?;
    let path = locate(data, study, &id);
    let folder = left_before_consent(&path).then(|| Folder::open(data, study, &id).ok())??;
    // Either may have changed before the lock was ours.
    (left_before_consent(&path) && holder(slot)? == id).then_some(())?;
    fs::write(folder.path.join(LAPSED), "").ok()?;
    fs::remove_file(slot).ok()
}

fn left_before_consent(folder: &Path) -> bool {
    let Ok(log) = File::open(folder.join(LogFile::Session.to_string())) else {
        return false;
    };
    let mut took_part = false;
    let read = SessionCheck::read(BufReader::new(log), |record, _| {
        took_part |= matches!(
            record,
            SessionRecord::Consent { given: true, .. } | SessionRecord::GameStart { .. }
        );
    });
    let Ok((Some(check), _)) = read else {
        return false;
    };
    let header = check.header();
    let plan = Plan::new(check.study(), &header.participant, header.slot);
    let asks = plan.stages.iter().any(|s| matches!(s, Stage::Consent(_)));
    check.outcome() == Some(Outcome::Declined) || asks && !took_part
}

impl Folder {
    /// Whether its session lost its slot before consent, and so can only be begun anew.
    pub(crate) fn has_lapsed(&self) -> bool {
        self.path.join(LAPSED).exists()
    }

    /// Makes room for a new session, and keeps the old one's log under a hidden name.
    pub(crate) fn set_session_aside(&self) -> Result<(), StoreError> {
        let log = self.path.join(LogFile::Session.to_string());
        let names = (1..).map(|number| self.path.join(format!("{SET_ASIDE}{number}")));
        let free = names.into_iter().find(|name| !name.exists());
        fs::rename(&log, free.expect("the numbers never end")).map_err(StoreError::io("move", &log))
    }

    /// Someone whose slot was freed before their first record is as good as new.
    pub(crate) fn forget_release(&self) {
        for mark in [RELEASED, LAPSED] {
            let _ = fs::remove_file(self.path.join(mark));
        }
    }
}

pub(crate) fn free(data: &Path, study: &str, id: &ParticipantId) -> Result<Vec<u32>, StoreError> {
    let held: Vec<_> = held_by(&folder_of(data, study), id).collect();
    let free = |(slot, path): (u32, PathBuf)| {
        fs::remove_file(&path)
            .map(|()| slot)
            .map_err(StoreError::io("remove", &path))
    };
    held.into_iter().map(free).collect()
}

pub(crate) fn is_held(folder: &Folder) -> bool {
    let mut held = held_by(&folder_of(folder.data(), &folder.study), &folder.id);
    held.next().is_some()
}

pub(crate) fn holder(slot: &Path) -> Option<ParticipantId> {
    fs::read_to_string(slot).ok()?.parse().ok()
}

pub(crate) fn held_by(
    folder: &Path,
    id: &ParticipantId,
) -> impl Iterator<Item = (u32, PathBuf)> + use<> {
    let id = id.clone();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(move |entry| {
        let slot = entry.file_name().to_str()?.parse().ok()?;
        id.clashes_with(holder(&entry.path())?.as_str())
            .then(|| (slot, entry.path()))
    })
}
