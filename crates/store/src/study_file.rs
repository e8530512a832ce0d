use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use fourfive_study::{Asset, FileKind, MediaKind, Mistake, Study, extend_roster, without_online};
use icu_normalizer::ComposingNormalizerBorrowed;

use crate::{StoreError, replace_record};

/// Files by their paths from the study file's folder, with `/` between the parts.
type Named = BTreeMap<String, Vec<u8>>;

/// A study file on disk, with the files that it names.
#[derive(Clone, Debug)]
pub struct StudyFile {
    /// The study.
    pub study: Study,
    /// What is allowed, but may not be meant.
    pub warnings: Vec<Mistake>,
    refusals: Vec<Mistake>,
    /// The line that first names each of the study's files and scripts.
    file_lines: BTreeMap<String, usize>,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl StudyFile {
    /// Reads and checks the file at `path`.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let bytes = read_past(path, Study::LARGEST_FILE).map_err(StoreError::io("read", path))?;
        Self::parse(path, bytes)
    }

    /// Checks `bytes` as if they were the file at `path`.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self, StoreError> {
        let beside = |name: &str| read_beside(path, name);
        let loaded =
            Study::parse(&bytes, &beside).map_err(|mistake| StoreError::content(path, mistake))?;
        Ok(Self {
            study: loaded.study,
            warnings: loaded.warnings,
            refusals: loaded.refusals,
            file_lines: loaded.file_lines,
            path: path.to_owned(),
            bytes,
        })
    }

    /// Whether a new session may begin; one that has begun resumes either way. The error has a line
    /// for each reason. It decodes the images, font and music and plays the scripts, which can take seconds.
    pub fn admit_newcomers(&self) -> Result<(), StoreError> {
        let mut refusals = self.refusals.clone();
        for (name, &line) in &self.file_lines {
            if let Err(cause) = check_file(&self.study, name) {
                refusals.push(Mistake { line, cause });
            }
        }
        if refusals.is_empty() {
            return Ok(());
        }
        refusals.sort_by_key(|refusal| refusal.line);
        let lines: Vec<_> = refusals.iter().map(Mistake::to_string).collect();
        let next = format!("\n{}:", self.path.display());
        Err(StoreError::content(&self.path, lines.join(&next)))
    }

    /// Gives each slot up to `slots` an ID in the file's roster. The file changes whole or not at all.
    pub fn assign(&self, slots: u32) -> Result<Self, StoreError> {
        let text = extend_roster(&self.bytes, &self.study, slots)
            .map_err(|mistake| StoreError::content(&self.path, mistake))?;
        let assigned = Self::parse(&self.path, text.clone().into_bytes())?;
        replace_record(&self.path, &text)?;
        Ok(assigned)
    }

    /// What another computer needs to run the same study: the file without its secrets, and every
    /// file that it names.
    pub fn for_participants(&self) -> Result<(Vec<u8>, Named), StoreError> {
        let wrong = |mistake| StoreError::content(&self.path, mistake);
        let text = without_online(&self.bytes).map_err(wrong)?;
        let named = RefCell::new(Named::new());
        let keep = |name: &str| {
            let bytes = read_beside(&self.path, name)?;
            let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
            let name = parts.collect::<Vec<_>>().join("/");
            named.borrow_mut().insert(name, bytes.clone());
            Ok(bytes)
        };
        Study::parse(&text, &keep).map_err(wrong)?;
        Ok((text, named.into_inner()))
    }
}

fn check_file(study: &Study, name: &str) -> Result<(), String> {
    study
        .check_script(name)
        .map_err(|error| error.to_string())?;
    let Some(Asset { bytes, .. }) = study.files.get(name) else {
        return Ok(());
    };
    let (checked, advice) = match study.file_kind(name) {
        // Reading the study has replayed it.
        FileKind::Log => return Ok(()),
        FileKind::Font => (fourfive_media::check_font(bytes), "copy the font again"),
        FileKind::Image => (
            fourfive_media::check_image(bytes),
            "save it again as PNG or JPEG",
        ),
        FileKind::Media(MediaKind::Video) => return Ok(()),
        FileKind::Music | FileKind::Media(MediaKind::Sound) => (
            fourfive_media::decode_sound(bytes.clone()).map(drop),
            "save it again as MP3, FLAC, Ogg Vorbis or 16-bit PCM WAV",
        ),
    };
    checked.map_err(|cause| format!("{name:?} cannot be used: {cause}; {advice}"))
}

/// The file that `name` means. Windows and macOS ignore letter case, and macOS also how an accent
/// is encoded, so a study that was written there must find its files on every other system too.
fn find_beside(study_file: &Path, name: &str) -> io::Result<PathBuf> {
    let nfc = ComposingNormalizerBorrowed::new_nfc();
    let fold = |name: &str| nfc.normalize(name).to_lowercase();
    let mut path = Path::new(".").join(study_file).with_file_name("");
    for part in name.split('/') {
        if path.join(part).exists() {
            path.push(part);
            continue;
        }
        let names = fs::read_dir(&path)?.flatten();
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let mut alike: Vec<_> = names.filter(|name| fold(name) == fold(part)).collect();
        alike.sort();
        match &alike[..] {
            [] => path.push(part),
            [only] => path.push(only),
            several => {
                let several = several.join(" or ");
                return Err(io::Error::other(format!("it could be {several}")));
            }
        }
    }
    Ok(path)
}

fn read_beside(study_file: &Path, name: &str) -> io::Result<Vec<u8>> {
    let path = find_beside(study_file, name)?;
    // Opening a pipe could wait for ever.
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    read_past(&path, Study::LARGEST_ASSETS)
}

/// Reads one byte past `limit` at most: enough for the caller to refuse the file.
fn read_past(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
