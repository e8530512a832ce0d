//! Gives Tab and Shift+Tab the meaning that the screen asks for.

use eframe::egui::Context;

use crate::{look::tab_ring, platform::Event, screens::TabOrder};

#[derive(Default)]
pub(crate) struct Tabbing {
    /// Whether the left and the right Shift are down.
    shift: [bool; 2],
}

impl Tabbing {
    /// What the screen is to get of `event`.
    pub(crate) fn filter(&mut self, ctx: &Context, order: TabOrder, event: Event) -> Option<Event> {
        let Event::Key(mut key) = event else {
            return Some(event);
        };
        match key.code.as_str() {
            "ShiftLeft" => self.shift[0] = key.down,
            "ShiftRight" => self.shift[1] = key.down,
            _ => {}
        }
        let shift = self.shift.contains(&true);
        match (order, key.pressed()) {
            (TabOrder::Rows, Some("Tab")) if shift => key.code = "ArrowUp".into(),
            (TabOrder::Buttons { page }, Some(code))
                if tab_ring::take_key(ctx, page, code, shift) =>
            {
                return None;
            }
            _ => {}
        }
        Some(Event::Key(key))
    }
}
