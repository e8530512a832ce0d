//! All that is particular to a game, in one module for each, behind [`Task`].

mod blocks;
mod gomoku;
mod interface;

use fourfive_study::log::Header;

pub use self::blocks::{DealCounts, DealerReport, DealerRun};
pub(crate) use self::interface::{EventShape, Events, GameColumns, Summary, Task};

/// In the order of their tables, columns and figures.
pub(crate) const TASKS: &[&dyn Task] = &[&blocks::Blocks, &gomoku::Gomoku];

/// Which game a log is of, and its summary so far.
pub(crate) struct Played {
    pub(crate) task: &'static dyn Task,
    pub(crate) summary: Box<dyn Summary>,
}

impl Played {
    pub(crate) fn new(header: &Header) -> Option<Self> {
        TASKS.iter().find_map(|&task| {
            let summary = task.summary(header)?;
            Some(Self { task, summary })
        })
    }
}
