//! The page that asks before something is thrown away.

use eframe::egui::{Align2, Rect, Ui, vec2};

use super::{Go, Page, Profile};
use crate::{
    look::{
        palette, stage,
        widgets::{self, Button, Text},
    },
    platform::{Event, Platform},
    screens::TabOrder,
};

const YES_KEY: &str = "Enter";
const NO_KEY: &str = "Escape";

/// Does what was asked about, and says where that leads from the page that asked.
pub(super) type OnYes = Box<dyn Fn(&mut Profile, &mut dyn Platform) -> Option<Go>>;

pub(super) struct Question {
    pub(super) heading: &'static str,
    /// What would be lost.
    pub(super) loss: String,
    /// The labels of the two buttons.
    pub(super) yes: &'static str,
    pub(super) no: &'static str,
    pub(super) on_yes: OnYes,
    /// False if Enter steers, so that a player who has not seen the question may still press it.
    pub(super) enter_agrees: bool,
}

impl Question {
    fn answer(&self, yes: bool, profile: &mut Profile, platform: &mut dyn Platform) -> Go {
        let next = yes.then(|| (self.on_yes)(profile, platform)).flatten();
        next.map_or(Go::Back, |next| Go::BackThen(Box::new(next)))
    }
}

impl Page for Question {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let yes = match event.pressed()? {
            YES_KEY if self.enter_agrees => true,
            NO_KEY => false,
            _ => return None,
        };
        Some(self.answer(yes, profile, platform))
    }

    fn title(&self) -> String {
        format!("Blocks: {}", self.heading.to_lowercase())
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::BUTTONS
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        // Clear of all the buttons that lead here, so that a double click answers nothing.
        let stage = stage::rect(ui);
        let top = stage.center_top() + vec2(0.0, (stage.height() / 6.0).min(110.0));
        let narrowing = (stage.width() / 520.0).min(1.0);
        let at = |x: f32, y| top + vec2(x * narrowing, y);
        widgets::panel(ui, Rect::from_min_max(at(-250.0, 0.0), at(250.0, 224.0)));
        Text::bold(self.heading, 30.0)
            .colour(palette::accent())
            .announce(ui, Align2::CENTER_CENTER, at(0.0, 46.0));
        Text::body(&self.loss, 17.0)
            .fit(vec2(452.0 * narrowing, 60.0))
            .announce(ui, Align2::CENTER_CENTER, at(0.0, 108.0));
        let place = |x| Rect::from_center_size(at(x, 178.0), vec2(218.0 * narrowing, 44.0));
        let yes_key = if self.enter_agrees { YES_KEY } else { "" };
        let no = Button::new(self.no, "Esc").show(ui, place(-117.0));
        let yes = Button::new(self.yes, yes_key).show(ui, place(117.0));
        (yes || no).then(|| self.answer(yes, profile, platform))
    }
}
