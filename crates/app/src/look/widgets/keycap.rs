//! Keys, drawn as they look on a keyboard.

use eframe::egui::{
    Align, Align2, Color32, Pos2, Rect, Role, Stroke, StrokeKind, Ui, pos2, text::LayoutJob, vec2,
};

use super::{Text, describe};
use crate::look::{palette, theme, typeset};

const HEIGHT: f32 = 26.0;

/// The height of one line of a [`legend`].
pub(crate) const LINE: f32 = 34.0;

/// Paints a keycap whose left edge, middle or right edge is at `at`.
fn paint(ui: &Ui, side: Align, at: Pos2, label: &str, [fill, edge, ink]: [Color32; 3]) -> Rect {
    let painter = ui.painter();
    let job = LayoutJob::simple_singleline(label.into(), theme::bold(13.0), ink);
    let galley = typeset::layout(ui, job);
    let size = vec2((galley.size().x + 14.0).max(HEIGHT + 2.0), HEIGHT);
    let rect = Align2([side, Align::Center]).anchor_size(at, size);
    painter.rect(rect, 6.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    painter.galley(rect.center() - galley.size() / 2.0, galley, ink);
    rect
}

/// A keycap on a button, in the colour of the button's text.
pub(crate) fn outlined(ui: &Ui, side: Align, at: Pos2, label: &str, ink: Color32) -> Rect {
    let colours = [
        Color32::TRANSPARENT,
        ink.gamma_multiply(0.35),
        ink.gamma_multiply(0.85),
    ];
    paint(ui, side, at, label, colours)
}

/// A table in `area` from its top: on each line what some keys do, then the keys.
pub(crate) fn legend(ui: &Ui, area: Rect, lines: &[(&str, Vec<String>)]) {
    for (line, (meaning, keys)) in lines.iter().enumerate() {
        let y = area.top() + (line as f32 + 0.5) * LINE;
        let mut right = area.right();
        for key in keys.iter().rev() {
            let colours = [palette::raised(), palette::outline(), palette::text()];
            let cap = paint(ui, Align::Max, pos2(right, y), key, colours);
            describe(ui, cap, Role::Label, key);
            right = cap.left() - 5.0;
        }
        let room = vec2((right - area.left()).max(60.0), LINE);
        Text::muted(meaning, 15.0)
            .fit(room)
            .show(ui, Align2::LEFT_CENTER, pos2(area.left(), y));
    }
}
