//! An agent's episodes, as the logs of games outside a study.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::PathBuf,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use fourfive_blocks::{Action, Bindings, Input, RuleSet};
use fourfive_study::{
    BlocksSetup,
    log::{Header, LARGEST_LOG, Recording},
};
use pyo3::prelude::*;

use crate::{bad_value, config::Config};

/// A log may have 4,000,000 lines, and none is shorter than 64 bytes, so its size is the limit.
const FULL: u64 = LARGEST_LOG - (1 << 20);

pub(crate) struct LogFolder {
    path: PathBuf,
    agent: String,
    /// The tables pool the games of a condition.
    condition: String,
    /// The number of the last file that was tried.
    last: AtomicU32,
}

impl LogFolder {
    pub(crate) fn open(path: PathBuf, agent: String, condition: String) -> io::Result<Self> {
        fs::create_dir_all(&path).map_err(|error| named(&path, &error))?;
        Ok(Self {
            path,
            agent,
            condition,
            last: AtomicU32::new(0),
        })
    }

    /// The first free number and its file, whoever else writes to the folder.
    fn create(&self) -> io::Result<(u32, PathBuf, File)> {
        loop {
            let number = self.last.fetch_add(1, Relaxed) + 1;
            let path = self.path.join(format!("game-{number:02}.jsonl"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(named(&path, &error)),
                Ok(file) => return Ok((number, path, file)),
            }
        }
    }
}

fn named(path: &std::path::Path, error: &io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot write {}: {error}", path.display()),
    )
}

pub(crate) struct LoggedGame {
    pub(crate) recording: Recording,
    keys: Bindings,
    path: PathBuf,
    /// Until the log is closed.
    file: Option<BufWriter<File>>,
    written: u64,
    /// The one that opened the file.
    process: u32,
}

impl LoggedGame {
    pub(crate) fn start(config: &Config, folder: &LogFolder, seed: u64) -> PyResult<Self> {
        // These have a key for every action.
        let keys = RuleSet::Modern.bindings();
        let setup = BlocksSetup {
            rules: config.rules.clone(),
            dealer: config.dealer.choice(),
            keys: keys.clone(),
            steerable: false,
            opponent: None,
        };
        let (player, now) = (format!("bot:{}", folder.agent), jiff::ZonedDateTime::now());
        let condition = folder.condition.clone();
        let mut header = Header::outside_a_study(setup, &player, condition, seed, &now);
        let (number, path, file) = folder.create()?;
        header.game = number;
        Ok(Self {
            recording: Recording::start(header).map_err(bad_value)?,
            keys,
            path,
            file: Some(BufWriter::new(file)),
            written: 0,
            process: std::process::id(),
        })
    }

    pub(crate) fn tap(&mut self, action: Action) {
        let (code, now) = (
            self.keys.keys(action).next().unwrap_or_default(),
            self.recording.game().now(),
        );
        for Input { down, .. } in [Input::press(action), Input::release(action)] {
            self.recording.key(code, down, now, "agent");
        }
    }

    /// Writes what has happened, and says whether a reader would refuse much more.
    pub(crate) fn write(&mut self) -> io::Result<bool> {
        // After a fork the file, and what is in its buffer, are the parent's to write.
        std::mem::forget(self.file.take_if(|_| self.process != std::process::id()));
        let text = self.recording.take_text();
        self.written += text.len() as u64;
        let written = self
            .file
            .as_mut()
            .map_or(Ok(()), |file| file.write_all(text.as_bytes()));
        written.map_err(|error| named(&self.path, &error))?;
        Ok(self.written > FULL)
    }

    /// Ends the log, with a withdrawal if the game is not over. One without a step is deleted.
    pub(crate) fn close(&mut self) -> io::Result<()> {
        let had_steps = self.written > 0;
        self.recording.withdraw();
        self.write()?;
        let closed = match self.file.take() {
            Some(mut file) if had_steps => file.flush(),
            Some(file) => {
                drop(file);
                fs::remove_file(&self.path)
            }
            None => Ok(()),
        };
        closed.map_err(|error| named(&self.path, &error))
    }
}

impl Drop for LoggedGame {
    fn drop(&mut self) {
        if let Err(error) = self.close() {
            eprintln!("fourfive: {error}");
        }
    }
}
