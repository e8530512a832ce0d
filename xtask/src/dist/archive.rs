//! Packs a folder, under its own name, in the archive format that each system opens by itself.

use std::{fs::File, io, path::Path};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

pub fn tar_gz(folder: &Path, to: &Path) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(to)?, Compression::best()));
    // This leaves out the builder's user and group.
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(folder.file_name().context("no name")?, folder)?;
    tar.into_inner()?.finish()?;
    Ok(())
}

pub fn zip(folder: &Path, to: &Path) -> Result<()> {
    let parent = folder.parent().context("no parent")?;
    let mut zip = ZipWriter::new(File::create(to)?);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            zip.start_file_from_path(path.strip_prefix(parent)?, SimpleFileOptions::default())?;
            io::copy(&mut File::open(path)?, &mut zip)?;
        }
    }
    zip.finish()?;
    Ok(())
}
