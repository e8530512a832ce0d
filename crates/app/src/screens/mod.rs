//! What the window shows.

mod appearance;
mod blocks;
mod gomoku;
mod home;
mod repeat;
mod replay;
mod rooms;
mod study;
mod touch;
mod well;
mod words;

use std::time::Duration;

use eframe::egui::Ui;
use fourfive_study::{Appearance, Language};

use crate::{
    Start,
    platform::{Event, KeyEvent, Platform, gamepad},
};

const HOME_KEY: &str = "KeyH";

/// A method that returns a [`Start`] leaves for that screen.
pub(crate) trait Screen {
    /// Screens act on presses, never on keys being down, so each needs a fresh one.
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start>;

    /// Sees each key before anything else does, and gives the key that it stands for, if any.
    fn translate(&mut self, key: KeyEvent, _: &mut dyn Platform) -> Option<KeyEvent> {
        Some(key)
    }

    /// What the screen is and how it stands, for the window's title.
    fn title(&self) -> String;

    fn tab_order(&self) -> TabOrder;

    /// Brings the screen up to the present, after the events and before it is drawn.
    fn advance(&mut self, _: &mut dyn Platform) {}

    /// When the screen will next change by itself, on the platform's clock.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// Whether the window is to stay in sight, and to refuse to close.
    fn holds_the_window(&self) -> bool {
        false
    }

    /// Whether the screen wants a press that [is a shortcut](KeyEvent::is_shortcut).
    fn takes_shortcut(&self, _: &KeyEvent, _: &dyn Platform) -> bool {
        false
    }

    /// The code under which the screen is to get a press of a gamepad's `button`. A release always
    /// comes under the button's own.
    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        gamepad::menu_key(button)
    }

    /// Answers a request to close the window, or to leave the page.
    fn may_close(&mut self, _: &mut dyn Platform) -> bool {
        !self.holds_the_window()
    }

    /// Takes in what another window may have saved in the player's files.
    fn catch_up(&mut self) {}

    /// Whether the window is to be full screen and on top.
    fn fills_the_screen(&self) -> bool {
        false
    }

    /// Whether the screen can be laid out on the compact stage.
    fn fits_a_phone(&self) -> bool {
        false
    }

    fn colours(&self) -> Colours {
        Colours::Chosen
    }

    /// What the screen's words are in.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page declares it")
    )]
    fn language(&self) -> Language {
        Language::English
    }

    /// How many points the screen needs above the stage.
    fn headroom(&self) -> f32 {
        0.0
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start>;
}

/// Where a screen's theme and palette come from.
pub(crate) enum Colours {
    /// The player's.
    Chosen,
    /// These are the player's from now on.
    Choosing(Appearance),
    /// A study's, whatever the player's are.
    Fixed(Appearance),
}

/// What Tab leads through.
#[derive(Clone, Copy)]
pub(crate) enum TabOrder {
    /// The screen gets it like any other key.
    Own,
    /// The screen turns to its next row, and gets Shift+Tab as the up arrow.
    Rows,
    /// The buttons, and the screen does not get it. Another `page` has other buttons, even in the
    /// same places.
    Buttons { page: usize },
}

impl TabOrder {
    /// For a screen with only one such page.
    const BUTTONS: Self = Self::Buttons { page: 0 };

    pub(crate) const fn page(self) -> Option<usize> {
        match self {
            Self::Buttons { page } => Some(page),
            Self::Own | Self::Rows => None,
        }
    }
}

/// How the user came to a screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    CommandLine,
    Menu,
}

pub(crate) fn open(start: Start, origin: Origin, platform: &mut dyn Platform) -> Box<dyn Screen> {
    match start {
        Start::Home => Box::new(home::Home::default()),
        Start::Appearance => Box::new(appearance::AppearanceMenu::new(platform)),
        Start::Blocks(options) => Box::new(blocks::Blocks::new(options, platform)),
        Start::Gomoku(options) => Box::new(gomoku::Gomoku::new(options, platform)),
        Start::Replay(timeline) => Box::new(replay::Replay::new(timeline)),
        Start::Link(link) => Box::new(study::StudyScreen::by_link(link)),
        #[cfg(not(target_arch = "wasm32"))]
        Start::LabTest => match platform.lab() {
            Some(lab) => Box::new(study::LabTest::new(lab)),
            None => Box::new(study::Failure::new("No lab file was given.".into())),
        },
        Start::Failure(cause) => Box::new(study::Failure::new(cause)),
        Start::Study(options) => Box::new(study::StudyScreen::new(options, origin, platform)),
    }
}
