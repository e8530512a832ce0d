//! A line for typed text.

use eframe::egui::{Align2, EventFilter, Frame, Id, Rect, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::{palette, theme};

/// Draws a field that keeps the keyboard's focus, and says whether `text` changed.
pub(crate) fn show(ui: &mut Ui, rect: Rect, name: &str, text: &mut String) -> bool {
    let edge = Stroke::new(1.5, palette::ACCENT);
    ui.painter()
        .rect(rect, 10.0, palette::WELL, edge, StrokeKind::Inside);
    let id = Id::unique(name);
    if !ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let keeps_focus = EventFilter {
        tab: true,
        escape: true,
        horizontal_arrows: true,
        vertical_arrows: true,
    };
    let edit = TextEdit::singleline(text)
        .id(id)
        .event_filter(keeps_focus)
        .font(theme::regular(22.0))
        .frame(Frame::NONE)
        .align(Align2::LEFT_CENTER)
        .desired_width(f32::INFINITY);
    let changed = ui.place(rect.shrink2(vec2(16.0, 4.0)), edit).changed();
    ui.ctx()
        .accesskit_node_builder(id, |node| node.set_label(name));
    changed
}
