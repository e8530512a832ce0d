//! The engine, kept from move to move and made anew when the limits call for another.

use anyhow::Result;
use fourfive_gomoku::{Board, Choice, Colour, Engine, Rule};

use crate::{
    input::Ending,
    limits::{Budget, Limits},
    stones::Stones,
};

pub struct Thinker {
    engine: Engine,
    rule: Rule,
    /// The bytes allowed to the engine's hash table.
    table: u64,
    ending: Ending,
}

impl Thinker {
    /// The table begins at its smallest, since `max_memory` may be yet to come.
    pub fn new(ending: Ending) -> Self {
        let rule = Rule::default();
        Self {
            engine: Engine::new(rule, 0),
            rule,
            table: 0,
            ending,
        }
    }

    pub fn forget(&mut self) {
        self.engine.clear();
    }

    pub fn prepare(&mut self, limits: &Limits, budget: Budget) {
        let wanted = budget.table().min(limits.room());
        let outgrown = wanted > 4 * self.table && !self.ending.is_due();
        if limits.rule != self.rule || self.table > limits.room() || outgrown {
            if self.table > 0 {
                // The old table must be gone before the new one is made.
                self.engine = Engine::new(limits.rule, 0);
            }
            self.engine = Engine::new(limits.rule, wanted as usize);
            (self.rule, self.table) = (limits.rule, wanted);
        }
        self.engine.set_threads(limits.threads());
    }

    /// My best move, if the rule allows one.
    pub fn search(&mut self, stones: &Stones, budget: Budget) -> Result<Option<Choice>> {
        let (board, colour) = stones.coloured()?;
        Ok(self.search_board(&board, colour, budget))
    }

    pub fn search_board(
        &mut self,
        board: &Board,
        colour: Colour,
        budget: Budget,
    ) -> Option<Choice> {
        self.engine.search(board, colour, &mut |progress| {
            budget.allows(progress) && !self.ending.is_due()
        })
    }
}
