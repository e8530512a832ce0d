//! The content of `bests.toml`.

use std::time::Duration;

use fourfive_blocks::{EndReason, Game, Mode};
use serde::{Deserialize, Serialize};

use super::Choice;

/// The result of a game that counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    /// Which game it was.
    #[serde(flatten)]
    pub game: Choice,
    /// The points at the end.
    pub score: u64,
    /// The lines cleared.
    pub lines: u32,
    /// How long it took, in microseconds.
    pub time_us: u64,
    /// The local day, as in `2026-12-25`.
    pub date: String,
    /// The name of its log in the folder of replays, if that could be written.
    pub replay: Option<String>,
}

impl Best {
    /// The result of `game`, or why it has none.
    pub fn of(game: &Game, choice: &Choice, date: String) -> Result<Self, &'static str> {
        match (choice.mode, game.ended()) {
            (Mode::Sprint, Some(EndReason::TopOut)) => Err("Clear 40 lines to set a best"),
            (mode, Some(EndReason::TopOut)) if mode.is_race() => {
                Err("Dig to the floor to set a best")
            }
            (Mode::Ultra, Some(EndReason::TopOut)) => Err("Survive to set a best"),
            _ if game.lines() == 0 => Err("Clear a line to set a best"),
            _ => Ok(Self {
                game: choice.clone(),
                score: game.score(),
                lines: game.lines(),
                time_us: game.now().as_micros() as u64,
                date,
                replay: None,
            }),
        }
    }

    /// How long it took.
    pub const fn time(&self) -> Duration {
        Duration::from_micros(self.time_us)
    }

    /// A race is judged by its time, and any other game by its score.
    pub fn beats(&self, other: &Self) -> bool {
        match self.game.mode.is_race() {
            true => self.time_us < other.time_us,
            false => self.score > other.score,
        }
    }
}

/// One for each [`Choice`] that has been played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bests {
    /// In the order in which they are shown.
    #[serde(rename = "best")]
    pub all: Vec<Best>,
}

impl Bests {
    /// The best in this game, if it has been played.
    pub fn of(&self, choice: &Choice) -> Option<&Best> {
        self.all.iter().find(|best| best.game == *choice)
    }

    /// Names the replay of `result`, if that is still a best.
    pub(crate) fn link(&mut self, result: &Best, replay: String) {
        if let Some(best) = self.all.iter_mut().find(|best| *best == result) {
            best.replay = Some(replay);
        }
    }

    /// Keeps `result` if it is the best of its kind.
    pub fn offer(&mut self, result: Best) {
        if self.of(&result.game).is_none_or(|best| result.beats(best)) {
            self.all.retain(|best| best.game != result.game);
            self.all.push(result);
            self.all.sort_by_key(|Best { game, .. }| {
                (game.rules, game.mode, game.dealer.0.name(), game.level)
            });
        }
    }
}
