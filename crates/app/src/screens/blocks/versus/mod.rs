//! Blocks against someone. A game on this machine is a [`Play`](super::play) with a [`Rival`].

pub(super) mod boards;
mod match_log;
pub(super) mod online;

use fourfive_blocks::{Bindings, Game, RuleSet};
use fourfive_study::BlocksOpponent;

use super::Profile;

/// Who plays the other board on this machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rival {
    /// The built-in bot or, if the command line names one, another.
    Computer,
    Friend,
}

impl Rival {
    pub(super) fn opponent(self, profile: &Profile) -> BlocksOpponent {
        let (level, revision) = (profile.versus_level, None);
        match (self, &profile.other_bot) {
            (Self::Computer, None) => BlocksOpponent::Computer { level, revision },
            (Self::Computer, Some(bot)) => BlocksOpponent::Program {
                command: bot.command.clone(),
                level,
            },
            (Self::Friend, _) => BlocksOpponent::Friend {
                rules: profile.settings.versus_rules(),
            },
        }
    }

    /// What the two sides are called.
    pub(super) fn names(self, profile: &Profile) -> [String; 2] {
        match (self, &profile.other_bot) {
            (Self::Computer, None) => [
                "You".into(),
                format!("Computer, level {}", profile.versus_level),
            ],
            (Self::Computer, Some(bot)) => {
                ["You".into(), crate::look::list::elide(&bot.command, 28)]
            }
            (Self::Friend, _) => ["Left".into(), "Right".into()],
        }
    }
}

/// The keys of two people at one keyboard. A gamepad plays the right side.
pub(super) fn shared_keyboard(profile: &Profile) -> [Bindings; 2] {
    let [left, right] = [0, 1].map(|side| profile.settings.shared_keys.of(side));
    let buttons = profile.settings.buttons.of(RuleSet::Modern);
    [left, right.iter().chain(buttons.iter()).collect()]
}

/// The rows that a game has sent or cancelled in a minute, and its pieces in a second.
pub(super) fn rates(game: &Game) -> [(&'static str, String); 2] {
    let seconds = game.now().as_secs_f64().max(1.0);
    [
        (
            "Attack a minute",
            format!("{:.1}", f64::from(game.attack()) * 60.0 / seconds),
        ),
        (
            "Pieces a second",
            format!("{:.2}", f64::from(game.pieces()) / seconds),
        ),
    ]
}
