//! One log, in a file or inside a zip.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use fourfive_study::log::{Checked, Fault, read_game, read_session};
use tempfile::TempPath;
use zip::ZipArchive;

use crate::StoreError;

/// A log that was found, ready to be read any number of times.
#[derive(Clone, Debug)]
pub struct Log {
    pub(super) name: String,
    pub(super) is_session: bool,
    pub(super) place: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    File(PathBuf),
    Zip(ZipArchive<ZipFile>, usize),
}

impl Log {
    /// Its path, for messages. A zip counts as a folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Hands its content to `reader`. The error names the file and the line.
    pub fn read<T>(
        &self,
        reader: impl FnOnce(&mut dyn BufRead) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let path = Path::new(&self.name);
        let read = self.open(reader).map_err(StoreError::io("read", path))?;
        read.map_err(|fault| StoreError::content(path, fault))
    }

    /// Checks it from start to end; a game by replaying it.
    pub fn verify(&self) -> Result<Checked, StoreError> {
        self.read(|input| {
            if self.is_session {
                read_session(input, |_, _| {})
            } else {
                read_game(input, |_, _| {})
            }
        })
    }

    pub(super) fn open<T>(&self, reader: impl FnOnce(&mut dyn BufRead) -> T) -> io::Result<T> {
        Ok(match &self.place {
            Place::File(path) => reader(&mut BufReader::with_capacity(1 << 15, File::open(path)?)),
            Place::Zip(archive, index) => {
                let mut archive = archive.clone();
                let entry = archive.by_index(*index)?;
                // The stated size was checked against the limit; a zip that lies gets no more.
                let size = entry.size();
                reader(&mut BufReader::with_capacity(1 << 15, entry.take(size + 1)))
            }
        })
    }
}

/// A zip on disk. Each clone opens the file for itself when first read, so that threads do not
/// share a position and thousands of zips do not hold a descriptor each.
#[derive(Debug)]
pub(super) struct ZipFile {
    path: PathBuf,
    /// Keeps a zip that was taken out of another from being deleted.
    unpacked: Option<Arc<TempPath>>,
    file: Option<BufReader<File>>,
}

impl ZipFile {
    pub(super) fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            unpacked: None,
            file: None,
        }
    }

    pub(super) fn unpacked(path: TempPath) -> Self {
        Self {
            path: path.to_path_buf(),
            unpacked: Some(Arc::new(path)),
            file: None,
        }
    }

    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        let file = self
            .file
            .take()
            .map_or_else(|| File::open(&self.path).map(BufReader::new), Ok)?;
        Ok(self.file.insert(file))
    }
}

impl Clone for ZipFile {
    fn clone(&self) -> Self {
        Self {
            path: self.path.clone(),
            unpacked: self.unpacked.clone(),
            file: None,
        }
    }
}

impl Read for ZipFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for ZipFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(to)
    }
}
