//! Steps of the types `sound` and `video`, and the formats that browsers play.

use super::{Mistake, TomlTable, assets::Assets};
use crate::{Media, MediaKind, Page};

/// As an MP4 file names them: H.264, VP9 and AV1.
const CODECS: [&[u8]; 4] = [b"avc1", b"avc3", b"vp09", b"av01"];

/// What the step plays, if it is a sound or a video. Its `file` is then no text.
pub(super) fn kind(step: &TomlTable<'_>) -> Option<MediaKind> {
    let kinds = [MediaKind::Sound, MediaKind::Video].map(|kind| (kind.name(), kind));
    step.get("type")?.one_of("step type", &kinds).ok()
}

pub(super) fn read(
    step: &TomlTable<'_>,
    page: Page,
    assets: &mut Assets<'_>,
) -> Result<Media, Mistake> {
    let (kind, field) = (kind(step).unwrap_or(MediaKind::Video), step.need("file")?);
    let file = match kind {
        MediaKind::Sound => assets.music(&field)?,
        MediaKind::Video => {
            let file = assets.add(&field, field.text()?, "a video", |_| true)?;
            if let Some(cause) = unplayable(&assets.files[&file].bytes) {
                return Err(field.mistake(format!(
                    "{file:?} {cause}; convert it to MP4 with H.264, which every browser plays"
                )));
            }
            file
        }
    };
    let name = step.text_or("name", kind.name())?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let begins_well = name.starts_with(|c: char| c.is_ascii_alphabetic());
    if !begins_well || name.len() > 64 || !name.chars().all(is_plain) {
        let what = "up to 64 letters A to Z, digits and '_', beginning with a letter";
        return Err(step.need("name")?.must_be(what));
    }
    Ok(Media {
        page,
        name,
        kind,
        file,
    })
}

/// The media type under which a browser plays a sound or a video, if the file is one.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    use infer::audio::{is_flac, is_ogg, is_wav};
    Some(match bytes {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "video/mp4",
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => "audio/mpeg",
        _ if infer::video::is_webm(bytes) => "video/webm",
        _ if is_wav(bytes) => "audio/wav",
        _ if is_flac(bytes) => "audio/flac",
        _ if is_ogg(bytes) => "audio/ogg",
        _ => return None,
    })
}

fn unplayable(bytes: &[u8]) -> Option<String> {
    let found = infer::get(bytes).map(|kind| kind.extension());
    match (media_type(bytes), found) {
        (Some("video/mp4"), _) if bytes.get(8..12) != Some(b"qt  ") => unplayable_mp4(bytes),
        // Matroska begins as WebM does, and then says which it is.
        (Some("video/webm"), _) if bytes.windows(4).take(64).any(|word| word == b"webm") => None,
        (Some("video/webm"), _) => Some("is Matroska, which some browsers do not play".into()),
        (_, Some(kind)) => Some(format!("is of the type {kind}, not MP4 or WebM")),
        (_, None) => Some("is not MP4 or WebM".into()),
    }
}

/// An MP4 file is a row of boxes. `moov` holds an `stsd` for each track, which names its codec.
fn unplayable_mp4(mut rest: &[u8]) -> Option<String> {
    let mut codecs = Vec::new();
    while !rest.is_empty() {
        let Some(whole) = box_size(rest).and_then(|size| rest.get(..size)) else {
            return Some("is damaged or cut short".into());
        };
        if &whole[4..8] == b"moov" {
            let tracks = whole.windows(20).filter(|at| at.starts_with(b"stsd"));
            codecs.extend(tracks.map(|track| &track[16..]));
        }
        rest = &rest[whole.len()..];
    }
    let names = Vec::from_iter(codecs.iter().map(|name| name.escape_ascii().to_string()));
    match &names[..] {
        _ if codecs.iter().any(|codec| CODECS.contains(codec)) => None,
        [] => Some("is damaged or cut short".into()),
        names => Some(format!(
            "has no picture that all browsers show, but only {}",
            names.join(" and ")
        )),
    }
}

fn box_size(bytes: &[u8]) -> Option<usize> {
    let size = match u32::from_be_bytes(*bytes.first_chunk()?) {
        0 => bytes.len() as u64,
        1 => u64::from_be_bytes(*bytes.get(8..)?.first_chunk()?),
        size => size.into(),
    };
    usize::try_from(size).ok().filter(|size| *size >= 8)
}
