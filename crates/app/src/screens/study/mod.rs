//! A study: set-up, the sitting itself, and the closing screen.

mod closing;
mod glyphs;
mod gomoku;
mod layout;
mod markdown;
mod materials;
mod pages;
mod play;
mod questions;
mod setup;
mod sitting;

use std::time::Duration;

use eframe::egui::Ui;
use fourfive_study::Text;

use self::{closing::Closing, setup::Setup, sitting::Sitting};
use super::{Origin, Screen};
use crate::{
    Start, StudyOptions,
    platform::{Event, Platform},
};

/// The second click of a double click is not meant for the screen that the first brought up.
const DOUBLE_CLICK: Duration = Duration::from_millis(350);

pub(crate) enum StudyScreen {
    Setup(Box<Setup>),
    Sitting(Box<Sitting>),
    Closing(Box<Closing>),
}

impl StudyScreen {
    pub(crate) fn new(options: StudyOptions, origin: Origin, platform: &mut dyn Platform) -> Self {
        Self::Setup(Box::new(Setup::new(options, origin, platform)))
    }
}

impl Screen for StudyScreen {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        match self {
            Self::Setup(setup) => setup.event(event),
            Self::Sitting(sitting) => sitting.event(event, platform),
            Self::Closing(closing) => closing.event(event),
        }
        None
    }

    fn title(&self) -> String {
        let (texts, state) = match self {
            Self::Setup(setup) => (&setup.study.texts, setup.state()),
            Self::Sitting(sitting) => (&sitting.study().texts, sitting.state()),
            Self::Closing(closing) => (&closing.texts, closing.state()),
        };
        texts.get(Text::WindowTitle).replace("{screen}", state)
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        if let Self::Sitting(sitting) = self
            && let Some(closing) = sitting.advance(platform)
        {
            *self = Self::Closing(Box::new(closing));
        }
    }

    fn deadline(&self) -> Option<Duration> {
        match self {
            Self::Sitting(sitting) => sitting.deadline(),
            _ => None,
        }
    }

    fn holds_the_window(&self) -> bool {
        matches!(self, Self::Sitting(_))
    }

    fn fills_the_screen(&self) -> bool {
        matches!(self, Self::Sitting(sitting) if sitting.study().full_screen)
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        match self {
            Self::Setup(setup) => match setup.ui(ui, platform)? {
                setup::Next::Home => return Some(Start::Home),
                setup::Next::Sitting(sitting) => {
                    ui.ctx().request_repaint();
                    *self = Self::Sitting(sitting);
                }
            },
            Self::Sitting(sitting) => sitting.ui(ui, platform),
            Self::Closing(closing) => closing.ui(ui, platform),
        }
        None
    }
}
