//! Text, panels and buttons, each with a name for screen readers.

use eframe::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Id, Pos2, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, pos2, text::LayoutJob,
};

use super::{keycap, palette, theme};

/// A run of text, wrapped if it is given a width.
pub(crate) struct Text<'a> {
    text: &'a str,
    font: FontId,
    colour: Color32,
    width: f32,
}

impl<'a> Text<'a> {
    pub(crate) fn body(text: &'a str, size: f32) -> Self {
        Self {
            text,
            font: theme::regular(size),
            colour: palette::TEXT,
            width: f32::INFINITY,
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

    /// Draws the text with its `anchor` at `at`, and returns the space that it took.
    pub(crate) fn show(self, ui: &Ui, anchor: Align2, at: Pos2) -> Rect {
        let line_height = self
            .width
            .is_finite()
            .then_some((self.font.size * 1.4).round());
        let mut job = LayoutJob::simple(self.text.into(), self.font, self.colour, self.width);
        job.halign = anchor.x();
        for section in &mut job.sections {
            section.format.line_height = line_height;
        }
        let galley = ui.painter().layout_job(job);
        let rect = anchor.anchor_size(at, galley.size());
        ui.painter()
            .galley(pos2(at.x, rect.top()), galley, self.colour);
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
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        label,
        theme::bold(19.0),
        ink,
    );
    response.clicked()
}

/// A button that shows the key which does the same.
pub(crate) struct Button<'a> {
    label: &'a str,
    key: &'a str,
    primary: bool,
    enabled: bool,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str, key: &'a str) -> Self {
        Self {
            label,
            key,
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
        painter.text(
            inner.left_center(),
            Align2::LEFT_CENTER,
            self.label,
            theme::bold(16.0),
            ink,
        );
        keycap::outlined(ui, Align::Max, inner.right_center(), self.key, ink);
        self.enabled && response.clicked()
    }
}
