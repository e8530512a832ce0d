//! Text, panels and buttons, each with a name for screen readers.

mod button;
pub(crate) mod keycap;
mod styled;
mod text;

use std::ops::RangeInclusive;

use eframe::egui::{
    Align2, CursorIcon, Id, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    accesskit::Live, vec2,
};

pub(crate) use self::{button::Button, styled::Styled, text::Text};
use super::palette;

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
    let edge = Stroke::new(1.0, palette::raised());
    ui.painter()
        .rect(rect, 12.0, palette::panel(), edge, StrokeKind::Inside);
}

/// Makes `rect` clickable. Screens move the keyboard's focus themselves, and
/// pass it in so that screen readers follow it.
pub(crate) fn control(ui: &Ui, rect: Rect, focused: bool, info: WidgetInfo) -> Response {
    let id = id_at(rect, info.label.as_deref().unwrap_or_default());
    interact(ui, rect, id, Sense::CLICK, focused, info).on_hover_cursor(CursorIcon::PointingHand)
}

/// The same for something that is dragged, or that stays itself when it moves.
pub(crate) fn interact(
    ui: &Ui,
    rect: Rect,
    id: Id,
    mut sense: Sense,
    focused: bool,
    info: WidgetInfo,
) -> Response {
    sense.set(Sense::FOCUSABLE, focused);
    let response = ui.interact(rect, id, sense);
    if focused && !response.has_focus() {
        response.request_focus();
    }
    response.widget_info(|| info.clone());
    response
}

/// Tells screen readers which key does the same as a click, if one does.
pub(crate) fn set_shortcut(response: &Response, key: &str) {
    if !key.is_empty() {
        let Response { ctx, id, .. } = response;
        ctx.accesskit_node_builder(*id, |node| node.set_keyboard_shortcut(key));
    }
}

/// Tells screen readers the ends of a slider.
pub(crate) fn set_range(response: &Response, range: RangeInclusive<f64>) {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_min_numeric_value(*range.start());
        node.set_max_numeric_value(*range.end());
    });
}

/// Gives screen readers more to say about a control. `words` is called only if one is listening.
pub(crate) fn set_description(response: &Response, words: impl FnOnce() -> String) {
    let Response { ctx, id, .. } = response;
    ctx.accesskit_node_builder(*id, |node| node.set_description(words()));
}

/// How wide the label of an [`option`] of this width may be.
pub(crate) fn option_room(width: f32) -> f32 {
    (width - 16.0).max(width.min(32.0))
}

/// One of several answers, called `name` by screen readers.
pub(crate) fn option(
    ui: &Ui,
    rect: Rect,
    label: &str,
    name: &str,
    chosen: bool,
    focused: bool,
) -> Response {
    let info = WidgetInfo::selected(Role::RadioButton, true, chosen, name);
    let response = control(ui, rect, focused, info);
    let (fill, ink) = match (chosen, response.hovered()) {
        (true, _) => (palette::accent(), palette::background()),
        (false, true) => (palette::outline(), palette::text()),
        (false, false) => (palette::raised(), palette::text()),
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 10.0, fill);
    let label = Text::bold(label, 19.0)
        .marked()
        .colour(ink)
        .fit(vec2(option_room(rect.width()), rect.height() - 4.0));
    label.paint(ui, Align2::CENTER_CENTER, rect.center());
    response
}
