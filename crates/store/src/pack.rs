use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{Folder, StoreError, folder::sync_folder};

impl Folder {
    /// Packs the folder as `<ID>.zip` beside it, and returns that path. The zip appears whole or
    /// not at all.
    pub fn pack(&self) -> Result<PathBuf, StoreError> {
        let target = self.path.with_extension("zip");
        let partial = self.path.with_extension("zip.partial");
        let packed = self
            .write_zip(&partial)
            .and_then(|()| fs::rename(&partial, &target));
        if let Err(error) = packed {
            let _ = fs::remove_file(&partial);
            return Err(StoreError::io("write", &target)(error));
        }
        target.parent().map(sync_folder);
        Ok(target)
    }

    fn write_zip(&self, path: &Path) -> io::Result<()> {
        let mut entries = fs::read_dir(&self.path)?.collect::<io::Result<Vec<_>>>()?;
        entries.retain(|entry| entry.path().is_file());
        entries.sort_by_key(fs::DirEntry::file_name);
        let mut zip = ZipWriter::new(BufWriter::new(File::create(path)?));
        let options = SimpleFileOptions::default().compression_level(Some(3));
        for entry in entries {
            zip.start_file(
                format!("{}/{}", self.id, entry.file_name().display()),
                options,
            )?;
            io::copy(&mut File::open(entry.path())?, &mut zip)?;
        }
        zip.finish()?.into_inner()?.sync_all()
    }
}
