//! The Markdown of a study's words, read in one way by the checks and by the window.

mod mask;
mod reader;
mod source;

use std::sync::Arc;

use pulldown_cmark::{Options, Parser, Tag, TagEnd};

pub(crate) use self::mask::{masked, unmasked};
use self::reader::Reader;

const OPTIONS: Options = Options::ENABLE_TABLES;

/// A text as it is to be shown.
#[derive(Clone, Debug, Default)]
pub struct Markdown {
    /// In reading order.
    pub parts: Vec<Part>,
    /// The first HTML tag that is not obeyed, and so is among the words.
    pub(crate) unknown_tag: Option<String>,
    /// Whether a comment has no end, and so hides the rest.
    pub(crate) open_comment: bool,
}

/// One piece of a [`Markdown`] text.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A block begins, or an image, whose words describe it.
    Start(Tag<'static>),
    /// It ends.
    End(TagEnd),
    /// Words of the open block.
    Words(Span),
    /// A line across the page.
    Rule,
}

/// Words of one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// It has `\n` where a line must end.
    pub text: String,
    /// How they look.
    pub style: Style,
}

/// How words are marked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// By `**`, `<b>` or `<strong>`.
    pub bold: bool,
    /// By `*`, `<i>` or `<em>`.
    pub italic: bool,
    /// By `<u>`.
    pub underlined: bool,
    /// By backticks.
    pub code: bool,
    /// The `https`, `http` or `mailto` address that they lead to.
    pub link: Option<Arc<str>>,
}

impl Markdown {
    /// Reads a step's text: CommonMark with tables, pasted addresses and a few HTML tags.
    pub fn page(text: &str) -> Self {
        Self::read(text, source::pad_tags, false)
    }

    /// Reads a title, question or label, which has styles and links but no blocks.
    pub fn label(text: &str) -> Self {
        Self::read(text, source::pad_lines, true)
    }

    fn read(text: &str, pad: fn(&str) -> String, keeps_lines: bool) -> Self {
        let (text, open_comment) = source::without_comments(text);
        Self {
            open_comment,
            ..Reader::read(&source::pad_stars(&pad(&text)), keeps_lines)
        }
    }

    /// Its words, without their blocks.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.parts.iter().filter_map(|part| match part {
            Part::Words(span) => Some(span),
            _ => None,
        })
    }
}

/// A title, question or label as it reads, without its marks.
///
/// ```
/// assert_eq!(fourfive_study::plain_text("1. I was **not** bored."), "1. I was not bored.");
/// ```
pub fn plain_text(label: &str) -> String {
    let label = Markdown::label(label);
    label.spans().map(|span| span.text.as_str()).collect()
}

/// `text` as CommonMark alone reads it. The images that this finds are a study's files, and so a
/// part of its hash: they must stay the same, whatever [`Markdown`] learns to show.
pub(crate) fn commonmark(text: &str) -> Parser<'_> {
    Parser::new_ext(text, OPTIONS)
}

/// No fewer than the cells of the tables in `text`, counted without parsing it. The parser fills
/// up short rows, so that a few kilobytes can become millions of cells.
pub(crate) fn most_cells(text: &str) -> usize {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let cells = |paragraph: &str| {
        let bars = paragraph.lines().map(|line| line.matches('|').count());
        match bars.max() {
            None | Some(0) => 0,
            Some(bars) => (bars + 1).saturating_mul(paragraph.lines().count()),
        }
    };
    text.split("\n\n").map(cells).fold(0, usize::saturating_add)
}
