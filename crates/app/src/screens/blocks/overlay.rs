//! What is drawn over the well: messages, and the count of cleared rows.

use eframe::egui::{Align2, Rect, Ui, vec2};

use super::view::View;
use crate::look::{
    palette, theme,
    widgets::{self, Text},
};

/// Dims the well and says how things stand and what to press.
pub(super) fn message(ui: &Ui, view: &View, heading: &str, advice: &str) {
    let veil = palette::WELL.gamma_multiply(0.6);
    ui.painter().rect_filled(view.well, 0.0, veil);
    let card = Rect::from_center_size(view.well.center() - vec2(0.0, 30.0), vec2(264.0, 132.0));
    widgets::panel(ui, card);
    Text::bold(heading, 34.0).colour(palette::ACCENT).show(
        ui,
        Align2::CENTER_CENTER,
        card.center() - vec2(0.0, 20.0),
    );
    Text::body(advice, 16.0).wrap(card.width() - 24.0).show(
        ui,
        Align2::CENTER_TOP,
        card.center() + vec2(0.0, 14.0),
    );
}

/// The number of `rows`, rising from them. `progress` runs from 0 to 1.
pub(super) fn tally(ui: &Ui, view: &View, rows: &[u8], progress: f32) {
    let painter = ui.painter().with_clip_rect(view.well);
    let left = 1.0 - progress;
    let Some(&top) = rows.last() else { return };
    let words = match rows.len() {
        1 => "1 line".to_owned(),
        count => format!("{count} lines"),
    };
    let at = view.row(top).center_top() - vec2(0.0, 6.0 + 24.0 * progress);
    for (offset, ink) in [(2.0, palette::WELL), (0.0, palette::TEXT)] {
        painter.text(
            at + vec2(offset, offset),
            Align2::CENTER_BOTTOM,
            &words,
            theme::bold(26.0),
            ink.gamma_multiply((left * 3.0).min(1.0)),
        );
    }
}
