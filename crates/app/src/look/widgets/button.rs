//! A button that shows the key which does the same.

use eframe::egui::{Align, Align2, Color32, Rect, Role, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::{Text, control, keycap, set_shortcut};
use crate::look::{palette, stage, tab_ring};

pub(crate) struct Button<'a> {
    label: &'a str,
    key: String,
    shows_key: bool,
    primary: bool,
    enabled: bool,
    focused: bool,
}

impl<'a> Button<'a> {
    /// `key` is what is printed on the key, or empty if there is none.
    pub(crate) fn new(label: &'a str, key: &str) -> Self {
        Self {
            label,
            key: key.to_owned(),
            shows_key: !key.is_empty(),
            primary: false,
            enabled: true,
            focused: false,
        }
    }

    /// The screen's main way forward.
    pub(crate) fn primary(self) -> Self {
        self.primary_if(true)
    }

    pub(crate) fn primary_if(self, primary: bool) -> Self {
        Self { primary, ..self }
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// For a screen that moves the keyboard's focus itself.
    pub(crate) fn focused(self, focused: bool) -> Self {
        Self { focused, ..self }
    }

    /// Tells only screen readers of the key.
    pub(crate) fn without_keycap(self) -> Self {
        Self {
            shows_key: false,
            ..self
        }
    }

    /// The width at which the label takes one line.
    pub(crate) fn width(&self, ui: &Ui) -> f32 {
        let key = if self.shows_key { &self.key } else { "" };
        Text::bold(self.label, 16.0).size(ui).x + Text::bold(key, 13.0).size(ui).x + 76.0
    }

    /// Draws the button and says whether it was pressed.
    pub(crate) fn show(self, ui: &Ui, rect: Rect) -> bool {
        self.show_with(ui, rect, |ink| {
            let inner = rect.shrink(16.0);
            let mut room = vec2(inner.width(), rect.height() - 4.0);
            if self.shows_key && !stage::is_compact(ui) {
                let cap = keycap::outlined(ui, Align::Max, inner.right_center(), &self.key, ink);
                room.x -= cap.width() + 8.0;
            }
            let label = Text::bold(self.label, 16.0).colour(ink).fit(room);
            label.paint(ui, Align2::LEFT_CENTER, inner.left_center());
        })
    }

    /// The same with another `face`, which is given the colour to paint in.
    pub(crate) fn show_with(&self, ui: &Ui, rect: Rect, face: impl FnOnce(Color32)) -> bool {
        let stop = tab_ring::stop(ui, rect, self.enabled);
        let info = WidgetInfo::labeled(Role::Button, self.enabled, self.label);
        let focused = stop.focused || self.focused;
        let response = control(ui, rect, focused, info);
        set_shortcut(&response, &self.key);
        let (fill, ink) = match (self.enabled, self.primary) {
            (false, _) => (palette::panel(), palette::muted().gamma_multiply(0.6)),
            (true, true) => (palette::accent(), palette::background()),
            (true, false) => (palette::raised(), palette::text()),
        };
        let glow = if self.enabled && response.hovered() {
            0.12
        } else {
            0.0
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 9.0, fill.lerp_to_gamma(palette::glow(), glow));
        if focused {
            // Apart from the button, or it would not show on a primary one.
            let ring = Stroke::new(2.0, palette::text());
            painter.rect_stroke(rect.expand(2.0), 11.0, ring, StrokeKind::Outside);
        }
        face(ink);
        self.enabled && (response.clicked() || stop.pressed)
    }
}
