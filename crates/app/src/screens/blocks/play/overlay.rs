//! What is drawn over the well.

use eframe::egui::{Align2, Rect, Ui, vec2};

use crate::{
    look::{
        palette, stage,
        widgets::{self, Text},
    },
    screens::well::View,
};

pub(in crate::screens::blocks) const NARROWEST_CARD: f32 = 246.0;

fn card_width(view: &View) -> f32 {
    (view.well.width() - 24.0).max(NARROWEST_CARD)
}

/// Dims the well, and puts a card of this `height` with a `heading` on it.
pub(in crate::screens::blocks) fn card(ui: &Ui, view: &View, heading: &str, height: f32) -> Rect {
    view.dim(ui);
    let size = vec2(card_width(view), height);
    let card = Rect::from_center_size(view.well.center() - vec2(0.0, 20.0), size);
    // A phone on its side has little room above.
    let card = card.translate(vec2(
        0.0,
        (stage::rect(ui).top() + 4.0 - card.top()).max(0.0),
    ));
    widgets::panel(ui, card);
    let at = card.center_top() + vec2(0.0, 42.0);
    Text::bold(heading, 34.0)
        .colour(palette::accent())
        .announce(ui, Align2::CENTER_CENTER, at);
    card
}

/// Says how things stand and what to press.
pub(in crate::screens::blocks) fn message(ui: &Ui, view: &View, heading: &str, advice: &str) {
    let advice = Text::body(advice, 16.0).wrap(card_width(view) - 24.0);
    let card = card(ui, view, heading, (advice.size(ui).y + 92.0).max(132.0));
    advice.show(ui, Align2::CENTER_TOP, card.center_top() + vec2(0.0, 76.0));
}

pub(in crate::screens::blocks) fn count(ui: &Ui, view: &View, number: u32) {
    let text = number.to_string();
    Text::bold(&text, 96.0).colour(palette::accent()).announce(
        ui,
        Align2::CENTER_CENTER,
        view.well.center(),
    );
}
