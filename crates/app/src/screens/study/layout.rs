//! What a study's screens have in common: a heading, a body, and buttons at the foot.

use eframe::egui::{Align2, Rect, Ui, vec2};

use crate::look::{stage, widgets::Text};

pub(super) struct Layout {
    pub(super) body: Rect,
    /// The foot, left of the main button.
    pub(super) aside: Rect,
    /// The button that goes on.
    pub(super) button: Rect,
}

impl Layout {
    /// Draws the heading of a screen that is as wide as the stage allows, and `height` high.
    pub(super) fn wide(ui: &Ui, heading: &str, height: f32) -> Self {
        Self::new(ui, heading, 820.0, height)
    }

    /// Draws the heading of a narrow screen that is `height` high.
    pub(super) fn narrow(ui: &Ui, heading: &str, height: f32) -> Self {
        Self::new(ui, heading, 580.0, height)
    }

    fn new(ui: &Ui, heading: &str, width: f32, height: f32) -> Self {
        let area = Rect::from_center_size(stage::rect(ui).center(), vec2(width, height));
        let heading = Text::bold(heading, 34.0)
            .wrap(width)
            .show(ui, Align2::LEFT_TOP, area.min);
        let foot = area.with_min_y(area.bottom() - 52.0);
        let (aside, button) = foot.split_left_right_at_x(foot.right() - 220.0);
        Self {
            body: area
                .with_min_y(heading.bottom() + 24.0)
                .with_max_y(foot.top() - 24.0),
            aside: aside.with_max_x(aside.right() - 24.0),
            button,
        }
    }

    /// A second button, at the left of the foot.
    pub(super) fn other_button(&self) -> Rect {
        self.aside.with_max_x(self.aside.left() + 180.0)
    }
}

/// Draws `text` at the top of `area`, which then begins `gap` below it.
pub(super) fn paragraph(ui: &Ui, area: &mut Rect, text: Text<'_>, gap: f32) {
    let taken = text.wrap(area.width()).show(ui, Align2::LEFT_TOP, area.min);
    area.min.y = taken.bottom() + gap;
}

/// An error's message as a sentence.
pub(super) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().unwrap_or_default().to_ascii_uppercase();
    // A path at the start must stay as it is.
    let is_word = |word: &str| word.chars().all(char::is_alphabetic);
    if message.split(' ').next().is_some_and(is_word) {
        format!("{first}{}.", letters.as_str())
    } else {
        format!("{message}.")
    }
}
