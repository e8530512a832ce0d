//! A study: set-up, the sitting itself, and the closing screen.

mod closing;
mod layout;
mod pages;
mod play;
mod questions;
mod setup;
mod sitting;

use std::time::Duration;

use eframe::egui::Ui;

use self::{closing::Closing, setup::Setup, sitting::Sitting};
use super::{Origin, Screen};
use crate::{
    Start, StudyOptions,
    platform::{Event, Platform},
};

pub(crate) enum StudyScreen {
    Setup(Box<Setup>),
    Sitting(Box<Sitting>),
    Closing(Closing),
}

impl StudyScreen {
    pub(crate) fn new(options: StudyOptions, origin: Origin, platform: &mut dyn Platform) -> Self {
        let mut setup = Setup::new(options, origin, platform);
        if !setup.has_something_to_show(platform)
            && let Some(sitting) = setup.begin(platform)
        {
            return Self::Sitting(Box::new(sitting));
        }
        Self::Setup(Box::new(setup))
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
        let state = match self {
            Self::Setup(_) => "set-up",
            Self::Sitting(sitting) => sitting.state(),
            Self::Closing(closing) => closing.state(),
        };
        format!("Study: {state}")
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        if let Self::Sitting(sitting) = self
            && let Some(closing) = sitting.advance(platform)
        {
            *self = Self::Closing(closing);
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

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        match self {
            Self::Setup(setup) => match setup.ui(ui, platform)? {
                setup::Choice::Back => return Some(Start::Home),
                setup::Choice::Begin => {
                    ui.ctx().request_repaint();
                    *self = Self::Sitting(Box::new(setup.begin(platform)?));
                }
            },
            Self::Sitting(sitting) => sitting.ui(ui, platform),
            Self::Closing(closing) => closing.ui(ui, platform.now()),
        }
        None
    }
}
