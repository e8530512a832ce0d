//! The folder that an export goes into.
//!
//! A hidden list names the files of the last export, and only those are ever replaced or removed.
//! New files wait in a hidden folder until all are whole, so a failure leaves the last export be.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    path::{Component, Path, PathBuf},
};

use super::ExportError;

pub(super) struct Destination {
    folder: PathBuf,
    staging: PathBuf,
    /// Locked for as long as the export runs.
    list: NewFile,
    old: BTreeSet<String>,
    new: BTreeSet<String>,
    /// Files that are written once, and are then the researcher's.
    given: Vec<String>,
}

pub(super) struct NewFile {
    pub(super) file: File,
    /// Where it will be, for messages.
    pub(super) path: PathBuf,
}

impl NewFile {
    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), ExportError> {
        self.file
            .write_all(bytes)
            .map_err(ExportError::io(&self.path))
    }
}

impl Destination {
    pub(super) fn open(folder: &Path, format: &str) -> Result<Self, ExportError> {
        fs::create_dir_all(folder).map_err(ExportError::io(folder))?;
        let path = folder.join(format!(".fourfive-{format}"));
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path);
        let mut file = file.map_err(ExportError::io(folder))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ExportError::Busy(folder.to_owned()));
        }
        let mut listed = String::new();
        file.read_to_string(&mut listed)
            .map_err(ExportError::io(&path))?;
        let staging = path.with_extension("partial");
        unless_absent(fs::remove_dir_all(&staging)).map_err(ExportError::io(&staging))?;
        Ok(Self {
            folder: folder.to_owned(),
            staging,
            list: NewFile { file, path },
            old: listed
                .lines()
                .filter(|name| could_be_ours(name))
                .map(Into::into)
                .collect(),
            new: BTreeSet::new(),
            given: Vec::new(),
        })
    }

    /// `name` is relative to the folder, with `/` between its parts.
    pub(super) fn create(&mut self, name: &str) -> Result<NewFile, ExportError> {
        let path = self.folder.join(name);
        if !self.old.contains(name) && path.symlink_metadata().is_ok() {
            return Err(ExportError::Foreign(path));
        }
        self.new.insert(name.to_owned());
        self.stage(name)
    }

    /// Whether a file whose name passes `test` has been created.
    pub(super) fn any_new(&self, test: impl Fn(&str) -> bool) -> bool {
        self.new.iter().any(|name| test(name))
    }

    /// Writes a file for the researcher to edit, unless it is there already.
    pub(super) fn give(&mut self, name: &str, content: &str) -> Result<(), ExportError> {
        if self.folder.join(name).symlink_metadata().is_ok() {
            return Ok(());
        }
        self.given.push(name.to_owned());
        self.stage(name)?.append(content.as_bytes())
    }

    fn stage(&self, name: &str) -> Result<NewFile, ExportError> {
        let (staged, path) = (self.staging.join(name), self.folder.join(name));
        let file = create_parent(&staged).and_then(|()| File::create(&staged));
        let file = file.map_err(ExportError::io(&path))?;
        Ok(NewFile { file, path })
    }

    /// Puts the new files in the place of the old ones.
    pub(super) fn commit(mut self) -> Result<(), ExportError> {
        // Both are listed meanwhile, so that the next export can clear up after a crash.
        let added: String = self
            .new
            .difference(&self.old)
            .flat_map(|name| ["\n", name])
            .collect();
        self.list.append(added.as_bytes())?;
        for name in &self.old {
            let path = self.folder.join(name);
            unless_absent(fs::remove_file(&path)).map_err(ExportError::io(&path))?;
            let parents = Path::new(name).ancestors().skip(1);
            for parent in parents.filter(|parent| *parent != Path::new("")) {
                // This fails, as it should, for a folder that holds anything else.
                let _ = fs::remove_dir(self.folder.join(parent));
            }
        }
        for name in self.new.iter().chain(&self.given) {
            let path = self.folder.join(name);
            let moved =
                create_parent(&path).and_then(|()| fs::rename(self.staging.join(name), &path));
            moved.map_err(ExportError::io(&path))?;
        }
        let listed: String = self.new.iter().flat_map(|name| [name, "\n"]).collect();
        let NewFile { file, path } = &mut self.list;
        file.rewind()
            .and_then(|()| file.write_all(listed.as_bytes()))
            .and_then(|()| file.set_len(listed.len() as u64))
            .map_err(ExportError::io(path))
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        // Whatever cannot be removed now is removed by the next export.
        let _ = fs::remove_dir_all(&self.staging);
        if self.list.file.metadata().is_ok_and(|list| list.len() == 0) {
            let _ = fs::remove_file(&self.list.path);
        }
    }
}

/// Keeps a damaged list from reaching a log, or anything outside the folder.
fn could_be_ours(name: &str) -> bool {
    let inside = Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    inside
        && [".csv", ".xlsx", ".tsv", ".json"]
            .iter()
            .any(|end| name.ends_with(end))
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    match removal {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
