//! The replay viewer, with a way back.

use std::time::Duration;

use eframe::egui::{Align, Align2, Rect, Role, Ui, WidgetInfo, vec2};
use fourfive_study::log::Timeline;

use super::{Go, Page, Profile};
use crate::{
    look::{
        keycap, palette, stage,
        widgets::{self, Text},
    },
    platform::{Event, Platform},
    screens::{Screen, replay::Replay},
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
        // Between the left column and a well of ten columns.
        let rect = Rect::from_min_size(stage::rect(ui).min + vec2(284.0, 16.0), vec2(64.0, 68.0));
        let close = widgets::control(
            ui,
            rect,
            false,
            WidgetInfo::labeled(Role::Button, true, "Close"),
        );
        let fill = if close.hovered() {
            palette::OUTLINE
        } else {
            palette::RAISED
        };
        ui.painter().rect_filled(rect, 10.0, fill);
        Text::bold("Close", 15.0).paint(ui, Align2::CENTER_TOP, rect.center_top() + vec2(0.0, 9.0));
        keycap::outlined(
            ui,
            Align::Center,
            rect.center() + vec2(0.0, 13.0),
            "Esc",
            palette::TEXT,
        );
        close.clicked().then_some(Go::Back)
    }
}
