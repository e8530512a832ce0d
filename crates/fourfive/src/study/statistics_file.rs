//! The CSV file of a report's tests. It has no room for a checksum, so that is in a hidden file
//! beside it, and it is replaced only while nobody has changed it.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::Read,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::new_file;

/// More than any such file, in bytes.
const LARGEST: u64 = 256 << 20;

fn seal(table: &[u8]) -> String {
    format!("fourfive statistics {:08x}\n", crc32fast::hash(table))
}

fn seal_path(out: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(out.file_name().unwrap_or_default());
    name.push(".fourfive");
    out.with_file_name(name)
}

/// Refuses to write over the `page`, or over anything but unchanged statistics or an empty file.
pub(super) fn check(out: &Path, page: &Path) -> Result<()> {
    let name = out.display();
    ensure!(
        !out.is_dir(),
        "{name} is a folder; name a file, such as {}",
        out.join("statistics.csv").display()
    );
    ensure!(
        path::absolute(out).ok() != path::absolute(page).ok(),
        "{name} is where the page goes; choose another --statistics"
    );
    let extension = out.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        extension != "jsonl" && extension != "zip",
        "{name} has the name of a log or a zip of logs; choose another --statistics"
    );
    let mut bytes = Vec::new();
    if out.is_file() {
        File::open(out)
            .and_then(|file| file.take(LARGEST).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
    }
    ensure!(
        bytes.is_empty() || fs::read_to_string(seal_path(out)).is_ok_and(|s| s == seal(&bytes)),
        "{name} is not a file of statistics just as fourfive wrote it, so it is never \
         overwritten; move or delete it, or choose another --statistics"
    );
    Ok(())
}

/// Writes the table whole, or leaves the earlier one be.
pub(super) fn write(out: &Path, page: &Path, table: &str) -> Result<()> {
    check(out, page)?;
    if out.exists() && !out.is_file() {
        // A pipe or a device, such as /dev/stdout.
        return fs::write(out, table).with_context(|| format!("cannot write {}", out.display()));
    }
    let put = |path: &Path, text: &str| {
        if path.is_file() {
            Ok(fourfive_store::replace_record(path, text)?)
        } else {
            new_file::write(path, text.as_bytes())
        }
    };
    put(out, table)?;
    // A link, such as /dev/stdout when that is a file, may lie where nothing can be written.
    if out.is_symlink() {
        return Ok(());
    }
    put(&seal_path(out), &seal(table.as_bytes()))
}
