//! Text that wraps, or shrinks to fit.

use std::sync::Arc;

use eframe::egui::{
    Align, Align2, Color32, FontId, Galley, Id, Pos2, Rect, Role, Ui, Vec2, pos2, text::LayoutJob,
};

use super::{announce, describe};
use crate::look::{palette, theme};

/// A run of text, wrapped if it is given a width.
pub(crate) struct Text<'a> {
    text: &'a str,
    font: FontId,
    colour: Color32,
    width: f32,
    height: f32,
}

impl<'a> Text<'a> {
    pub(crate) fn body(text: &'a str, size: f32) -> Self {
        Self {
            text,
            font: theme::regular(size),
            colour: palette::TEXT,
            width: f32::INFINITY,
            height: f32::INFINITY,
        }
    }

    pub(crate) fn bold(text: &'a str, size: f32) -> Self {
        Self {
            font: theme::bold(size),
            ..Self::body(text, size)
        }
    }

    pub(crate) fn muted(text: &'a str, size: f32) -> Self {
        Self::body(text, size).colour(palette::MUTED)
    }

    pub(crate) fn colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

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

    fn galley(&self, ui: &Ui, side: Align) -> Arc<Galley> {
        let mut font = self.font.clone();
        let spacing = if self.height.is_finite() { 1.2 } else { 1.4 };
        loop {
            let mut job =
                LayoutJob::simple(self.text.into(), font.clone(), self.colour, self.width);
            job.halign = side;
            for section in &mut job.sections {
                section.format.line_height = self
                    .width
                    .is_finite()
                    .then_some((font.size * spacing).round());
            }
            let galley = ui.painter().layout_job(job);
            if galley.size().y <= self.height || font.size <= 10.0 {
                return galley;
            }
            font.size -= 1.0;
        }
    }

    pub(crate) fn size(&self, ui: &Ui) -> Vec2 {
        self.galley(ui, Align::Min).size()
    }

    /// Draws text that is part of something with a name of its own.
    pub(crate) fn paint(&self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let galley = self.galley(ui, anchor.x());
        let rect = anchor.anchor_size(at, galley.size());
        ui.painter()
            .galley(pos2(at.x, rect.top()), galley, self.colour);
        rect
    }

    /// Draws the text with its `anchor` at `at`, and returns the space that it took.
    pub(crate) fn show(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let rect = self.paint(ui, anchor, at);
        describe(ui, rect, Role::Label, self.text);
        rect
    }

    /// The same for news, which a screen reader reads out when it comes or changes.
    pub(crate) fn announce(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let rect = self.paint(ui, anchor, at);
        let id = Id::unique(("news", at.x as i32, at.y as i32));
        announce(ui, rect, id, self.text);
        rect
    }
}
