//! A player's own files: settings, personal bests and replays.

mod document;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use tempfile::NamedTempFile;

pub use self::document::Document;
use crate::StoreError;

/// Where a player's files are. Nothing is created until something is written.
#[derive(Clone, Debug)]
pub struct PlayerFiles {
    /// The settings.
    pub settings: Document,
    /// The personal bests.
    pub bests: Document,
    replays: PathBuf,
}

impl PlayerFiles {
    /// In the system's usual folders, if the user has a home.
    pub fn usual() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "fourfive")?;
        Some(Self::at(folders.config_dir(), folders.data_dir()))
    }

    /// With the settings in `config` and the rest in `data`.
    pub fn at(config: &Path, data: &Path) -> Self {
        Self {
            settings: Document::at(config.join("settings.toml")),
            bests: Document::at(data.join("bests.toml")),
            replays: data.join("replays"),
        }
    }

    /// Stores a game's log under a new name made from `stem`, and returns that name.
    pub fn add_replay(&self, stem: &str, log: &str) -> Result<String, StoreError> {
        let failed = StoreError::io("write to", &self.replays);
        let mut file = draft(&self.replays, log).map_err(&failed)?;
        let mut name = format!("game-{stem}.jsonl");
        let mut copy = 1;
        while let Err(refused) = file.persist_noclobber(self.replays.join(&name)) {
            if refused.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(failed(refused.error));
            }
            copy += 1;
            (file, name) = (refused.file, format!("game-{stem}-{copy}.jsonl"));
        }
        Ok(name)
    }

    /// Reads the replay called `name`.
    pub fn replay(&self, name: &str) -> Result<fourfive_study::log::Timeline, StoreError> {
        let path = self
            .replays
            .join(Path::new(name).file_name().unwrap_or_default());
        let file = File::open(&path).map_err(StoreError::io("read", &path))?;
        fourfive_study::log::Timeline::read(io::BufReader::new(file))
            .map_err(|fault| StoreError::content(&path, fault))
    }
}

/// `text`, safely on disk in `folder` under a temporary name.
fn draft(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
