//! Turns the parser's events into blocks and styled words.

use std::sync::Arc;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeStream};

use super::{
    Markdown, OPTIONS, Part, Span, Style,
    mask::{encoded, unmasked},
    source::{is_unspaced, unpadded},
};

/// The tags that style what lies between them, each with its place in [`Reader::depths`].
const STYLES: [(&str, usize); 5] = [
    ("b", BOLD),
    ("strong", BOLD),
    ("i", ITALIC),
    ("em", ITALIC),
    ("u", UNDERLINED),
];
const BOLD: usize = 0;
const ITALIC: usize = 1;
const UNDERLINED: usize = 2;
const CODE: usize = 3;
/// The tags that people write with no attribute and no closing tag.
const UNPAIRED: [&str; 5] = ["p", "hr", "li", "div", "center"];

#[derive(Default)]
pub(super) struct Reader {
    read: Markdown,
    /// How many marks of each style are open.
    depths: [usize; 4],
    /// Whether the text has a closing tag for each of [`STYLES`].
    closed: [bool; 5],
    /// The address of the open link, as it was written.
    link: Option<Arc<str>>,
    /// Whether a line of the source has just ended.
    line_ended: bool,
}

impl Reader {
    /// `keeps_lines` makes each of the source's lines a line on the screen.
    pub(super) fn read(source: &str, keeps_lines: bool) -> Markdown {
        let lower = source.to_ascii_lowercase();
        let mut reader = Self {
            closed: STYLES.map(|(name, _)| lower.contains(&format!("</{name}>"))),
            ..Self::default()
        };
        for event in TextMergeStream::new(Parser::new_ext(source, OPTIONS)) {
            match event {
                Event::Start(tag) => reader.start(tag),
                Event::End(end) => reader.end(end),
                Event::Text(text) | Event::Html(text) => reader.text(&unpadded(&text)),
                Event::InlineHtml(tag) => reader.html(&unpadded(&tag)),
                Event::Code(code) => {
                    reader.depths[CODE] += 1;
                    reader.text(&unpadded(&code));
                    reader.depths[CODE] -= 1;
                }
                Event::SoftBreak if !keeps_lines => reader.line_ended = true,
                Event::SoftBreak | Event::HardBreak => reader.write("\n", None),
                Event::Rule => reader.read.parts.push(Part::Rule),
                _ => {}
            }
        }
        reader.read
    }

    fn start(&mut self, mut tag: Tag<'_>) {
        match &mut tag {
            Tag::Strong => return self.depths[BOLD] += 1,
            Tag::Emphasis => return self.depths[ITALIC] += 1,
            Tag::Link { dest_url, .. } => return self.link = Some(unpadded(dest_url).into()),
            Tag::Image { dest_url, .. } => *dest_url = unpadded(dest_url).into(),
            Tag::CodeBlock(_) => self.depths[CODE] += 1,
            _ => {}
        }
        self.read.parts.push(Part::Start(tag.into_static()));
    }

    fn end(&mut self, end: TagEnd) {
        match end {
            TagEnd::Strong => return self.close(BOLD),
            TagEnd::Emphasis => return self.close(ITALIC),
            TagEnd::Link => return self.end_link(),
            TagEnd::CodeBlock => self.close(CODE),
            _ => {}
        }
        self.read.parts.push(Part::End(end));
    }

    fn close(&mut self, style: usize) {
        self.depths[style] = self.depths[style].saturating_sub(1);
    }

    /// The address is shown too, for whoever cannot leave the study's window.
    fn end_link(&mut self) {
        let Some(address) = self.link.take() else {
            return;
        };
        if !self
            .written()
            .ends_with(address.trim_start_matches("mailto:"))
        {
            self.write(" (", None);
            self.write(&address, target(&address));
            self.write(")", None);
        }
    }

    fn html(&mut self, tag: &str) {
        let inner = tag.trim_matches(['<', '>', '/', ' ']);
        let name = inner.split_whitespace().next().unwrap_or_default();
        let style = STYLES
            .iter()
            .position(|(known, _)| known.eq_ignore_ascii_case(inner));
        match style {
            _ if name.eq_ignore_ascii_case("br") => self.write("\n", None),
            Some(index) if tag.starts_with("</") => self.close(STYLES[index].1),
            Some(index) if self.closed[index] => self.depths[STYLES[index].1] += 1,
            _ => {
                // What is left is a word in angle brackets, such as <Enter> or <B>.
                let is_markup = tag.starts_with("</")
                    || tag.ends_with("/>")
                    || tag.contains('=')
                    || inner.starts_with(['!', '?'])
                    || UNPAIRED.contains(&name)
                    || STYLES.iter().any(|(known, _)| *known == name);
                if is_markup {
                    self.read.unknown_tag.get_or_insert_with(|| tag.to_owned());
                }
                self.write(tag, None);
            }
        }
    }

    /// Writes `text`, with each address that was pasted into it as a link.
    fn text(&mut self, text: &str) {
        if let Some(address) = &self.link {
            return self.write(text, target(address));
        }
        let mut finder = LinkFinder::new();
        finder.url_must_have_scheme(false);
        let mut rest = text;
        while !rest.is_empty() {
            // No space ends an address that Chinese or Thai follows.
            let unspaced = rest.starts_with(is_unspaced);
            let length = rest.find(|c| is_unspaced(c) != unspaced);
            let (run, after) = rest.split_at(length.unwrap_or(rest.len()));
            for span in finder.spans(run) {
                let is_address = matches!(span.kind(), Some(LinkKind::Url | LinkKind::Email));
                let words = span.as_str();
                self.write(words, is_address.then(|| target(&words.into())).flatten());
            }
            rest = after;
        }
    }

    /// The last words of the open block.
    fn written(&self) -> &str {
        match self.read.parts.last() {
            Some(Part::Words(span)) => &span.text,
            _ => "",
        }
    }

    fn write(&mut self, text: &str, link: Option<Arc<str>>) {
        if std::mem::take(&mut self.line_ended) {
            let is_joined = |c| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
            let before = self.written();
            let at_start = before.is_empty() || before.ends_with('\n');
            if !(at_start || before.ends_with(is_joined) && text.starts_with(is_joined)) {
                self.write(" ", link.clone().filter(|_| self.link.is_some()));
            }
        }
        let text = unmasked(text);
        let link = link.map(|address| encoded(&address).into());
        let [bold, italic, underlined, code] = self.depths.map(|depth| depth > 0);
        let style = Style {
            bold,
            italic,
            underlined,
            code,
            link,
        };
        match self.read.parts.last_mut() {
            _ if text.is_empty() => {}
            Some(Part::Words(span)) if span.style == style => span.text += text.as_str(),
            _ => self.read.parts.push(Part::Words(Span { text, style })),
        }
    }
}

/// What a click on `address` opens, if it is a web page or a letter.
fn target(address: &Arc<str>) -> Option<Arc<str>> {
    let begins = |start: &str| {
        let head = address.get(..start.len());
        head.is_some_and(|head| head.eq_ignore_ascii_case(start))
    };
    if begins("https://") || begins("http://") || begins("mailto:") {
        Some(Arc::clone(address))
    } else if begins("www.") {
        Some(format!("https://{address}").into())
    } else if address.contains('@') && !address.contains([':', '/']) {
        Some(format!("mailto:{address}").into())
    } else {
        None
    }
}
