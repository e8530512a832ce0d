use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use directories::UserDirs;
use fourfive_study::ParticipantId;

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

/// A participant's folder, made by this run.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) id: ParticipantId,
}

impl Folder {
    /// Makes the folder for a new participant under `data`, and checks that it takes a file.
    pub fn create(data: &Path, id: &ParticipantId) -> Result<Self, StoreError> {
        let data = &std::path::absolute(data).map_err(StoreError::io("find", data))?;
        fs::create_dir_all(data).map_err(StoreError::io("create", data))?;
        for entry in fs::read_dir(data).map_err(StoreError::io("list", data))? {
            let entry = entry.map_err(StoreError::io("list", data))?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if id.clashes_with(name.strip_suffix(".zip").unwrap_or(&name)) {
                return Err(StoreError::Taken(entry.path()));
            }
        }
        let path = data.join(id.as_str());
        fs::create_dir(&path).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => StoreError::Taken(path.clone()),
            _ => StoreError::io("create", &path)(error),
        })?;
        if let Err(error) = probe(&path) {
            // It is empty, and would otherwise keep the ID taken.
            let _ = fs::remove_dir(&path);
            return Err(StoreError::io("write to", &path)(error));
        }
        sync_folder(data);
        Ok(Self {
            path,
            id: id.clone(),
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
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
