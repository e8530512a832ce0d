//! Logs in a participant's folder on this computer.

use std::path::Path;

use fourfive_store::{self as store, Admission, Folder, StoreError, Writer};
use fourfive_study::{Event, Placement, Study, Text};

use super::note::DiskNote;
use crate::platform::{Applicant, Claim, Entry, Logs, NoteKind, Refusal, ResumeNote, Saved};

struct Disk {
    slot: Slot,
    folder: Folder,
    writer: Writer,
    /// Why the slot that the session waits for cannot be given.
    unplaced: Option<StoreError>,
}

/// A participant's place in the design, which is given back on drop unless it was used.
struct Slot {
    folder: Folder,
    unused: bool,
}

impl Drop for Slot {
    fn drop(&mut self) {
        if self.unused {
            // A slot that stays taken costs some balance, but no data.
            let _ = self.folder.release_slot();
        }
    }
}

/// Takes a participant's folder. `on_failure` runs on another thread if a write fails.
pub(crate) fn claim(
    data: &Path,
    study: &Study,
    applicant: Applicant,
    on_failure: impl Fn() + Send + Sync + 'static,
) -> Result<Option<(Claim, Study)>, Refusal> {
    let applicant = store::Applicant {
        participant: applicant.participant,
        bot: None,
        pilot: applicant.pilot,
        music: false,
        draws_slot: applicant.draws_slot,
        may_begin: applicant.may_begin,
    };
    let (folder, admission) = match store::admit(data, study, applicant) {
        Err(StoreError::NothingToResume(_)) => return Ok(None),
        admitted => admitted.map_err(refusal)?,
    };
    let (unused, entry, version) = match admission {
        Admission::New(enrolment) => (
            enrolment.slot.is_some(),
            Entry::New(enrolment),
            study.clone(),
        ),
        Admission::Resume(history, begun) => (false, Entry::Resume(history), *begun),
    };
    let slot = Slot {
        folder: folder.clone(),
        unused,
    };
    let writer = Writer::start(&folder, on_failure);
    let claim = Claim {
        logs: Box::new(Disk {
            slot,
            folder,
            writer,
            unplaced: None,
        }),
        entry,
    };
    Ok(Some((claim, version)))
}

fn refusal(error: StoreError) -> Refusal {
    let (text, detail) = match &error {
        StoreError::Taken { path, why } => (Text::IdTaken, format!("{} {why}", path.display())),
        StoreError::Busy(path) => (Text::IdBusy, path.display().to_string()),
        StoreError::NotOnRoster(_) => (Text::IdNotListed, String::new()),
        StoreError::LostFile { .. } | StoreError::BlocksInPack => {
            (Text::SetupBadStudy, error.to_string())
        }
        _ => (Text::SetupBadFolder, error.to_string()),
    };
    Refusal { text, detail }
}

impl Logs for Disk {
    fn note(&self, kind: NoteKind) -> Box<dyn ResumeNote> {
        let name = match kind {
            NoteKind::Draft => ".draft",
            NoteKind::DebriefDue => Folder::DEBRIEF_DUE,
        };
        Box::new(DiskNote::at(self.folder.path().join(name)))
    }

    fn append(&mut self, batch: Vec<Event>) {
        self.slot.unused = false;
        self.writer.send(batch);
    }

    fn place(&mut self, study: &Study, stratum: Option<String>) -> Option<Placement> {
        let placement = self.folder.take_slot(study, stratum.as_deref());
        self.unplaced = placement.as_ref().err().cloned();
        placement.ok()
    }

    fn have_failed(&self) -> bool {
        self.writer.failure().is_some() || self.unplaced.is_some()
    }

    fn finish(mut self: Box<Self>, took_part: bool) -> Saved {
        let folder = self.folder.path().to_owned();
        if let Some(error) = self.writer.finish().err().or(self.unplaced) {
            let cause = error.to_string();
            return Saved::CutShort { folder, cause };
        }
        self.slot.unused = !took_part;
        match self.folder.pack() {
            Ok(archive) => Saved::Packed(archive),
            Err(error) => Saved::Unpacked {
                folder,
                cause: error.to_string(),
            },
        }
    }
}
