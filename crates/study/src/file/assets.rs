//! The files that a study names.

use std::{collections::BTreeMap, io};

use fourfive_script::LARGEST_SCRIPT;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};

use super::{Field, Mistake, decode, markup};
use crate::{
    Asset, MediaKind, Music, Study,
    design::{commonmark, most_cells, sha256},
};

/// A small file can unpack to gigabytes, so images are limited by their pixels too.
const MOST_MEGAPIXELS: u64 = 50;
const MOST_MEGAPIXELS_IN_ALL: u64 = 150;
/// Of lists, quotations and emphasis inside each other. A list and its item count as two.
const DEEPEST_MARKDOWN: usize = 32;
const MOST_CELLS: usize = 100_000;

/// What a study uses one of its files as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// The study's font.
    Font,
    /// A condition's music.
    Music,
    /// What a step plays. A browser streams it.
    Media(MediaKind),
    /// An image on a page.
    Image,
    /// The log of a game that is watched.
    Log,
}

impl Study {
    /// What the file `name`, one of [`files`](Self::files), is used as.
    pub fn file_kind(&self, name: &str) -> FileKind {
        let music = Some(Music::File(name.into()));
        if self.font.as_deref() == Some(name) {
            FileKind::Font
        } else if self.conditions.iter().any(|it| it.music == music) {
            FileKind::Music
        } else if let Some(media) = self.media().iter().find(|it| it.file == name) {
            FileKind::Media(media.kind)
        } else if (self.timed_steps().flat_map(|it| it.content.logs())).any(|log| log.file == name)
        {
            FileKind::Log
        } else {
            FileKind::Image
        }
    }
}

pub(super) struct Assets<'a> {
    read: &'a dyn Fn(&str) -> io::Result<Vec<u8>>,
    pub(super) files: BTreeMap<String, Asset>,
    /// The line that first names each of the files and scripts.
    pub(super) lines: BTreeMap<String, usize>,
    size: u64,
    pixels: u64,
    cells: usize,
}

impl<'a> Assets<'a> {
    pub(super) fn new(read: &'a dyn Fn(&str) -> io::Result<Vec<u8>>) -> Self {
        Self {
            read,
            files: BTreeMap::new(),
            lines: BTreeMap::new(),
            size: 0,
            pixels: 0,
            cells: 0,
        }
    }

    pub(super) fn font(&mut self, field: &Field<'_>) -> Result<String, Mistake> {
        let is_font = |bytes: &[u8]| {
            [b"\0\x01\0\0", b"OTTO", b"ttcf", b"true"]
                .iter()
                .any(|mark| bytes.starts_with(*mark))
        };
        self.add(field, field.text()?, "a TrueType or OpenType font", is_font)
    }

