//! The replay viewer, with a way back.

use std::time::Duration;

use eframe::egui::{Align, Align2, Rect, Ui, vec2};
use fourfive_study::log::Timeline;

use super::{Go, Page, Profile, by_touch};
use crate::{
    look::{
        stage,
        widgets::{Button, Text, keycap},
    },
    platform::{Event, Platform},
    screens::{Screen, TabOrder, replay::Replay},
};

struct Viewer(Replay);

pub(super) fn open(timeline: Timeline, now: Duration) -> Go {
    Go::Into(Box::new(Viewer(Replay::new(timeline).playing(now))))
}

impl Page for Viewer {
    fn event(&mut self, event: &Event, _: &mut Profile, platform: &mut dyn Platform) -> Option<Go> {
        self.0.event(event, platform);
        (event.pressed()? == "Escape").then_some(Go::Back)
    }

    fn tab_order(&self) -> TabOrder {
        self.0.tab_order()
    }

    fn fits_a_phone(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn advance(&mut self, _: &mut Profile, platform: &mut dyn Platform) {
        self.0.advance(platform);
    }

    fn deadline(&self) -> Option<Duration> {
        self.0.deadline()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Profile, platform: &mut dyn Platform) -> Option<Go> {
        self.0.ui(ui, platform);
        // On an upright phone the stage is small, and leaves room for a button that suits a finger.
        let (zoom, stage) = (ui.ctx().zoom_factor(), stage::rect(ui));
        let below = stage.center_bottom() + vec2(0.0, stage::FINGER / zoom);
        let large = Rect::from_center_size(below, vec2(160.0, stage::FINGER) / zoom);
        if by_touch::is_on(ui) && ui.max_rect().contains_rect(large) {
            let closed = Button::new("Close", "").show_with(ui, large, |_| {
                Text::bold("Close", 16.0 / zoom).paint(ui, Align2::CENTER_CENTER, below);
            });
            return closed.then_some(Go::Back);
        }
        // Between the left column and a well of ten columns.
        let rect = Rect::from_min_size(stage.min + vec2(284.0, 16.0), vec2(64.0, 68.0));
        let closed = Button::new("Close", "Esc").show_with(ui, rect, |ink| {
            let (word, cap) = (vec2(0.0, -16.0), vec2(0.0, 13.0));
            Text::bold("Close", 15.0).paint(ui, Align2::CENTER_CENTER, rect.center() + word);
            keycap::outlined(ui, Align::Center, rect.center() + cap, "Esc", ink);
        });
        closed.then_some(Go::Back)
    }
}
