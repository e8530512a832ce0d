//! Writing a file that must not replace another.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::{Context, Result, ensure};

/// Refuses a name that is taken.
pub(crate) fn check(path: &Path) -> Result<()> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} already exists; remove it or choose another name",
        path.display()
    );
    Ok(())
}

/// Makes the file and its folder, and leaves no part of the file if that fails.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    check(path)?;
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| File::create_new(path))
        .and_then(|mut file| {
            let written = file.write_all(bytes);
            drop(file);
            written.inspect_err(|_| _ = fs::remove_file(path))
        })
        .with_context(|| format!("cannot write {}", path.display()))
}
