//! Finding logs in folders and zips.

use std::{
    io::{self, Read},
    path::Path,
};

use fourfive_study::log::LARGEST_LOG;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::log::{Log, Place, ZipFile};
use crate::StoreError;

/// How many zips may lie inside each other.
const DEEPEST_ZIP: u32 = 3;
/// The largest zip that is taken out of a zip, in bytes.
const LARGEST_INNER_ZIP: u64 = 2 << 30;
/// All that comes out of a zip, at every depth, may be this many times its size. Logs pack about
/// 20 to 1, and the most that deflate can do is 1,000 to 1.
const MOST_GROWTH: u64 = 200;

#[derive(Default)]
pub(super) struct Search {
    pub(super) logs: Vec<Log>,
    pub(super) problems: Vec<String>,
    /// How many more bytes may come out of the outermost zip.
    allowance: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Session,
    Game,
    Zip,
}

/// Copies keep their kind under names such as `game-01 (1).jsonl`.
fn kind(path: &str) -> Option<Kind> {
    let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
    match name.rsplit_once('.')? {
        (stem, "jsonl") if stem.starts_with("session") => Some(Kind::Session),
        (stem, "jsonl") if stem.starts_with("game-") => Some(Kind::Game),
        // macOS leaves a `._` file beside each file that it copies or packs.
        (stem, "zip") if !stem.starts_with("._") => Some(Kind::Zip),
        _ => None,
    }
}

impl Search {
    pub(super) fn of(root: &Path) -> Result<Self, StoreError> {
        root.metadata().map_err(StoreError::io("read", root))?;
        let mut search = Self::default();
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => search.file(entry.path(), entry.depth() == 0),
                // What a loop leads to has been seen.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => search.problems.push(error.to_string()),
            }
        }
        // Of identical copies the first is used, and a plain file is quicker to read.
        search
            .logs
            .sort_by_key(|log| matches!(log.place, Place::Zip(..)));
        Ok(search)
    }

    fn file(&mut self, path: &Path, named_by_user: bool) {
        let name = path.display().to_string();
        let Some(kind) = kind(&name).or(named_by_user.then_some(Kind::Game)) else {
            return;
        };
        let problem = match path.metadata() {
            Err(error) => format!("cannot be read: {error}"),
            // A log is read more than once, and a pipe would seem empty the second time.
            Ok(file) if !file.is_file() => "not a plain file; save the log to one first".into(),
            Ok(file) if kind == Kind::Zip => {
                self.allowance = file.len().saturating_mul(MOST_GROWTH);
                return self.zip(Ok(ZipFile::at(path)), &name, 1);
            }
            Ok(file) => return self.log(name, kind, file.len(), Place::File(path.to_owned())),
        };
        self.problems.push(format!("{name}: {problem}"));
    }

    fn log(&mut self, name: String, kind: Kind, size: u64, place: Place) {
        if size > LARGEST_LOG {
            return self.problems.push(format!(
                "{name}: the log is larger than the limit of 256 MiB"
            ));
        }
        self.logs.push(Log {
            name,
            is_session: kind == Kind::Session,
            place,
        });
    }

    fn zip(&mut self, file: io::Result<ZipFile>, name: &str, depth: u32) {
        let archive = match file.and_then(|file| Ok(ZipArchive::new(file)?)) {
            Ok(archive) => archive,
            Err(error) => {
                return self
                    .problems
                    .push(format!("{name}: cannot be read as a zip: {error}"));
            }
        };
        let mut reader = archive.clone();
        for index in 0..archive.len() {
            let entry = reader
                .by_index_raw(index)
                .and_then(|entry| Ok((entry.name()?.into_owned(), entry.size())));
            let (name, size) = match entry {
                Ok((entry, size)) => (format!("{name}/{}", entry.replace('\\', "/")), size),
                Err(error) => {
                    return self
                        .problems
                        .push(format!("{name}: cannot be read as a zip: {error}"));
                }
            };
            let Some(kind) = kind(&name) else {
                continue;
            };
            let Some(allowance) = self.allowance.checked_sub(size) else {
                return self.problems.push(format!(
                    "{name}: the zip unpacks to more than {MOST_GROWTH} times its size; unpack it first"
                ));
            };
            self.allowance = allowance;
            match kind {
                Kind::Zip if size > LARGEST_INNER_ZIP => self.problems.push(format!(
                    "{name}: larger than the limit of 2 GiB; unpack it first"
                )),
                Kind::Zip if depth == DEEPEST_ZIP => {
                    self.problems.push(format!(
                        "{name}: more than {DEEPEST_ZIP} zips deep; unpack it first"
                    ));
                }
                Kind::Zip => self.zip(unpack(&mut reader, index, size), &name, depth + 1),
                _ => self.log(name, kind, size, Place::Zip(archive.clone(), index)),
            }
        }
    }
}

/// `size` is the one that was stated and checked; a zip that lies gets no more.
fn unpack(archive: &mut ZipArchive<ZipFile>, index: usize, size: u64) -> io::Result<ZipFile> {
    let mut file = tempfile::NamedTempFile::new()?;
    io::copy(&mut archive.by_index(index)?.take(size + 1), &mut file)?;
    Ok(ZipFile::unpacked(file.into_temp_path()))
}
