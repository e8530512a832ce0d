//! What a participant would see as raw code instead of as words.

use std::collections::BTreeMap;

use pulldown_cmark::Tag;

use super::{Field, Mistake, TomlTable};
use crate::{Asset, Markdown, Part};

/// The formats that people take for text, by how their files begin, in lower case.
const DOCUMENTS: [(&str, &[u8]); 8] = [
    ("RTF", b"{\\rtf"),
    ("HTML", b"<!doctype html"),
    ("HTML", b"<html"),
    ("XML", b"<?xml"),
    ("a saved web page", b"mime-version:"),
    ("a PDF", b"%pdf-"),
    ("a word processor's document", b"pk\x03\x04"),
    ("a word processor's document", b"\xd0\xcf\x11\xe0"),
];

/// What is to be done, if `content` is a formatted document. It is what `name` holds.
pub(super) fn document(name: &str, content: &[u8]) -> Option<String> {
    let content = content.trim_ascii_start();
    let (format, _) = DOCUMENTS.iter().find(|(_, mark)| {
        let head = content.get(..mark.len());
        head.is_some_and(|head| head.eq_ignore_ascii_case(mark))
    })?;
    Some(format!(
        "{name} is {format}, which cannot be shown; save it as plain text or Markdown"
    ))
}

/// Refuses a page's `text` if part of it would not be shown as meant.
pub(super) fn page(
    field: &Field<'_>,
    text: &str,
    files: &BTreeMap<String, Asset>,
) -> Option<Mistake> {
    let name = match field.key() {
        "file" => format!("{:?}", field.text().ok()?),
        _ => "the text".to_owned(),
    };
    let cause = document(&name, text.as_bytes()).or_else(|| {
        let markdown = Markdown::page(text);
        raw_code(&name, &markdown).or_else(|| {
            let image = images(&markdown).find(|image| !files.contains_key(*image))?;
            Some(format!(
                "in {name}, put an empty line between the image {image:?} and the tag or comment before it"
            ))
        })
    });
    cause.map(|cause| field.mistake(cause))
}

/// The same for each title, question or label that `table` has under one of `keys`.
pub(super) fn labels(table: &TomlTable<'_>, keys: &[&str]) -> Vec<Mistake> {
    let refusal = |field: Field<'_>| {
        let cause = label(field.key(), field.text().ok()?);
        cause.map(|cause| field.mistake(cause))
    };
    let fields = keys.iter().filter_map(|key| table.get(key));
    let items = fields.flat_map(|field| field.list());
    items.filter_map(refusal).collect()
}

/// Why `text`, which is called `name`, cannot be a label.
pub(super) fn label(name: &str, text: &str) -> Option<String> {
    let markdown = Markdown::label(text);
    raw_code(name, &markdown).or_else(|| {
        let image = images(&markdown).next()?;
        Some(format!(
            "only a step's text can show an image; move {image:?} there"
        ))
    })
}

fn images(markdown: &Markdown) -> impl Iterator<Item = &str> {
    markdown.parts.iter().filter_map(|part| match part {
        Part::Start(Tag::Image { dest_url, .. }) => Some(&**dest_url),
        _ => None,
    })
}

fn raw_code(name: &str, markdown: &Markdown) -> Option<String> {
    if markdown.open_comment {
        return Some(format!(
            "{name} has a comment that never ends; close the <!-- with -->"
        ));
    }
    let tag = markdown.unknown_tag.as_ref()?;
    let words = tag.trim_matches(['<', '>', '/']).split_whitespace().next();
    let advice = match words.unwrap_or_default().to_ascii_lowercase().as_str() {
        "img" => "write an image as ![](keys.png)",
        "a" => "write a link as [its text](https://example.org)",
        _ => {
            "save it as plain text or Markdown, in which the only tags are <br> and pairs of <b>, <i> and <u>"
        }
    };
    let tag: String = tag.replace('\n', " ").chars().take(80).collect();
    Some(format!(
        "{name} has the HTML tag {tag}, which would be shown as it is typed; {advice}"
    ))
}
