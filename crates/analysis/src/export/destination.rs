//! The folder that an export goes into.
//!
//! A hidden list names the files of the last export with their checksums. Only those are ever
//! replaced or removed, and only while they are as they were written. New files wait in a hidden
//! folder until all are whole, and then all take their places or none does.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Component, Path, PathBuf},
};

use rayon::prelude::*;

use super::error::ExportError;

pub(super) struct Destination {
    folder: PathBuf,
    staging: PathBuf,
    /// Locked for as long as the export runs.
    list: NewFile,
    /// A name has two checksums if an export was killed while it replaced that file.
    old: BTreeMap<String, BTreeSet<String>>,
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
        let old = read_list(&mut file, folder).map_err(ExportError::io(&path))?;
        let staging = path.with_extension("partial");
        match fs::remove_dir_all(&staging) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            removed => removed.map_err(ExportError::io(&staging))?,
        }
        let destination = Self {
            folder: folder.to_owned(),
            staging,
            list: NewFile { file, path },
            old,
            new: BTreeSet::new(),
            given: Vec::new(),
        };
        destination.refuse_changed()?;
        Ok(destination)
    }

    fn refuse_changed(&self) -> Result<(), ExportError> {
        let fault = |(name, sums): (&String, &BTreeSet<String>)| {
            let path = self.folder.join(name);
            let is_file = path.symlink_metadata().ok()?.is_file();
            match is_file.then(|| checksum(&path)) {
                Some(Ok(sum)) if sums.contains(&sum) => None,
                Some(Err(error)) => Some(ExportError::io(&path)(error)),
                _ => Some(ExportError::Changed(path)),
            }
        };
        self.old
            .par_iter()
            .find_map_first(fault)
            .map_or(Ok(()), Err)
    }

    fn refuse_foreign(&self, name: &str) -> Result<(), ExportError> {
        let path = self.folder.join(name);
        if !self.old.contains_key(name) && path.symlink_metadata().is_ok() {
            return Err(ExportError::Foreign(path));
        }
        Ok(())
    }

    /// `name` is relative to the folder, with `/` between its parts.
    pub(super) fn create(&mut self, name: &str) -> Result<NewFile, ExportError> {
        self.refuse_foreign(name)?;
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

    fn staged(&self, name: &str) -> PathBuf {
        self.staging.join("new").join(name)
    }

    fn stage(&self, name: &str) -> Result<NewFile, ExportError> {
        let (staged, path) = (self.staged(name), self.folder.join(name));
        let file = create_parent(&staged).and_then(|()| File::create(&staged));
        let file = file.map_err(ExportError::io(&path))?;
        Ok(NewFile { file, path })
    }

    /// Puts the new files in the place of the old ones.
    pub(super) fn commit(mut self) -> Result<(), ExportError> {
        let line = |name: &String| {
            let sum = checksum(&self.staged(name));
            let sum = sum.map_err(ExportError::io(&self.folder.join(name)))?;
            Ok(format!("{name}\t{sum}\n"))
        };
        let new: Result<String, ExportError> = self.new.par_iter().map(line).collect();
        let new = new?;
        // A long export leaves time for an edit.
        self.refuse_changed()?;
        self.new
            .iter()
            .try_for_each(|name| self.refuse_foreign(name))?;
        // Both are listed meanwhile, so that the next export can clear up after a crash.
        let old = self.old.iter();
        let old =
            old.flat_map(|(name, sums)| sums.iter().map(move |sum| format!("{name}\t{sum}\n")));
        self.write_list(&(old.collect::<String>() + new.as_str()))?;
        self.exchange()?;
        self.write_list(&new)
    }

    /// Moves the old files out and the new ones in. If one cannot be moved, as on Windows when a
    /// spreadsheet has it open, all go back.
    fn exchange(&self) -> Result<(), ExportError> {
        let place = |name: &String| self.folder.join(name);
        let present = |name: &&String| place(name).exists();
        let out = self.old.keys().filter(present);
        let out = out.map(|name| (name, place(name), self.staging.join("old").join(name)));
        let new = self.new.iter().chain(&self.given);
        let moves: Vec<_> = out
            .chain(new.map(|name| (name, self.staged(name), place(name))))
            .collect();
        let mut result = Ok(());
        for (done, (name, from, to)) in moves.iter().enumerate() {
            if let Err(cause) = create_parent(to).and_then(|()| fs::rename(from, to)) {
                for (_, from, to) in moves[..done].iter().rev() {
                    // What stays out is an unchanged table, which the next export writes again.
                    let _ = fs::rename(to, from);
                }
                result = Err(ExportError::Stuck {
                    path: place(name),
                    cause,
                });
                break;
            }
        }
        for (name, ..) in moves {
            let parents = Path::new(name).ancestors().skip(1);
            for parent in parents.filter(|parent| *parent != Path::new("")) {
                // This fails, as it should, for a folder that holds anything.
                let _ = fs::remove_dir(self.folder.join(parent));
            }
        }
        result
    }

    fn write_list(&mut self, text: &str) -> Result<(), ExportError> {
        let NewFile { file, path } = &mut self.list;
        file.rewind()
            .and_then(|()| file.write_all(text.as_bytes()))
            .and_then(|()| file.set_len(text.len() as u64))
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

/// A line is a name, a tab and a checksum. A name alone vouches for a file that is no newer than the
/// list, which an export writes last.
fn read_list(list: &mut File, folder: &Path) -> io::Result<BTreeMap<String, BTreeSet<String>>> {
    let (mut text, written) = (String::new(), list.metadata()?.modified()?);
    list.read_to_string(&mut text)?;
    let mut old = BTreeMap::<_, BTreeSet<_>>::new();
    for line in text.lines() {
        let (name, sum) = line.split_once('\t').unzip();
        let name = name.unwrap_or(line);
        if !could_be_ours(name) {
            continue;
        }
        let sum = sum.map(String::from).or_else(|| {
            let path = folder.join(name);
            let file = path.symlink_metadata().ok().filter(|file| file.is_file())?;
            (file.modified().ok()? <= written).then(|| checksum(&path).ok())?
        });
        old.entry(name.to_owned()).or_default().extend(sum);
    }
    Ok(old)
}

/// A file's length and CRC-32. It shows an edit, not a forgery.
fn checksum(path: &Path) -> io::Result<String> {
    let mut input = BufReader::with_capacity(1 << 20, File::open(path)?);
    let (mut crc, mut length) = (crc32fast::Hasher::new(), 0);
    while let bytes @ [_, ..] = input.fill_buf()? {
        crc.update(bytes);
        let read = bytes.len();
        input.consume(read);
        length += read as u64;
    }
    Ok(format!("{length} {:08x}", crc.finalize()))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn staged(folder: &Path, names: &[&str], text: &str) -> Result<Destination, ExportError> {
        let mut destination = Destination::open(folder, "csv")?;
        for name in names {
            destination.create(name)?.append(text.as_bytes())?;
        }
        Ok(destination)
    }

    fn exported(names: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        staged(folder.path(), names, "old")
            .unwrap()
            .commit()
            .unwrap();
        folder
    }

    fn read(folder: &Path, names: [&str; 2]) -> [String; 2] {
        names.map(|name| fs::read_to_string(folder.join(name)).unwrap())
    }

    #[test]
    fn an_edit_stops_the_export_even_if_it_comes_late_or_the_file_is_no_longer_needed() {
        let names = ["a.csv", "b.csv"];
        let folder = exported(&names);
        let late = staged(folder.path(), &["a.csv"], "new").unwrap();
        fs::write(folder.path().join("b.csv"), "ole").unwrap();
        let early = || staged(folder.path(), &names, "new").map(drop);
        for refused in [late.commit(), early()] {
            assert!(matches!(refused, Err(ExportError::Changed(path)) if path.ends_with("b.csv")));
        }
        assert_eq!(read(folder.path(), names), ["old", "ole"]);
        fs::remove_file(folder.path().join("b.csv")).unwrap();
        staged(folder.path(), &names, "new")
            .unwrap()
            .commit()
            .unwrap();
        assert_eq!(read(folder.path(), names), ["new", "new"]);
    }

    #[test]
    fn if_one_file_cannot_be_moved_the_whole_last_export_stays() {
        let names = ["a.csv", "b.csv"];
        let folder = exported(&names);
        let blocked = staged(folder.path(), &["a.csv", "b.csv", "c/d.csv"], "new").unwrap();
        fs::write(folder.path().join("c"), "not a folder").unwrap();
        assert!(matches!(blocked.commit(), Err(ExportError::Stuck { .. })));
        assert_eq!(read(folder.path(), names), ["old", "old"]);
        staged(folder.path(), &names, "new")
            .unwrap()
            .commit()
            .unwrap();
    }
}
