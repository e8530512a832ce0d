//! A player's files in the folders of a computer.

use std::{
    any::Any,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use tempfile::NamedTempFile;

use crate::{
    Storage, damaged_names,
    names::{APPEARANCE, SETTINGS},
};

/// Where a player's files are. Nothing is created until something is written.
#[derive(Clone, Debug)]
pub struct Disk {
    /// Has the settings.
    config: PathBuf,
    /// Has the rest.
    data: PathBuf,
}

impl Disk {
    /// The system's usual folders, or a sentence that says why there are none.
    pub fn usual() -> Result<Self, &'static str> {
        let folders = ProjectDirs::from("", "", "fourfive")
            .ok_or("Nothing is saved, because this user has no home folder.")?;
        Ok(Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
        })
    }

    /// With all files in one folder.
    pub fn at(folder: &Path) -> Self {
        Self {
            config: folder.into(),
            data: folder.into(),
        }
    }

    /// The folder of the server that "Host" starts.
    pub fn host_folder(&self) -> PathBuf {
        self.data.join("gomoku-host")
    }

    fn path(&self, name: &str) -> PathBuf {
        let mut path = match name {
            APPEARANCE | SETTINGS => self.config.clone(),
            _ => self.data.clone(),
        };
        path.extend(name.split_terminator('/'));
        path
    }

    /// A settings file may be a link into someone's collection of them.
    fn target(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::canonicalize(&path).unwrap_or(path)
    }
}

impl Storage for Disk {
    fn place(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(self.path(name))?))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.target(name);
        draft_beside(&path, text)?.persist(&path)?;
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.path(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn set_aside(&self, name: &str, replacement: Option<&str>) -> io::Result<String> {
        let path = replacement.map_or_else(|| self.path(name), |_| self.target(name));
        // First, so that a full disk leaves the file where it is.
        let draft = replacement.map(|text| draft_beside(&path, text));
        let draft = draft.transpose()?;
        let aside = damaged_names(&path.file_name().unwrap_or_default().to_string_lossy())
            .map(|name| path.with_file_name(name))
            .find(|aside| !aside.exists())
            .expect("a folder holds fewer files than there are numbers");
        fs::rename(&path, &aside)?;
        if let Some(draft) = draft {
            draft.persist(&path)?;
        }
        Ok(aside.display().to_string())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        match fs::read_dir(self.path(folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect(),
        }
    }

    /// The files of a folder share one lock, which lies beside the folder.
    fn lock(&self, name: &str) -> io::Result<Box<dyn Any>> {
        let locked = name.split_once('/').map_or(name, |(folder, _)| folder);
        let path = self.path(locked).with_extension("lock");
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let file = File::create(path)?;
        file.lock()?;
        Ok(Box::new(file))
    }

    fn replay_quota(&self) -> Option<usize> {
        None
    }

    fn local_time(&self) -> jiff::ZonedDateTime {
        jiff::ZonedDateTime::now()
    }
}

/// `text`, safely on disk in the folder of `path` under a temporary name.
fn draft_beside(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
