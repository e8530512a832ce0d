//! A panel of names and values.

use eframe::egui::{
    Align2, Color32, FontId, Pos2, Rect, Role, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::look::{palette, theme, widgets};

pub(super) const ROW: f32 = 23.0;
pub(super) const MARGIN: f32 = 16.0;
const HEADING: f32 = 42.0;
const GAP: f32 = 10.0;
/// How much higher a panel is than the room in it.
pub(super) const FRAME: f32 = HEADING + 10.0;

/// Takes a panel from the top of `column`, and returns the `height` of room below its heading.
pub(super) fn panel(ui: &Ui, column: &mut Rect, heading: &str, height: f32) -> Rect {
    let rect = column.with_max_y(column.top() + FRAME + height);
    column.min.y = rect.bottom() + GAP;
    widgets::panel(ui, rect);
    let inner = rect.shrink2(vec2(MARGIN, 0.0));
    let at = inner.left_top() + vec2(0.0, 24.0);
    let style = (theme::bold(17.0), palette::text());
    let taken = line(ui, heading, style, Align2::LEFT_CENTER, at, inner.width());
    widgets::describe(ui, taken, Role::Label, heading);
    Rect::from_min_size(inner.min + vec2(0.0, HEADING), vec2(inner.width(), height))
}

/// Takes a panel of `rows` from the top of `column`.
pub(super) fn show(ui: &Ui, column: &mut Rect, heading: &str, rows: &[(&str, String)]) {
    let mut room = panel(ui, column, heading, rows.len() as f32 * ROW);
    for (name, value) in rows {
        row(ui, &mut room, name, value);
    }
}

/// Takes a row from the top of `room`.
pub(super) fn row(ui: &Ui, room: &mut Rect, name: &str, value: &str) {
    let rect = room.with_max_y(room.top() + ROW);
    room.min.y = rect.bottom();
    let style = (theme::regular(14.0), palette::muted());
    let named = line(
        ui,
        name,
        style,
        Align2::LEFT_CENTER,
        rect.left_center(),
        rect.width(),
    );
    let (style, width) = (
        (theme::bold(14.0), palette::text()),
        rect.width() - named.width() - GAP,
    );
    line(
        ui,
        value,
        style,
        Align2::RIGHT_CENTER,
        rect.right_center(),
        width,
    );
    widgets::describe(ui, rect, Role::Label, &format!("{name}: {value}"));
}

/// One line of text, cut short at `width`: a log may hold names of any length.
fn line(
    ui: &Ui,
    text: &str,
    (font, ink): (FontId, Color32),
    anchor: Align2,
    at: Pos2,
    width: f32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.into(), font, ink);
    job.wrap = TextWrapping::truncate_at_width(width);
    let galley = ui.painter().layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, ink);
    rect
}
