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
    /// The question, and the answer that agrees.
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NewGame => ("Start a new game?", "New game"),
            Self::Menu | Self::Home => ("Leave this game?", "Leave"),
            Self::CloseWindow => ("Close the window?", "Close"),
        }
    }
}

impl Play {
    /// Whether a person has begun this game and not finished it.
    pub(super) fn is_under_way(&self) -> bool {
        let game = self.round.game();
        let begun = self.round.was_steered || game.pieces() > 0;
        self.player != Player::Bot && begun && game.ended().is_none()
    }

    fn asks_before(&self, exit: Exit) -> bool {
        match exit {
            Exit::NewGame if self.round.is_paused() => self.player != Player::Bot,
            Exit::NewGame if self.versus.is_some() => self.is_under_way(),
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
            false => self.way_out(exit)(profile, platform),
        }
    }

    fn way_out(&self, exit: Exit) -> OnYes {
        let (player, wins) = (self.player, self.versus.as_ref().map(|versus| versus.wins));
        Box::new(move |profile, platform| {
            Some(match exit {
                Exit::NewGame => {
                    let mut next = Self::new(player, profile, platform)?;
                    if let Some((versus, wins)) = next.versus.as_mut().zip(wins) {
                        versus.wins = wins;
                    }
                    Go::To(Box::new(next))
                }
                Exit::Menu => Go::Back,
                Exit::Home => Go::Home,
                Exit::CloseWindow => Go::CloseWindow,
            })
        })
    }

    pub(super) fn ask(&mut self, exit: Exit, at: Duration) -> Go {
        self.round.interrupt(at);
        let (game, (heading, yes)) = (self.round.game(), exit.words());
        Go::Into(Box::new(Question {
            heading,
            loss: match self.versus {
                Some(_) => format!("This game will be lost after {}.", clock(game.now())),
                None => format!(
                    "This game will be lost. Its score is {} after {}.",
                    thousands(game.score()),
                    clock(game.now())
                ),
            },
            yes,
            no: "Keep this game",
            on_yes: self.way_out(exit),
            enter_agrees: !self.steers_with("Enter") && !self.steers_with("NumpadEnter"),
        }))
    }
}
