//! What a sitting by link adds to one in the lab: it asks for the full screen, which only the
//! participant can give, and lets those without a keyboard withdraw.

use eframe::egui::{Rect, Ui, vec2};
use fourfive_study::{Event, Text as Word};

use super::{
    layout::{CORNER, Layout, paragraph},
    pages::withdraw_chord,
};
use crate::{
    look::{
        stage,
        widgets::{Button, Text},
    },
    screens::words::Words,
};

fn withdraw_button(words: Words<'_>) -> Button<'_> {
    Button::new(words.get(Word::WithdrawButton), &withdraw_chord(words)).without_keycap()
}

/// The page itself turns any click or key into the full screen. One who will not give it can
/// leave from here.
pub(super) fn ask_for_full_screen(ui: &Ui, words: Words<'_>) -> Option<Event> {
    let mut layout = Layout::narrow(ui, words.get(Word::FullScreenTitle), 240.0);
    let text = Text::body(words.get(Word::FullScreenText), 19.0);
    paragraph(ui, &mut layout.body, text, 0.0);
    layout.button(ui, words.button(Word::Continue, "Enter").primary());
    let leave = layout.other_button(ui, withdraw_button(words));
    leave.then_some(Event::AskToWithdraw)
}

/// The button that stands in for the withdrawal chord.
pub(super) fn offer_withdrawal(ui: &Ui, words: Words<'_>) -> Option<Event> {
    let corner = stage::rect(ui).right_top() + vec2(-CORNER.x - 6.0, 6.0);
    let clicked = withdraw_button(words).show(ui, Rect::from_min_size(corner, CORNER));
    clicked.then_some(Event::AskToWithdraw)
}
