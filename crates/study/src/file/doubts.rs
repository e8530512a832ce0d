//! What a study file allows, but its author is unlikely to mean.

use fourfive_blocks::UnknownName;
use pulldown_cmark::{Event, TextMergeStream};

use super::{Field, Mistake};
use crate::design::commonmark;

const PLACEHOLDERS: [&str; 4] = ["{game}", "{played}", "{games}", "{participant}"];

/// The first word in braces in a link that no session will fill in.
pub(super) fn placeholder(field: &Field<'_>, text: &str) -> Option<Mistake> {
    let braced = text.match_indices('{').filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let length = rest.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?;
        (length > 0 && rest[length..].starts_with('}')).then(|| &text[at..at + length + 2])
    });
    let unknown = braced
        .into_iter()
        .find(|word| !PLACEHOLDERS.contains(word))?;
    Some(field.mistake(UnknownName::new("placeholder", unknown, PLACEHOLDERS)))
}

/// A text file with nothing in it, as a failed export leaves.
pub(super) fn empty_file(field: &Field<'_>, text: &str) -> Option<Mistake> {
    let name = field.text().ok().filter(|_| field.key() == "file")?;
    text.is_empty()
        .then(|| field.mistake(format!("{name:?} is empty, so the page has no text")))
}

/// The first image that Markdown takes for text, as it does if the name has a space.
pub(super) fn unseen_image(field: &Field<'_>, markdown: &str) -> Option<Mistake> {
    TextMergeStream::new(commonmark(markdown)).find_map(|event| {
        let Event::Text(text) = event else {
            return None;
        };
        let (_, rest) = text.split_once("![")?.1.split_once("](")?;
        let (name, _) = rest.rsplit_once(')')?;
        Some(field.mistake(format!(
            "{name:?} will be shown as text, not as an image; write ![](<{name}>)"
        )))
    })
}

/// A word that would go into the tables, where pandas or R takes it for a missing value.
pub(super) fn missing_lookalike(field: &Field<'_>) -> Option<Mistake> {
    missing_word(field, &field.word().ok()?)
}

/// The same, for a `word` that is not the value of `field`.
pub(super) fn missing_word(field: &Field<'_>, word: &str) -> Option<Mistake> {
    let missing = [
        "None", "NA", "N/A", "n/a", "NULL", "null", "NaN", "nan", "<NA>", "#N/A",
    ];
    missing.contains(&word).then_some(())?;
    Some(field.mistake(format!(
        "pandas reads {word:?} in a table as a missing value; word it differently"
    )))
}
