//! A small TOML file with a format number, which changes whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read},
    ops::Range,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::draft;
use crate::StoreError;

const FORMAT: i64 = 1;
/// In bytes.
const LARGEST: u64 = 1 << 20;

/// One of a player's files.
#[derive(Clone, Debug)]
pub struct Document {
    path: PathBuf,
    lock: PathBuf,
}

enum Unreadable {
    /// It may be set aside.
    Damaged(StoreError),
    /// It is from a newer version, or the system withholds it, so it may well be sound.
    Untouchable(StoreError),
}

impl Document {
    pub(super) fn at(path: PathBuf) -> Self {
        let lock = path.with_extension("lock");
        Self { path, lock }
    }

    /// One of many files that have one lock.
    pub(super) const fn sharing(path: PathBuf, lock: PathBuf) -> Self {
        Self { path, lock }
    }

    /// Renames the file if it is damaged, and then returns its new path.
    pub fn set_aside_if_damaged<T: DeserializeOwned + Default>(
        &self,
    ) -> Result<Option<PathBuf>, StoreError> {
        let failed = StoreError::io("rename", &self.path);
        let _lock = self.lock().map_err(&failed)?;
        let damaged = matches!(self.parse::<T>(), Err(Unreadable::Damaged(_)));
        damaged
            .then(|| set_aside(&self.path))
            .transpose()
            .map_err(failed)
    }

    /// The content, or the default if there is no file. It changes nothing.
    pub fn read<T: DeserializeOwned + Default>(&self) -> Result<T, StoreError> {
        self.parse()
            .map_err(|(Unreadable::Damaged(error) | Unreadable::Untouchable(error))| error)
    }

    /// Applies `edit` to what the file holds now, while other runs wait. A damaged file is
    /// renamed first, and its new path returned.
    pub fn update<T: Serialize + DeserializeOwned + Default>(
        &self,
        edit: impl FnOnce(&mut T),
    ) -> Result<Option<PathBuf>, StoreError> {
        let failed = StoreError::io("write", &self.path);
        let _lock = self.lock().map_err(&failed)?;
        let (mut content, damaged) = match self.parse() {
            Ok(content) => (content, false),
            Err(Unreadable::Damaged(_)) => (T::default(), true),
            Err(Unreadable::Untouchable(error)) => return Err(error),
        };
        edit(&mut content);
        let text = toml::to_string(&content).map_err(|error| failed(io::Error::other(error)))?;
        // A settings file may be a link into someone's collection of them.
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let folder = path.parent().unwrap_or(&path);
        let file = draft(folder, &format!("format = {FORMAT}\n{text}")).map_err(&failed)?;
        let aside = damaged
            .then(|| set_aside(&path))
            .transpose()
            .map_err(&failed)?;
        file.persist(&path).map_err(|error| failed(error.error))?;
        Ok(aside)
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
        let file = File::create(&self.lock)?;
        file.lock()?;
        Ok(file)
    }

    fn parse<T: DeserializeOwned + Default>(&self) -> Result<T, Unreadable> {
        let mut bytes = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
        {
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
            Err(error) => {
                return Err(Unreadable::Untouchable(StoreError::io("read", &self.path)(
                    error,
                )));
            }
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        let fault = |text: &str, at: usize, cause: &str| {
            let line = 1 + text.bytes().take(at).filter(|byte| *byte == b'\n').count();
            StoreError::content(&self.path, format!("{line}: {cause}"))
        };
        let damaged = |text: &str, error: toml::de::Error| {
            let span = error.span().unwrap_or_default();
            let table = DeTable::parse(text).ok();
            let key = table.and_then(|table| key_of(table.get_ref(), &span));
            let named = key.map(|key| format!("{key}: ")).unwrap_or_default();
            Unreadable::Damaged(fault(text, span.start, &(named + error.message())))
        };
        if malformed || bytes.len() as u64 > LARGEST {
            let cause = "this is not UTF-8 or UTF-16 text of at most 1 MiB";
            return Err(Unreadable::Damaged(fault("", 0, cause)));
        }
        let table = DeTable::parse(&text).map_err(|error| damaged(&text, error))?;
        if let Some((key, value)) = table.get_ref().get_key_value("format") {
            let span = key.span().start..value.span().end;
            match text[value.span()].parse::<i64>() {
                // Taken out, it need be no field of the content, and the lines keep their numbers.
                Ok(FORMAT) => {}
                Ok(format) if format > FORMAT => {
                    let cause =
                        format!("format {format} is from a newer fourfive; update this one");
                    return Err(Unreadable::Untouchable(fault(&text, span.start, &cause)));
                }
                _ => {
                    let cause = format!("format must be {FORMAT}");
                    return Err(Unreadable::Damaged(fault(&text, span.start, &cause)));
                }
            }
            text.replace_range(span, "");
        }
        toml::from_str(&text).map_err(|error| damaged(&text, error))
    }
}

/// The dotted key of the value that lies at `span`.
fn key_of(table: &DeTable, span: &Range<usize>) -> Option<String> {
    table.iter().find_map(|(key, value)| {
        rest_of_key(value, span).map(|rest| format!("{}{rest}", key.get_ref()))
    })
}

fn rest_of_key(value: &Spanned<DeValue>, span: &Range<usize>) -> Option<String> {
    let within = match value.get_ref() {
        DeValue::Table(table) => key_of(table, span).map(|key| format!(".{key}")),
        DeValue::Array(items) => items.iter().find_map(|item| rest_of_key(item, span)),
        _ => None,
    };
    within.or_else(|| (value.span() == *span).then(String::new))
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = (1..)
        .map(|number: u64| path.with_extension(format!("damaged-{number}.toml")))
        .find(|aside| !aside.exists())
        .expect("a folder holds fewer files than there are numbers");
    fs::rename(path, &aside).map(|()| aside)
}
