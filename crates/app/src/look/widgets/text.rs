//! Text that wraps, or shrinks to fit.

use eframe::egui::{Align, Align2, Color32, FontId, Id, Pos2, Rect, Role, TextFormat, Ui, Vec2};
use fourfive_study::{Markdown, Span, Style};

use super::{
    announce, describe,
    styled::{Paragraph, Styled},
};
use crate::look::{palette, theme, typeset};

/// Tells screen readers the space that a text took, and its words.
type Naming<'a> = &'a dyn Fn(Rect, &str);

/// A run of text, wrapped if it is given a width.
pub(crate) struct Text<'a> {
    text: &'a str,
    font: FontId,
    colour: Color32,
    width: f32,
    height: f32,
    marked: bool,
    anchored: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn body(text: &'a str, size: f32) -> Self {
        Self {
            text,
            font: theme::regular(size),
            colour: palette::text(),
            width: f32::INFINITY,
            height: f32::INFINITY,
            marked: false,
            anchored: false,
        }
    }

    pub(crate) fn bold(text: &'a str, size: f32) -> Self {
        Self {
            font: theme::bold(size),
            ..Self::body(text, size)
        }
    }

    pub(crate) fn muted(text: &'a str, size: f32) -> Self {
        Self::body(text, size).colour(palette::muted())
    }

    pub(crate) fn colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    /// Obeys the Markdown that a study's title, question or label may have.
    pub(crate) fn marked(self) -> Self {
        Self {
            marked: true,
            ..self
        }
    }

    /// Keeps a text that reads from right to left at a left anchor, such as the end of a scale.
    pub(crate) fn anchored(self) -> Self {
        Self {
            anchored: true,
            ..self
        }
    }

    /// From a left anchor, a text that reads from right to left goes to the right of `width`.
    pub(crate) fn wrap(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Wraps the text, and makes it smaller until it fits `room`.
    pub(crate) fn fit(self, room: Vec2) -> Self {
        Self {
            width: room.x,
            height: room.y,
            ..self
        }
    }

    fn spans(&self) -> Vec<Span> {
        let marked = self.marked.then(|| Markdown::label(self.text));
        let mut spans: Vec<_> = marked.iter().flat_map(Markdown::spans).cloned().collect();
        if spans.is_empty() {
            spans.push(Span {
                text: if self.marked { "" } else { self.text }.into(),
                style: Style::default(),
            });
        }
        spans
    }

    fn paragraph(&self, ui: &Ui, side: Align) -> Paragraph {
        let (spans, mut font) = (self.spans(), self.font.clone());
        // Bold words stand out only from regular ones.
        if spans.iter().any(|span| span.style.bold) {
            font = theme::regular(font.size);
        }
        let spacing = if self.height.is_finite() { 1.2 } else { 1.4 };
        loop {
            let format = TextFormat {
                line_height: self
                    .width
                    .is_finite()
                    .then_some((font.size * spacing).round()),
                ..TextFormat::simple(font.clone(), self.colour)
            };
            let mut styled = Styled::default();
            for span in &spans {
                styled.push(span, format.clone());
            }
            (styled.job.wrap.max_width, styled.job.halign) = (self.width, side);
            let paragraph = styled.lay_out(ui);
            if paragraph.galley.size().y <= self.height || font.size <= 10.0 {
                return paragraph;
            }
            font.size -= 1.0;
        }
    }

    pub(crate) fn size(&self, ui: &Ui) -> Vec2 {
        self.paragraph(ui, Align::Min).galley.size()
    }

    /// Only a text with a `name` has links that can be followed.
    fn draw(&self, ui: &Ui, anchor: Align2, at: Pos2, name: Option<Naming<'_>>) -> Rect {
        let paragraph = self.paragraph(ui, anchor.x());
        let galley = &paragraph.galley;
        let mut origin = Pos2::new(at.x, anchor.anchor_size(at, galley.size()).top());
        let has_a_column = anchor.x() == Align::Min && self.width.is_finite() && !self.anchored;
        if has_a_column && typeset::is_right_to_left(galley.text()) {
            origin.x += self.width - galley.size().x;
        }
        let rect = paragraph.paint(ui, origin);
        if let Some(name) = name {
            name(rect, galley.text());
            paragraph.offer_links(ui, origin);
        }
        rect
    }

    /// Draws text that is part of something with a name of its own.
    pub(crate) fn paint(&self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        self.draw(ui, anchor, at, None)
    }

    /// Draws the text with its `anchor` at `at`, and returns the space that it took.
    pub(crate) fn show(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let name = |rect, words: &str| describe(ui, rect, Role::Label, words);
        self.draw(ui, anchor, at, Some(&name))
    }

    /// The same for news, which a screen reader reads out when it comes or changes.
    pub(crate) fn announce(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let id = Id::unique(("news", at.x as i32, at.y as i32));
        let name = |rect, words: &str| announce(ui, rect, id, words);
        self.draw(ui, anchor, at, Some(&name))
    }
}
