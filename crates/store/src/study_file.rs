use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use fourfive_study::{Mistake, Study, extend_roster, without_online};

use crate::{StoreError, replace_record};

/// Files by their paths from the study file's folder, with `/` between the parts.
type Named = BTreeMap<String, Vec<u8>>;

/// A study file on disk, with the files that it names.
#[derive(Clone, Debug)]
pub struct StudyFile {
    /// The study.
    pub study: Study,
    /// What is allowed, but may not be meant.
    pub warnings: Vec<Mistake>,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl StudyFile {
    /// Reads and checks the file at `path`.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let bytes = read_past(path, Study::LARGEST_FILE).map_err(StoreError::io("read", path))?;
        Self::parse(path, bytes)
    }

    /// Checks `bytes` as if they were the file at `path`.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self, StoreError> {
        let beside = |name: &str| read_beside(path, name);
        let loaded =
            Study::parse(&bytes, &beside).map_err(|mistake| StoreError::content(path, mistake))?;
        Ok(Self {
            study: loaded.study,
            warnings: loaded.warnings,
            path: path.to_owned(),
            bytes,
        })
    }

    /// Gives each slot up to `slots` an ID in the file's roster. The file changes whole or not at all.
    pub fn assign(&self, slots: u32) -> Result<Self, StoreError> {
        let text = extend_roster(&self.bytes, &self.study, slots)
            .map_err(|mistake| StoreError::content(&self.path, mistake))?;
        let assigned = Self::parse(&self.path, text.clone().into_bytes())?;
        replace_record(&self.path, &text)?;
        Ok(assigned)
    }

    /// What another computer needs to run the same study: the file without its secrets, and every
    /// file that it names.
    pub fn for_participants(&self) -> Result<(Vec<u8>, Named), StoreError> {
        let wrong = |mistake| StoreError::content(&self.path, mistake);
        let text = without_online(&self.bytes).map_err(wrong)?;
        let named = RefCell::new(Named::new());
        let keep = |name: &str| {
            let bytes = read_beside(&self.path, name)?;
            let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
            let name = parts.collect::<Vec<_>>().join("/");
            named.borrow_mut().insert(name, bytes.clone());
            Ok(bytes)
        };
        Study::parse(&text, &keep).map_err(wrong)?;
        Ok((text, named.into_inner()))
    }
}

fn read_beside(study_file: &Path, name: &str) -> io::Result<Vec<u8>> {
    let path = study_file.with_file_name(name);
    // Opening a pipe could wait for ever.
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    read_past(&path, Study::LARGEST_ASSETS)
}

/// Reads one byte past `limit` at most: enough for the caller to refuse the file.
fn read_past(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