    pub(super) fn music(&mut self, field: &Field<'_>) -> Result<String, Mistake> {
        use infer::audio::{is_flac, is_ogg, is_ogg_opus, is_wav};
        let is_mp3 =
            |bytes: &[u8]| matches!(bytes, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..]);
        let plays = |b: &[u8]| is_wav(b) || is_mp3(b) || is_flac(b) || is_ogg(b) && !is_ogg_opus(b);
        self.add(
            field,
            field.text()?,
            "WAV, MP3, FLAC or Ogg Vorbis sound",
            plays,
        )
    }

    /// Takes in the images of `markdown`, and refuses it if it is too large or deep to be drawn.
    pub(super) fn markdown(&mut self, field: &Field<'_>, markdown: &str) -> Result<(), Mistake> {
        self.cells = self.cells.saturating_add(most_cells(markdown));
        if self.cells > MOST_CELLS {
            return Err(field.mistake(format!(
                "with this text the study's tables pass the limit of {MOST_CELLS} cells"
            )));
        }
        let mut depth = 0;
        for event in commonmark(markdown) {
            match event {
                Event::Start(_) if depth == DEEPEST_MARKDOWN => {
                    return Err(field.mistake(format!(
                        "the text's lists, quotations and emphasis nest more than {DEEPEST_MARKDOWN} deep"
                    )));
                }
                Event::Start(tag) => {
                    depth += 1;
                    if let Tag::Image { dest_url, .. } = tag {
                        self.image(field, &dest_url)?;
                    }
                }
                Event::End(_) => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn image(&mut self, field: &Field<'_>, name: &str) -> Result<(), Mistake> {
        let shows = |bytes: &[u8]| infer::image::is_png(bytes) || infer::image::is_jpeg(bytes);
        let is_new = !self.files.contains_key(name);
        self.add(field, name, "a PNG or JPEG image", shows)?;
        if !is_new {
            return Ok(());
        }
        // One that states no size is damaged, which shows when it is decoded.
        let size = imagesize::blob_size(&self.files[name].bytes);
        let pixels = size.map_or(0, |size| size.width as u64 * size.height as u64);
        if pixels > MOST_MEGAPIXELS * 1_000_000 {
            return Err(field.mistake(format!(
                "{name:?} has more than the limit of {MOST_MEGAPIXELS} megapixels; scale it down"
            )));
        }
        self.pixels += pixels;
        if self.pixels > MOST_MEGAPIXELS_IN_ALL * 1_000_000 {
            return Err(field.mistake(format!(
                "with {name:?} the images pass the limit of {MOST_MEGAPIXELS_IN_ALL} megapixels; scale them down"
            )));
        }
        Ok(())
    }

    /// The content of a text file.
    pub(super) fn text(&mut self, field: &Field<'_>) -> Result<String, Mistake> {
        let name = field.text()?;
        let bytes = self.fetch(field, name)?;
        decode(&bytes).map_err(|mistake| {
            let document = markup::document(&format!("{name:?}"), &bytes);
            field.mistake(document.unwrap_or_else(|| format!("{name}:{mistake}")))
        })
    }

    /// The text of a script. The study holds it whole, so it is not among the `files`.
    pub(super) fn script(&mut self, field: &Field<'_>) -> Result<String, Mistake> {
        let (name, text) = (field.text()?, self.text(field)?);
        if text.len() > LARGEST_SCRIPT {
            let limit = LARGEST_SCRIPT >> 10;
            return Err(field.mistake(format!("{name:?} is larger than the limit of {limit} KiB")));
        }
        self.lines.entry(name.to_owned()).or_insert(field.line());
        Ok(text)
    }

    pub(super) fn add(
        &mut self,
        field: &Field<'_>,
        name: &str,
        kind: &str,
        is_kind: impl Fn(&[u8]) -> bool,
    ) -> Result<String, Mistake> {
        if !self.files.contains_key(name) {
            let bytes = self.fetch(field, name)?;
            self.lines.insert(name.to_owned(), field.line());
            self.files.insert(
                name.to_owned(),
                Asset {
                    sha256: sha256(&bytes),
                    bytes: bytes.into(),
                },
            );
        }
        if !is_kind(&self.files[name].bytes) {
            return Err(field.mistake(format!("{name:?} is not {kind}; convert it")));
        }
        Ok(name.to_owned())
    }

    /// Markdown editors write `my keys.png` as `my%20keys.png`. A file of the very name comes first.
    fn fetch(&mut self, field: &Field<'_>, name: &str) -> Result<Vec<u8>, Mistake> {
        let bytes = self.read(field, name).or_else(|mistake| {
            match percent_decode_str(name).decode_utf8() {
                Ok(decoded) if decoded != name => self.read(field, &decoded),
                _ => Err(mistake),
            }
        })?;
        self.size += bytes.len() as u64;
        if self.size > Study::LARGEST_ASSETS {
            return Err(field.mistake(format!(
                "with {name:?} the study's files pass the limit of 200 MiB"
            )));
        }
        Ok(bytes)
    }

    fn read(&self, field: &Field<'_>, name: &str) -> Result<Vec<u8>, Mistake> {
        let path = name.replace('\\', "/");
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            return Err(field.mistake(format!(
                "{name:?} is outside the study's folder; copy it there, so that the study can be moved"
            )));
        }
        (self.read)(&path).map_err(|error| {
            field.mistake(format!(
                "cannot read {name:?}: {error}; names start from the study file's folder"
            ))
        })
    }
}
