//! What is drawn over the well.

use eframe::egui::{Align2, Rect, Ui, vec2};

use crate::{
    look::{
        palette,
        widgets::{self, Text},
    },
    screens::well::View,
};

/// Dims the well, and puts a card of this `height` with a `heading` on it.
pub(super) fn card(ui: &Ui, view: &View, heading: &str, height: f32) -> Rect {
    view.dim(ui);
    let size = vec2(view.well.width() - 24.0, height);
    let card = Rect::from_center_size(view.well.center() - vec2(0.0, 20.0), size);
    widgets::panel(ui, card);
    let at = card.center_top() + vec2(0.0, 42.0);
    Text::bold(heading, 34.0)
        .colour(palette::accent())
        .announce(ui, Align2::CENTER_CENTER, at);
    card
}

/// Says how things stand and what to press.
pub(in crate::screens::blocks) fn message(ui: &Ui, view: &View, heading: &str, advice: &str) {
    let card = card(ui, view, heading, 132.0);
    let at = card.center() + vec2(0.0, 10.0);
    Text::body(advice, 16.0)
        .wrap(card.width() - 24.0)
        .show(ui, Align2::CENTER_TOP, at);
}

pub(super) fn count(ui: &Ui, view: &View, number: u32) {
    let text = number.to_string();
    Text::bold(&text, 96.0).colour(palette::accent()).announce(
        ui,
        Align2::CENTER_CENTER,
        view.well.center(),
    );
}
