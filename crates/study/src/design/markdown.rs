//! The Markdown of a study's pages, read in one way by the checks and by the window.

use pulldown_cmark::{Options, Parser};

/// The parts of a page's text: CommonMark, with tables.
pub fn read_markdown(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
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
