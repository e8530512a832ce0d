//! Clicks and taps as responses in a reaction task.

use std::time::Duration;

use fourfive_study::{Input, KeyEvent, Screen, TimedScreen};

use super::SessionScreen;
use crate::platform::Platform;

impl SessionScreen {
    /// Passes on a press of [`TimedScreen::MOUSE`] or [`TimedScreen::TOUCH`], if a task awaits one.
    pub(super) fn respond(
        &mut self,
        code: &str,
        at: Duration,
        clock: &'static str,
        platform: &mut dyn Platform,
    ) {
        if let Screen::Timed(TimedScreen::Reaction(..)) = self.session.screen() {
            let (code, down) = (code.to_owned(), true);
            self.handle(
                Input::Key(KeyEvent {
                    code,
                    down,
                    at,
                    clock,
                }),
                platform,
            );
        }
    }
}
