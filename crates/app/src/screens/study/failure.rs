//! Why a study could not start, for someone who has no terminal.

use eframe::egui::{Ui, ViewportCommand};
use fourfive_study::{Text as Word, Texts};

use super::layout::{Layout, paragraph};
use crate::{
    Start,
    look::widgets::Text,
    platform::{Event, Platform},
    screens::{Screen, TabOrder, words::Words},
};

pub(crate) struct Failure {
    cause: String,
    closes: bool,
}

impl Failure {
    pub(crate) const fn new(cause: String) -> Self {
        Self {
            cause,
            closes: false,
        }
    }
}

impl Screen for Failure {
    fn event(&mut self, event: &Event, _: &mut dyn Platform) -> Option<Start> {
        if let Event::Key(key) = event {
            self.closes |= matches!(key.pressed(), Some("Enter" | "Escape"));
        }
        None
    }

    fn title(&self) -> String {
        "Study: cannot start".into()
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::BUTTONS
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        let words = Words {
            texts: &Texts::default(),
            platform,
        };
        let mut layout = Layout::narrow(ui, words.get(Word::SetupBadStudy), 400.0);
        paragraph(ui, &mut layout.body, Text::body(&self.cause, 19.0), 0.0);
        if layout.button(ui, words.button(Word::Close, "Enter").primary()) || self.closes {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        None
    }
}
