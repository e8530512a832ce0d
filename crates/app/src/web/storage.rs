//! A player's files in the browser's local storage, with the names and texts that they have on a disk.

use std::{
    any::Any,
    io::{self, Cursor, Read},
};

use fourfive_player::{Storage, damaged_names};

use crate::platform::dom;

/// Other pages of the same host share the storage.
const ROOT: &str = "fourfive/";
/// Browsers allow some five million characters, and the settings and history need their share.
const MOST_REPLAY_BYTES: usize = 2_000_000;

pub(super) struct LocalStorage;

impl LocalStorage {
    pub(super) fn if_allowed() -> Result<Self, &'static str> {
        let refusal = "Nothing is saved, because this browser allows the page no storage.";
        items().map(|_| Self).ok_or(refusal)
    }
}

fn items() -> Option<web_sys::Storage> {
    dom::window().local_storage().ok()?
}

fn key(name: &str) -> String {
    format!("{ROOT}{name}")
}

fn text(name: &str) -> Option<String> {
    items()?.get_item(&key(name)).ok()?
}

impl Storage for LocalStorage {
    fn place(&self, name: &str) -> String {
        name.to_owned()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read>> {
        let cause = "it is no longer in the browser's storage";
        let text = text(name).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, cause))?;
        Ok(Box::new(Cursor::new(text)))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let written = items().and_then(|items| items.set_item(&key(name), text).ok());
        written.ok_or_else(|| io::Error::other("the browser's storage is full"))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let removed = items().and_then(|items| items.remove_item(&key(name)).ok());
        removed.ok_or_else(|| io::Error::other("the browser refuses"))
    }

    fn set_aside(&self, name: &str, replacement: Option<&str>) -> io::Result<String> {
        let aside = damaged_names(name)
            .find(|aside| text(aside).is_none())
            .expect("the storage holds fewer files than there are numbers");
        self.write(&aside, &text(name).unwrap_or_default())?;
        self.remove(name)?;
        replacement.map_or(Ok(()), |text| self.write(name, text))?;
        Ok(aside)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let (Some(items), start) = (items(), key(folder)) else {
            return Ok(Vec::new());
        };
        let name = |index| Some(items.key(index).ok()??.strip_prefix(&start)?.to_owned());
        Ok((0..items.length().unwrap_or(0)).filter_map(name).collect())
    }

    /// Local storage has no locks.
    fn lock(&self, _: &str) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn replay_quota(&self) -> Option<usize> {
        Some(MOST_REPLAY_BYTES)
    }

    fn local_time(&self) -> jiff::ZonedDateTime {
        local_time()
    }
}

/// The local date and time. The browser's offset needs no database of time zones in the download.
pub(crate) fn local_time() -> jiff::ZonedDateTime {
    let date = js_sys::Date::new_0();
    let offset = jiff::tz::Offset::from_seconds((-60.0 * date.get_timezone_offset()) as i32);
    let zone = offset.unwrap_or(jiff::tz::Offset::UTC).to_time_zone();
    let now = jiff::Timestamp::from_millisecond(date.get_time() as i64);
    jiff::ZonedDateTime::new(now.unwrap_or_default(), zone)
}
