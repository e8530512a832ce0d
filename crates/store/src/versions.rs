//! The versions of a study that were sat in a data folder. A session's log holds its version but for
//! the files that it names, which are kept as `DATA/.study-files/SHA256`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use fourfive_study::{Difference, Study, log::SessionHeader};
use jiff::Timestamp;
use serde::Deserialize;

use crate::{
    Collection, Folder, StoreError,
    folder::{header_in, read_header, sync_folder},
};

const FILES: &str = ".study-files";

/// Keeps the study's files, so that its sessions can be resumed after they have been edited.
pub(crate) fn keep_files(data: &Path, study: &Study) -> Result<(), StoreError> {
    let folder = data.join(FILES);
    let keep = |path: &Path, bytes: &[u8]| -> io::Result<()> {
        fs::create_dir_all(&folder)?;
        // With the usual permissions, since others who share the data folder may need it.
        let mut file = tempfile::Builder::new().make_in(&folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        sync_folder(&folder);
        Ok(())
    };
    for asset in study.files.values() {
        let path = folder.join(&asset.sha256);
        if !path.exists() {
            keep(&path, &asset.bytes).map_err(StoreError::io("write", &path))?;
        }
    }
    Ok(())
}

/// The version of `latest` that the session with this `header` began.
pub(crate) fn as_begun(
    folder: &Folder,
    header: &SessionHeader,
    latest: &Study,
) -> Result<Study, StoreError> {
    if header.study_hash == latest.hash() {
        return Ok(latest.clone());
    }
    let study = Study::deserialize(&header.study).ok();
    let mut study = study
        .filter(|study| study.hash() == header.study_hash)
        .ok_or_else(|| StoreError::Taken {
            path: folder.path.clone(),
            why: "holds a session whose study this version of fourfive cannot read",
        })?;
    for (name, asset) in &mut study.files {
        let same = latest.files.values().find(|a| a.sha256 == asset.sha256);
        let kept = || {
            let is_hash = asset.sha256.bytes().all(|byte| byte.is_ascii_hexdigit());
            let path = folder.path.with_file_name(FILES).join(&asset.sha256);
            asset.filled(is_hash.then(|| fs::read(path).ok())??)
        };
        *asset = same.cloned().or_else(kept).ok_or_else(|| {
            let (path, file) = (folder.path.clone(), name.clone());
            StoreError::LostFile { path, file }
        })?;
    }
    study.roster.clone_from(&latest.roster);
    study.online.clone_from(&latest.online);
    Ok(study)
}

/// How `study` differs from the version that the last session under `data` began. Pilots and bots
/// are looked at only for a `trial`. With `any_seed`, another seed is no difference.
pub fn changes_since_last_session(
    data: &Path,
    study: &Study,
    trial: bool,
    any_seed: bool,
) -> Vec<Difference> {
    let paths = fs::read_dir(data).into_iter().flatten().flatten();
    let headers = paths.filter_map(|entry| {
        let path = entry.path();
        let is_only_zip =
            path.extension().is_some_and(|end| end == "zip") && !path.with_extension("").is_dir();
        if !is_only_zip {
            return read_header(&path);
        }
        let session = Collection::scan(&path).ok()?.sittings.pop()?.session?;
        session.read(|log| Ok(header_in(log))).ok()?
    });
    let last = headers
        .filter(|header| is_of(header, study))
        .filter(|header| trial || !header.pilot && header.player == "human")
        .max_by_key(|header| header.started.parse::<Timestamp>().ok());
    let Some(mut last) = last.and_then(|header| Study::deserialize(&header.study).ok()) else {
        return Vec::new();
    };
    if any_seed {
        last.seed = study.seed;
    }
    last.differences(study)
}

/// Whether the session is of some version of `study`.
pub(crate) fn is_of(header: &SessionHeader, study: &Study) -> bool {
    let name = header.study["name"].as_str();
    name.is_some_and(|name| name.eq_ignore_ascii_case(&study.name))
}
