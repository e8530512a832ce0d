//! Which tests a study's design calls for, and their results in words and tables.

mod cases;
mod compare;
mod design;
mod finding;
mod over_games;
mod tables;

pub(super) use self::{
    compare::Comparisons,
    finding::{Finding, holm},
    over_games::{correlations, order_figure, trend},
    tables::{csv, methods, page_table},
};
