//! Files in, a zip that unpacks alike on every system out.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{Cursor, Write},
};

use anyhow::{Result, bail};
use zip::{System, ZipWriter, write::SimpleFileOptions};

pub(super) struct Entry<'a> {
    /// With `/` between its parts.
    pub(super) path: String,
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) executable: bool,
}

pub(super) fn zip(entries: &[Entry<'_>]) -> Result<Vec<u8>> {
    let mut paths = BTreeMap::new();
    for Entry { path, .. } in entries {
        if let Some(other) = paths.insert(path.to_lowercase(), path) {
            bail!("{other} and {path} would be one file on Windows and macOS; rename one");
        }
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        // Only an entry from Unix has permissions, wherever the zip is made.
        let options = SimpleFileOptions::default()
            .system(System::Unix)
            .unix_permissions(if entry.executable { 0o755 } else { 0o644 })
            .compression_level(Some(3));
        zip.start_file(&entry.path, options)?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
