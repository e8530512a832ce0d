//! A player's own files: settings, personal bests, replays and games of Gomoku.

mod document;
mod record;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use fourfive_document::names;
use tempfile::NamedTempFile;

pub use self::{
    document::Document,
    record::{create_record, read_record, replace_record},
};
use crate::StoreError;

/// Where a player's files are. Nothing is created until something is written.
#[derive(Clone, Debug)]
pub struct PlayerFiles {
    /// The settings.
    pub settings: Document,
    /// The personal bests.
    pub bests: Document,
    /// The game of Gomoku that is in hand.
    pub gomoku: Document,
    /// The seats that are held in rooms of Gomoku.
    pub rooms: Document,
    /// The folder of the server that "Host" starts.
    pub hosted: PathBuf,
    replays: PathBuf,
    history: PathBuf,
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
            settings: Document::at(config.join(names::SETTINGS)),
            bests: Document::at(data.join(names::BESTS)),
            gomoku: Document::at(data.join(names::GOMOKU)),
            rooms: Document::at(data.join(names::ROOMS)),
            hosted: data.join("gomoku-host"),
            replays: data.join(names::REPLAYS.trim_end_matches('/')),
            history: data.join(names::HISTORY.trim_end_matches('/')),
        }
    }

    /// The file for one game in the history of Gomoku.
    pub fn past_game(&self, name: &str) -> Document {
        self.in_history(self.history.join(names::past_game(name)))
    }

    /// The history's files, but for those that were set aside.
    pub fn past_games(&self) -> Result<Vec<Document>, StoreError> {
        let entries = match fs::read_dir(&self.history) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let is_game =
            |entry: &fs::DirEntry| names::is_past_game(&entry.file_name().to_string_lossy());
        let entries = entries.map_err(StoreError::io("read", &self.history))?;
        let games = entries.into_iter().filter(is_game);
        Ok(games.map(|entry| self.in_history(entry.path())).collect())
    }

    fn in_history(&self, path: PathBuf) -> Document {
        Document::sharing(path, self.history.with_extension("lock"))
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
