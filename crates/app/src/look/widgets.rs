//! Text, panels and buttons, each with a name for screen readers.

use std::sync::Arc;

use eframe::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Galley, Id, Pos2, Rect, Response, Role, Sense,
    Stroke, StrokeKind, Ui, Vec2, WidgetInfo, accesskit::Live, pos2, text::LayoutJob, vec2,
};

use super::{keycap, palette, stage, theme};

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
}

fn id_at(rect: Rect, name: &str) -> Id {
    Id::unique((name, rect.left() as i32, rect.top() as i32))
}

/// Names something that was painted and takes no input.
pub(crate) fn describe(ui: &Ui, rect: Rect, role: Role, name: &str) {
    ui.interact(rect, id_at(rect, name), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(role, true, name));
}

/// Names something that a screen reader should read out whenever it changes.
pub(crate) fn announce(ui: &Ui, rect: Rect, id: Id, words: &str) {
    ui.interact(rect, id, Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    ui.ctx()
        .accesskit_node_builder(id, |node| node.set_live(Live::Polite));
}

pub(crate) fn panel(ui: &Ui, rect: Rect) {
    let edge = Stroke::new(1.0, palette::RAISED);
    ui.painter()
        .rect(rect, 12.0, palette::PANEL, edge, StrokeKind::Inside);
}

/// Makes `rect` clickable. Screens move the keyboard's focus themselves, and
/// pass it in so that screen readers follow it.
pub(crate) fn control(ui: &Ui, rect: Rect, focused: bool, info: WidgetInfo) -> Response {
    let id = id_at(rect, info.label.as_deref().unwrap_or_default());
    let sense = if focused {
        Sense::click()
    } else {
        Sense::CLICK
    };
    let response = ui
        .interact(rect, id, sense)
        .on_hover_cursor(CursorIcon::PointingHand);
    if focused && !response.has_focus() {
        response.request_focus();
    }
    response.widget_info(|| info.clone());
    response
}

/// One of several answers, called `name` by screen readers. Says whether it was clicked.
pub(crate) fn option(
    ui: &Ui,
    rect: Rect,
    label: &str,
    name: &str,
    chosen: bool,
    focused: bool,
) -> bool {
    let info = WidgetInfo::selected(Role::RadioButton, true, chosen, name);
    let response = control(ui, rect, focused, info);
    let (fill, ink) = match (chosen, response.hovered()) {
        (true, _) => (palette::ACCENT, palette::BACKGROUND),
        (false, true) => (palette::OUTLINE, palette::TEXT),
        (false, false) => (palette::RAISED, palette::TEXT),
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 10.0, fill);
    let label = Text::bold(label, 19.0)
        .colour(ink)
        .fit(rect.size() - vec2(16.0, 4.0));
    label.paint(ui, Align2::CENTER_CENTER, rect.center());
    response.clicked()
}

/// A button that shows the key which does the same.
pub(crate) struct Button<'a> {
    label: &'a str,
    key: String,
    primary: bool,
    enabled: bool,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str, key: &str) -> Self {
        Self {
            label,
            key: key.to_owned(),
            primary: false,
            enabled: true,
        }
    }

    /// The screen's main way forward.
    pub(crate) fn primary(self) -> Self {
        Self {
            primary: true,
            ..self
        }
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// The width at which the label takes one line.
    pub(crate) fn width(&self, ui: &Ui) -> f32 {
        Text::bold(self.label, 16.0).size(ui).x + Text::bold(&self.key, 13.0).size(ui).x + 76.0
    }

    /// Draws the button and says whether it was clicked.
    pub(crate) fn show(self, ui: &Ui, rect: Rect) -> bool {
        let info = WidgetInfo::labeled(Role::Button, self.enabled, self.label);
        let response = control(ui, rect, false, info);
        let (fill, ink) = match (self.enabled, self.primary) {
            (false, _) => (palette::PANEL, palette::MUTED.gamma_multiply(0.6)),
            (true, true) => (palette::ACCENT, palette::BACKGROUND),
            (true, false) => (palette::RAISED, palette::TEXT),
        };
        let glow = if self.enabled && response.hovered() {
            0.12
        } else {
            0.0
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 10.0, fill.lerp_to_gamma(Color32::WHITE, glow));
        let inner = rect.shrink(16.0);
        let mut room = vec2(inner.width(), rect.height() - 4.0);
        if !self.key.is_empty() && !stage::is_compact(ui) {
            room.x -= keycap::outlined(ui, Align::Max, inner.right_center(), &self.key, ink)
                .width()
                + 8.0;
        }
        let label = Text::bold(self.label, 16.0).colour(ink).fit(room);
        label.paint(ui, Align2::LEFT_CENTER, inner.left_center());
        self.enabled && response.clicked()
    }
}
