//! Logs in a participant's folder on this computer.

use std::path::Path;

use fourfive_store::{Admission, Applicant, Folder, Writer, admit};
use fourfive_study::{Enrolment, Output, Study};

use super::{Logs, Saved};

struct Disk {
    folder: Folder,
    writer: Writer,
}

/// Makes a new participant's folder. `on_failure` runs on another thread if a write fails.
pub(crate) fn create(
    data: &Path,
    study: &Study,
    who: &mut Enrolment,
    on_failure: impl Fn() + Send + Sync + 'static,
) -> Result<Box<dyn Logs>, String> {
    let applicant = Applicant {
        participant: who.participant.clone(),
        bot: None,
        pilot: who.pilot,
        music: who.music,
    };
    let (folder, admission) = admit(data, study, applicant).map_err(|error| error.to_string())?;
    let Admission::New(enrolment) = admission else {
        return Err("this ID has an unfinished session".into());
    };
    *who = enrolment;
    let writer = Writer::start(&folder, on_failure);
    Ok(Box::new(Disk { folder, writer }))
}

impl Logs for Disk {
    fn append(&mut self, batch: Vec<Output>) {
        self.writer.send(batch);
    }

    fn have_failed(&self) -> bool {
        self.writer.failure().is_some()
    }

    fn finish(self: Box<Self>) -> Saved {
        let folder = self.folder.path().to_owned();
        if let Err(error) = self.writer.finish() {
            let cause = error.to_string();
            return Saved::CutShort { folder, cause };
        }
        match self.folder.pack() {
            Ok(archive) => Saved::Packed(archive),
            Err(error) => Saved::Unpacked {
                folder,
                cause: error.to_string(),
            },
        }
    }
}
