//! One player's game, as the steps that make it.

use std::time::Duration;

use fourfive_blocks::{Action, DealerSpec, Game, Input};
use serde::{Deserialize, Serialize};

use super::Handling;

/// What a player does to their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Presses or releases a key.
    Key(Input),
    /// Takes so many rows of the opponent's garbage, at least one.
    Take(u8),
}

/// A deed at a time on its game's clock. It is sent as two numbers: the microseconds, and twice
/// the key's place in [`Action::ALL`] plus 1 for a press, or else 100 plus the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "(u64, u16)", try_from = "(u64, u16)")]
pub struct Step {
    /// When, in whole microseconds.
    pub at: Duration,
    /// What.
    pub deed: Deed,
}

impl From<Step> for (u64, u16) {
    fn from(step: Step) -> Self {
        let code = match step.deed {
            Deed::Key(Input { action, down }) => 2 * action as u16 + u16::from(down),
            Deed::Take(rows) => 100 + u16::from(rows),
        };
        (step.at.as_micros() as u64, code)
    }
}

impl TryFrom<(u64, u16)> for Step {
    type Error = String;

    fn try_from((at_us, code): (u64, u16)) -> Result<Self, String> {
        let (at, down) = (Duration::from_micros(at_us), code % 2 == 1);
        let deed = match (Action::ALL.get(usize::from(code / 2)), code) {
            (Some(&action), _) => Deed::Key(Input { action, down }),
            (None, 101..=355) => Deed::Take((code - 100) as u8),
            _ => return Err(format!("{code} is no step of Blocks")),
        };
        Ok(Self { at, deed })
    }
}

/// A game and all of its steps.
#[derive(Debug)]
pub struct Track {
    /// Its clock is as far as the steps are known.
    pub game: Game,
    steps: Vec<Step>,
}

impl Track {
    /// The game after `steps`, at the time `until`.
    pub fn new(handling: Handling, seed: u64, steps: &[Step], until: Duration) -> Self {
        let game = Game::new(handling.rules(), &DealerSpec::GrabBag, seed);
        let mut track = Self {
            game: game.expect("any handling gives rules that can be played"),
            steps: Vec::new(),
        };
        steps.iter().for_each(|step| track.push(*step));
        track.game.advance(until);
        track
    }

    /// Adds a step. One from the past is taken now.
    pub fn push(&mut self, step: Step) {
        match step.deed {
            Deed::Key(input) => self.game.apply(input, step.at),
            Deed::Take(rows) => self.game.receive(rows.into(), step.at),
        }
        self.steps.push(step);
    }

    /// Takes `rows` of garbage now.
    pub fn take(&mut self, mut rows: u32) {
        while rows > 0 && self.game.ended().is_none() {
            let (at, some) = (self.game.now(), rows.min(255));
            let deed = Deed::Take(some as u8);
            self.push(Step { at, deed });
            rows -= some;
        }
    }

    /// The steps so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}
