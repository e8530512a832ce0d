//! The content of `progress.toml`.

use serde::{Deserialize, Serialize};

use super::{Best, Choice};

/// How many results are kept of each choice of game, and of all together.
const EACH: usize = 100;
const ALL: usize = 3000;

/// The latest results that count, best or not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// Oldest first.
    #[serde(rename = "result")]
    all: Vec<Best>,
}

impl Progress {
    /// The results in one game, oldest first.
    pub fn of<'a>(&'a self, choice: &'a Choice) -> impl Iterator<Item = &'a Best> {
        self.all.iter().filter(move |result| result.game == *choice)
    }

    /// Adds the newest result. The oldest makes way if there are too many.
    pub fn add(&mut self, result: Best) {
        if self.of(&result.game).count() >= EACH {
            let oldest = self.all.iter().position(|old| old.game == result.game);
            self.all.remove(oldest.unwrap_or(0));
        } else if self.all.len() >= ALL {
            self.all.remove(0);
        }
        self.all.push(result);
    }
}
