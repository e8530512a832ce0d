use std::{
    fs::{self, File, TryLockError},
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use directories::UserDirs;
use fourfive_study::{History, ParticipantId, log::LogFile};

use crate::StoreError;

/// `fourfive-data` in the user's documents folder, or else in their home folder.
pub fn default_data_folder() -> PathBuf {
    let base = UserDirs::new().map(|user| {
        user.document_dir()
            .filter(|path| path.is_dir())
            .unwrap_or(user.home_dir())
            .to_owned()
    });
    base.unwrap_or_default().join("fourfive-data")
}

/// A participant's folder. No other run can have it until this value and its clones are dropped,
/// or this process ends in any way.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) id: ParticipantId,
    _lock: Arc<File>,
}

impl Folder {
    /// Makes or opens the participant's folder under `data`, and checks that it takes a file.
    pub(crate) fn open(data: &Path, id: &ParticipantId) -> Result<Self, StoreError> {
        let path = data.join(id.as_str());
        if data.is_file() {
            return Err(StoreError::io("use", data)(io::Error::other(
                "it is a file, not a folder",
            )));
        }
        fs::create_dir_all(data).map_err(StoreError::io("create", data))?;
        refuse_clashes(data, id)?;
        fs::create_dir_all(&path).map_err(StoreError::io("create", &path))?;
        // A file of its own, since on Windows a lock keeps readers out too. Windows also
        // refuses to lock a file that is open only for appending.
        let lock = File::create(path.join(".lock"));
        let lock = lock.map_err(StoreError::io("write to", &path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::Busy(path.clone()),
            TryLockError::Error(error) => StoreError::io("lock", &path)(error),
        })?;
        probe(&path).map_err(StoreError::io("write to", &path))?;
        sync_folder(data);
        Ok(Self {
            path,
            id: id.clone(),
            _lock: Arc::new(lock),
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The names of its files, in order, without hidden ones.
    pub(crate) fn file_names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let name = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.'));
            names.extend(name.filter(|_| entry.path().is_file()));
        }
        names.sort();
        Ok(names)
    }

    /// How far the session in it came; `None` if there is none.
    pub(crate) fn history(&self) -> Result<Option<History>, StoreError> {
        let names = self
            .file_names()
            .map_err(StoreError::io("list", &self.path))?;
        let logs: Vec<_> = names
            .iter()
            .filter_map(|name| LogFile::from_name(name))
            .collect();
        let read = |log: LogFile| {
            let path = self.path.join(log.to_string());
            let file = logs.contains(&log).then(|| File::open(&path)).transpose();
            file.map(|file| file.map(BufReader::new))
                .map_err(StoreError::io("read", &path))
        };
        let session_path = self.path.join(LogFile::Session.to_string());
        let history = read(LogFile::Session)?.map_or(Ok(None), History::read);
        let Some(mut history) =
            history.map_err(|fault| StoreError::content(&session_path, fault))?
        else {
            if names.len() > usize::from(logs.contains(&LogFile::Session)) {
                return Err(StoreError::Taken {
                    path: self.path.clone(),
                    why: "holds files but no session",
                });
            }
            return Ok(None);
        };
        logs.iter().for_each(|log| history.note_file(*log));
        if let Some(log) = history.open_game().map_or(Ok(None), read)? {
            history.read_open_game(log);
        }
        Ok(Some(history))
    }
}

fn refuse_clashes(data: &Path, id: &ParticipantId) -> Result<(), StoreError> {
    let entries = fs::read_dir(data)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let names: Vec<_> = entries.map_err(StoreError::io("list", data))?;
    let has_folder = names.iter().any(|name| name == id.as_str());
    for name in names.iter().filter(|name| *name != id.as_str()) {
        let lower = name.to_string_lossy().to_lowercase();
        let why = match lower.strip_suffix(".zip") {
            None if id.clashes_with(&lower) => "differs from this ID only in letter case",
            Some(stem) if id.clashes_with(stem) && !has_folder => "already exists",
            _ => continue,
        };
        return Err(StoreError::Taken {
            path: data.join(name),
            why,
        });
    }
    Ok(())
}

fn probe(folder: &Path) -> io::Result<()> {
    let mut file = tempfile::tempfile_in(folder)?;
    file.write_all(&[0; 4096])?;
    file.sync_data()
}

/// Makes a folder's new entries durable. Windows and some network drives cannot, and need not.
pub(crate) fn sync_folder(path: &Path) {
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}
