//! Blocks, in the tables and in the report.

mod choice;
mod comparison;
mod deals;
mod events;
mod figures;
mod manipulation;
mod measures;
mod methods;
mod notes;
mod pieces;
mod repeats;
mod speeds;
mod summary;

use std::any::Any;

use fourfive_study::{Condition, log::Header};

pub use self::{
    comparison::{DealerReport, DealerRun},
    deals::DealCounts,
};
use self::{events::Pieces, summary::BlocksSummary};
use super::interface::{Check, EventShape, Events, GameColumns, Names, Summary, Task};
use crate::{
    column::{Heading, headings},
    figure::{Figure, GameMeasure, Results},
};

pub(super) struct Blocks;

impl Task for Blocks {
    fn names(&self) -> &'static Names {
        &Names {
            kind: "blocks",
            title: "Blocks",
            introduction: "Blocks, a Tetris-style game,",
            description: "A falling-block game",
            table: "pieces",
            event: "piece",
        }
    }

    fn is_set_by(&self, condition: &Condition) -> bool {
        condition.blocks().is_some()
    }

    fn summary(&self, header: &Header) -> Option<Box<dyn Summary>> {
        Some(Box::new(BlocksSummary::new(header)?))
    }

    fn game_columns(&self) -> Vec<&'static dyn GameColumns> {
        vec![&summary::TOTALS, &summary::GOAL_AND_TOP_OUTS]
    }

    fn events(&self, header: &Header) -> Box<dyn Events> {
        Box::new(Pieces::new(header))
    }

    fn bids_headings(&self) -> Vec<Heading> {
        headings(pieces::BIDS_EVENT)
    }

    fn event_headings(&self, shape: &EventShape) -> Vec<Heading> {
        let mut all = headings(pieces::COLUMNS);
        all.extend(pieces::per_column_headings(shape.width));
        all.extend(shape.notes.iter().map(notes::heading));
        all
    }

    fn measures(&self) -> &'static [GameMeasure] {
        measures::ALL
    }

    fn figures(&self, results: &Results<dyn Any>) -> Vec<Figure> {
        figures::all(&results.of())
    }

    fn check(&self, results: &Results<dyn Any>) -> Check {
        manipulation::check(&results.of::<BlocksSummary>(), |game| &game.manipulation)
    }

    fn definitions(&self, results: &Results<dyn Any>) -> Vec<&'static str> {
        methods::definitions(&results.of())
    }

    fn settings(&self, condition: &Condition) -> Vec<String> {
        let blocks = condition.blocks().into_iter();
        blocks
            .flat_map(|blocks| methods::board(&blocks.rules))
            .collect()
    }

    fn credit(&self, conditions: &[&Condition], own: String) -> String {
        methods::credit(conditions, &own)
    }
}
