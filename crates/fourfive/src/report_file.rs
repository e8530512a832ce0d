//! A report's file. It ends with a checksum, so that it is replaced only while nobody has changed it.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use anyhow::{Context, Result, ensure};

/// More than any report, in bytes.
const LARGEST: u64 = 256 << 20;

fn seal(page: &[u8]) -> String {
    format!("\n<!-- fourfive report {:08x} -->\n", crc32fast::hash(page))
}

/// Refuses to write over anything but an unchanged report or an empty file.
pub(crate) fn check(out: &Path) -> Result<()> {
    let name = out.display();
    ensure!(
        !out.is_dir(),
        "{name} is a folder; name a file, such as {}",
        out.join("report.html").display()
    );
    let extension = out.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        extension != "jsonl" && extension != "zip",
        "{name} has the name of a log or a zip of logs, which is never overwritten; choose another name"
    );
    let mut bytes = Vec::new();
    if out.is_file() {
        File::open(out)
            .and_then(|file| file.take(LARGEST).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
    }
    let (page, end) = bytes.split_at(bytes.len().saturating_sub(seal(b"").len()));
    ensure!(
        bytes.is_empty() || end == seal(page).as_bytes(),
        "{name} is not a report just as this version of fourfive wrote it, so it is never \
         overwritten; move or delete it, or choose another name"
    );
    Ok(())
}

/// Writes the page whole, or leaves the earlier one be.
pub(crate) fn write(out: &Path, page: &str) -> Result<()> {
    check(out)?;
    let sealed = page.to_owned() + seal(page.as_bytes()).as_str();
    if out.is_file() {
        Ok(fourfive_store::replace_record(out, &sealed)?)
    } else if out.exists() {
        // A pipe or a device, such as /dev/stdout.
        fs::write(out, sealed).with_context(|| format!("cannot write {}", out.display()))
    } else {
        crate::new_file::write(out, sealed.as_bytes())
    }
}
