//! The other side of a game of versus: who it is, and its own game.

use std::time::Duration;

use fourfive_blocks::{
    Act, Action, Brain, DealerSpec, EndReason, Game, Input, Opponent, Rules, RulesError, Versus,
};
use serde::{Deserialize, Serialize};

use crate::{
    jsonl::micros,
    task::{GameRecord, GameResult},
};

/// Who plays the other board. It is dealt by `grab-bag` from the game's seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum BlocksOpponent {
    /// The built-in bot.
    Computer {
        /// From 1 to [`Opponent::HIGHEST_LEVEL`].
        level: u8,
        /// [`Opponent::REVISION`] in a log. A study leaves it open, so that updates keep its hash.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        revision: Option<u32>,
    },
    /// Another program, at the pace of a level.
    Program {
        /// What started it.
        command: String,
        /// As the computer's.
        level: u8,
    },
    /// A person at the same keyboard.
    Friend {
        /// Theirs, with their handling.
        rules: Rules,
    },
    /// A person on another machine. The log says when garbage arrived.
    Link {
        /// Theirs, with their handling.
        rules: Rules,
    },
}

/// What the other side did, or what reached a side over the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "act", rename_all = "kebab-case")]
#[expect(
    missing_docs,
    reason = "the manual describes the format, field by field"
)]
pub enum OpponentRecord {
    Tap {
        action: Action,
    },
    Key {
        action: Action,
        down: bool,
    },
    Resign,
    /// Garbage reached the opponent.
    Receive {
        rows: u32,
    },
    /// The opponent's garbage reached the player.
    Deliver {
        rows: u32,
    },
}

impl BlocksOpponent {
    /// The rules of its board.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Computer { .. } | Self::Program { .. } => Rules::versus(),
            Self::Friend { rules } | Self::Link { rules } => rules.clone(),
        }
    }

    /// Its level, unless it is a person.
    pub const fn level(&self) -> Option<u8> {
        match *self {
            Self::Computer { level, .. } | Self::Program { level, .. } => Some(level),
            Self::Friend { .. } | Self::Link { .. } => None,
        }
    }

    /// The revision of the built-in bot, if it is that.
    pub const fn revision(&self) -> Option<u32> {
        match *self {
            Self::Computer { revision, .. } => revision,
            _ => None,
        }
    }

    pub(super) const fn set_revision(&mut self, to: Option<u32>) {
        if let Self::Computer { revision, .. } = self {
            *revision = to;
        }
    }
}

/// The other board of a game under way.
pub(super) struct OtherSide {
    pub(super) game: Game,
    versus: Versus,
    /// In play; a replay takes the taps from its log.
    computer: Option<Opponent>,
}

impl OtherSide {
    pub(super) fn new(who: &BlocksOpponent, seed: u64, is_live: bool) -> Result<Self, RulesError> {
        Ok(Self {
            game: Game::new(who.rules(), &DealerSpec::GrabBag, seed)?,
            versus: match who {
                BlocksOpponent::Link { .. } => Versus::Remote,
                _ => Versus::Local,
            },
            computer: (who.level().filter(|_| is_live))
                .and_then(|level| Opponent::new(level, seed)),
        })
    }

    pub(super) fn set_brain(&mut self, brain: Box<dyn Brain>) {
        if let Some(computer) = &mut self.computer {
            computer.set_brain(brain);
        }
    }

    pub(super) const fn has_computer(&self) -> bool {
        self.computer.is_some()
    }

    pub(super) fn next_change(&self) -> Option<Duration> {
        let timer = self.game.next_change()?;
        Some(
            self.computer
                .as_ref()
                .map_or(timer, |it| it.due().min(timer)),
        )
    }

    /// Advances both games.
    pub(super) fn advance(&mut self, own: &mut Game, to: Duration) {
        self.versus.advance([own, &mut self.game], to);
    }

    /// What the computer does now, if anything.
    pub(super) fn computers_act(&mut self) -> Option<GameRecord> {
        let is_due =
            |it: &&mut Opponent| it.due() <= self.game.now() && self.game.ended().is_none();
        let act = match self.computer.as_mut().filter(is_due)?.act(&self.game) {
            Act::Tap(action) => OpponentRecord::Tap { action },
            Act::Resign => OpponentRecord::Resign,
            _ => return None,
        };
        let t_us = micros(self.game.now());
        Some(GameRecord::Opponent { t_us, act })
    }

    pub(super) fn apply(&mut self, own: &mut Game, act: OpponentRecord) -> Result<(), String> {
        let now = own.now();
        match act {
            OpponentRecord::Tap { action } => {
                self.game.apply(Input::press(action), now);
                self.game.apply(Input::release(action), now);
            }
            OpponentRecord::Key { action, down } => self.game.apply(Input { action, down }, now),
            OpponentRecord::Resign => self.game.withdraw(now),
            _ if self.versus == Versus::Local => {
                return Err(
                    "garbage is delivered by a record, but the opponent is not by link".into(),
                );
            }
            OpponentRecord::Receive { rows } => self.game.receive(rows, now),
            OpponentRecord::Deliver { rows } => own.receive(rows, now),
        }
        Ok(())
    }

    /// How it went for the player, whose game ended for this `reason`.
    pub(super) fn result(&self, reason: EndReason) -> GameResult {
        match (reason, self.game.ended()) {
            (EndReason::Won, _) => GameResult::Win,
            (EndReason::TopOut, Some(EndReason::TopOut)) => GameResult::Draw,
            (EndReason::TopOut, _) => GameResult::Loss,
            _ => GameResult::Undecided,
        }
    }
}
