//! Figures, and what they are made from. Nothing here knows any one game.

mod captioned;
mod estimate;
mod measure;
pub(crate) mod plot;
mod results;
mod series;
mod table;

pub(crate) use self::{
    captioned::{Figure, Labels},
    estimate::{Estimate, mean},
    measure::{GameMeasure, Measure, MeasureKind, Observation},
    results::Results,
    series::{DesignCell, Series},
    table::{CaptionedTable, PageTable, rounded},
};
