//! The ways to give up a game, which ask first if there is something to lose.

use std::time::Duration;

use fourfive_blocks::Mode;

use super::{Play, Player};
use crate::{
    platform::Platform,
    screens::{
        blocks::{
            Go, Profile,
            question::{OnYes, Question},
        },
        words::{clock, thousands},
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    NewGame,
    Menu,
    Home,
    CloseWindow,
}

impl Exit {
    /// The question, the answer that agrees, and what is then done.
    fn parts(self) -> (&'static str, &'static str, OnYes) {
        match self {
            Self::NewGame => ("Start a new game?", "New game", |profile, platform| {
                super::start(Player::Human, profile, platform).map(Go::To)
            }),
            Self::Menu => ("Leave this game?", "Leave", |_, _| Some(Go::Back)),
            Self::Home => ("Leave this game?", "Leave", |_, _| Some(Go::Home)),
            Self::CloseWindow => ("Close the window?", "Close", |_, _| Some(Go::CloseWindow)),
        }
    }
}

impl Play {
    /// Whether a person has begun this game and not finished it.
    pub(super) fn is_under_way(&self) -> bool {
        let game = self.round.game();
        let begun = self.round.was_steered || game.pieces() > 0;
        self.player == Player::Human && begun && game.ended().is_none()
    }

    fn asks_before(&self, exit: Exit) -> bool {
        match exit {
            Exit::NewGame if self.round.is_paused() => self.player == Player::Human,
            // A poor start is given up with one key, and so is any attempt against the clock.
            Exit::NewGame => {
                self.is_under_way() && self.mode == Mode::Marathon && self.round.game().lines() > 0
            }
            _ => self.is_under_way(),
        }
    }

    pub(super) fn leave(
        &mut self,
        exit: Exit,
        at: Duration,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        match self.asks_before(exit) {
            true => Some(self.ask(exit, at)),
            false => exit.parts().2(profile, platform),
        }
    }

    pub(super) fn ask(&mut self, exit: Exit, at: Duration) -> Go {
        self.round.interrupt(at);
        let (game, (heading, yes, on_yes)) = (self.round.game(), exit.parts());
        Go::Into(Box::new(Question {
            heading,
            loss: format!(
                "This game will be lost. Its score is {} after {}.",
                thousands(game.score()),
                clock(game.now())
            ),
            yes,
            no: "Keep this game",
            on_yes,
            enter_agrees: !self.steers_with("Enter") && !self.steers_with("NumpadEnter"),
        }))
    }
}
