//! The engine, kept from move to move and made anew when the limits call for another.

use anyhow::Result;
use fourfive_gomoku::{Board, Choice, Colour, Engine, Rule};

use crate::{
    input::Ending,
    limits::{Budget, Limits},
    stones::Stones,
};

pub struct Thinker {
    /// Made for the first search that needs it, since `max_memory` may be yet to come.
    engine: Option<Engine>,
    rule: Rule,
    /// The bytes allowed to the engine's hash table.
    table: u64,
    threads: usize,
    ending: Ending,
}

impl Thinker {
    pub fn new(ending: Ending) -> Self {
        Self {
            engine: None,
            rule: Rule::default(),
            table: 0,
            threads: 1,
            ending,
        }
    }

    pub fn forget(&mut self) {
        self.engine.iter_mut().for_each(Engine::clear);
    }

    pub fn prepare(&mut self, limits: &Limits, budget: Budget) {
        let wanted = budget.table().min(limits.room());
        let outgrown = wanted > 4 * self.table && !self.ending.is_due();
        if limits.rule != self.rule || self.table > limits.room() || outgrown {
            (self.engine, self.rule, self.table) = (None, limits.rule, wanted);
        }
        self.threads = limits.threads();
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
        let engine = self
            .engine
            .get_or_insert_with(|| Engine::new(self.rule, self.table as usize));
        engine.set_threads(self.threads);
        engine.search(board, colour, &mut |progress| {
            budget.allows(progress) && !self.ending.is_due()
        })
    }
}
