//! The card that says what went wrong with files. It lies over the page until the next command.

use eframe::egui::{Align2, Id, Rect, Role, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::look::{
    palette, stage,
    widgets::{self, Text},
};

/// Says whether it was clicked, which closes it.
pub(super) fn show(ui: &Ui, notices: &[String]) -> bool {
    let (how, margin) = match stage::is_compact(ui) {
        true => ("Tap here", vec2(12.0, 12.0)),
        false => ("Click here or press Esc", vec2(40.0, 36.0)),
    };
    let words = format!("{}\n{how} to close this.", notices.join("\n"));
    let room = stage::rect(ui).shrink2(margin);
    let (corner, width) = (room.min, room.width().min(588.0));
    let text = Text::body(&words, 15.0).fit(vec2(width - 28.0, 400.0));
    let card = Rect::from_min_size(corner, vec2(width, text.size(ui).y + 24.0));
    let edge = Stroke::new(2.0, palette::alert());
    ui.painter()
        .rect(card, 10.0, palette::panel(), edge, StrokeKind::Inside);
    text.paint(ui, Align2::LEFT_TOP, corner + vec2(14.0, 12.0));
    widgets::announce(ui, card, Id::unique("gomoku notices"), &words);
    let info = WidgetInfo::labeled(Role::Button, true, "Close the notice");
    let response = widgets::control(ui, card, false, info);
    widgets::set_shortcut(&response, "Esc");
    response.clicked()
}
