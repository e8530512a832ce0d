//! What the pages of Blocks share for a player who uses fingers.

use eframe::egui::{Align2, Id, Rect, Ui, vec2};

use super::sidebar::Command;
use crate::{
    look::widgets::{Button, Text},
    screens::touch::TouchLayout,
};

fn id() -> Id {
    Id::unique("Blocks by touch")
}

pub(super) fn set(ui: &Ui, on: bool) {
    ui.data_mut(|data| data.insert_temp(id(), on));
}

/// Whether the player last used a finger, not a key.
pub(super) fn is_on(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(id())).unwrap_or(false)
}

/// Draws buttons where those that steer would be, and returns the key of one that was tapped.
pub(super) fn menu(ui: &Ui, layout: &TouchLayout, commands: &[Command]) -> Option<&'static str> {
    buttons(ui, commands, layout.menu(commands.len()))
}

/// The same for one or two in the corner, from the right.
pub(super) fn corner(ui: &Ui, layout: &TouchLayout, commands: &[Command]) -> Option<&'static str> {
    let corner = layout.corner.shrink2(vec2(4.0, 5.0));
    let (left, right) = corner.split_left_right_at_fraction(0.5);
    let places = [right, left].map(|half| half.shrink2(vec2(4.0, 0.0)));
    buttons(ui, commands, places.into())
}

fn buttons(ui: &Ui, commands: &[Command], places: Vec<Rect>) -> Option<&'static str> {
    let mut tapped = None;
    for (&(label, key, enabled), place) in commands.iter().zip(places) {
        let face = |ink| {
            let text = Text::bold(label, 15.0).colour(ink);
            text.fit(place.size() - vec2(8.0, 4.0)).paint(
                ui,
                Align2::CENTER_CENTER,
                place.center(),
            );
        };
        let button = Button::new(label, "").enabled(enabled);
        if button.show_with(ui, place, face) {
            tapped = Some(key);
        }
    }
    tapped
}
