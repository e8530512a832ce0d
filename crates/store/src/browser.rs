//! Sessions that are sat in a browser on this machine. A server of their own gives out their slots,
//! and their logs are copied into the data folder as they come.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use fourfive_study::{ParticipantId, Study, log::LogFile};

use crate::{
    Applicant, Folder, StoreError,
    folder::{locate, read_header, sync_folder},
    versions,
};

/// In the data folder, the servers' folders. In a participant's, the mark of a copy.
const BROWSER: &str = ".browser";
/// In a server's folder, the mark that it has let in someone who is no pilot.
const GIVES_SLOTS: &str = ".gives-slots";

/// The part of a data folder that holds one study's sessions in a browser.
#[derive(Clone, Debug)]
pub struct BrowserSessions {
    data: PathBuf,
    study: Study,
}

impl BrowserSessions {
    /// Nothing is written yet.
    pub fn new(data: &Path, study: &Study) -> Self {
        Self {
            data: data.to_owned(),
            study: study.clone(),
        }
    }

    /// Where their server keeps its database.
    pub fn server_folder(&self) -> PathBuf {
        server_folder(&self.data, &self.study)
    }

    /// Refuses participants if the window has had any, since each would count its slots from 1.
    pub fn check_slots(&self) -> Result<(), StoreError> {
        let entries = |path: &Path| fs::read_dir(path).into_iter().flatten().flatten();
        let took_part = |folder: PathBuf| {
            let header = read_header(&folder).filter(|_| !folder.join(BROWSER).exists());
            header.is_some_and(|it| {
                versions::is_of(&it, &self.study) && !it.pilot && it.player == "human"
            })
        };
        let slots = crate::slots::folder_of(&self.data, &self.study.name);
        if entries(&slots).next().is_some() || entries(&self.data).any(|it| took_part(it.path())) {
            return Err(StoreError::OtherCounter(self.data.clone(), "without"));
        }
        Ok(())
    }

    /// Checks that a newcomer's folder is free, and that the slots are the server's to give.
    pub fn admit(&self, id: &ParticipantId, pilot: bool) -> Result<(), StoreError> {
        let path = locate(&self.data, &self.study.name, id);
        if path.join(LogFile::Session.to_string()).exists() {
            let why = "holds a session";
            return Err(StoreError::Taken { path, why });
        }
        if !pilot {
            self.check_slots()?;
            let mark = self.server_folder().join(GIVES_SLOTS);
            fs::write(&mark, "").map_err(StoreError::io("write", &mark))?;
        }
        self.folder(id).map(drop)
    }

    /// Brings a participant's folder up to these logs, by name and whole text, and packs it if the
    /// session `is_over`.
    pub fn copy(
        &self,
        id: &ParticipantId,
        logs: &[(String, Vec<u8>)],
        is_over: bool,
    ) -> Result<(), StoreError> {
        let folder = self.folder(id)?;
        for (name, text) in logs {
            let path = folder.path.join(name);
            let Some(rest) = text.strip_prefix(&*fs::read(&path).unwrap_or_default()) else {
                let why = "holds another session's records";
                return Err(StoreError::Taken { path, why });
            };
            let file = File::options().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(rest).and_then(|()| file.sync_data()))
                .map_err(StoreError::io("write", &path))?;
        }
        sync_folder(&folder.path);
        if is_over {
            folder.pack()?;
        }
        Ok(())
    }

    fn folder(&self, id: &ParticipantId) -> Result<Folder, StoreError> {
        let folder = Folder::open(&self.data, &self.study.name, id)?;
        let mark = folder.path.join(BROWSER);
        fs::write(&mark, "").map_err(StoreError::io("write", &mark))?;
        Ok(folder)
    }
}

fn server_folder(data: &Path, study: &Study) -> PathBuf {
    data.join(BROWSER).join(study.name.to_ascii_lowercase())
}

/// Keeps the window and bots from what belongs to the sessions in a browser.
pub(crate) fn check_applicant(
    data: &Path,
    study: &Study,
    applicant: &Applicant,
) -> Result<(), StoreError> {
    let path = locate(data, &study.name, &applicant.participant);
    if path.join(BROWSER).exists() {
        let why = "holds a session that was begun with --browser";
        return Err(StoreError::Taken { path, why });
    }
    if applicant.counts() && server_folder(data, study).join(GIVES_SLOTS).exists() {
        return Err(StoreError::OtherCounter(data.to_owned(), "with"));
    }
    Ok(())
}
