//! What is measured of each participant. Figures, tests and the summary table are all made of it.

use std::any::Any;

use super::{
    captioned::{Figure, Labels},
    estimate::mean,
    plot::{self, Axis},
    series::{DesignCell, Series},
    table::PageTable,
};

/// A number that is taken of each game.
pub(crate) struct GameMeasure {
    /// As in `Condition::measures`.
    pub(crate) name: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) kind: MeasureKind,
    pub(crate) labels: Labels,
    /// Takes a game's summary, and gives nothing for that of another game.
    pub(crate) value: fn(&dyn Any) -> Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MeasureKind {
    /// How a game went.
    Outcome,
    /// What its board was like.
    Board,
    /// An answer that was given after a game.
    Rating,
    /// Any other answer.
    Answer,
    /// How a reaction task went.
    Reaction,
    /// A later answer less an earlier one.
    Change,
}

/// One game's value, or one answer.
#[derive(Clone)]
pub(crate) struct Observation {
    pub(crate) cell: DesignCell,
    /// Its game's place among those that are no practice, from 1.
    pub(crate) position: Option<u32>,
    /// The index of its visit.
    pub(crate) visit: usize,
    pub(crate) value: f64,
}

pub(crate) struct Measure {
    /// Unique among a sample's measures.
    pub(crate) name: String,
    pub(crate) label: String,
    /// Empty if it has none.
    pub(crate) unit: String,
    pub(crate) kind: MeasureKind,
    /// The id of the figure that shows it.
    pub(crate) figure: String,
    /// For each cell, with one level: each person's mean.
    pub(crate) series: Vec<Series>,
    /// Each person's.
    pub(crate) observations: Vec<Vec<Observation>>,
}

impl Measure {
    /// Each person's mean in each of `cells`.
    pub(crate) fn means(cells: Vec<DesignCell>, people: &[Vec<Observation>]) -> Vec<Series> {
        let series = |cell: DesignCell| {
            let own = |all: &Vec<Observation>| {
                mean(
                    all.iter()
                        .filter(|one| one.cell == cell)
                        .map(|one| one.value),
                )
            };
            let means = people.iter().map(own).collect();
            Series::new(cell, vec![means])
        };
        Series::within_participants(cells.into_iter().map(series).collect())
    }

    /// Whether its values are percentages of a whole.
    pub(crate) fn is_share(&self) -> bool {
        self.unit == "%" && self.kind != MeasureKind::Change
    }

    /// Its label, with its unit.
    pub(crate) fn title(&self) -> String {
        match &*self.unit {
            "" => self.label.clone(),
            unit => format!("{} ({unit})", self.label),
        }
    }

    /// For a measure that has no figure made for it.
    pub(crate) fn plain_figure(&self, caption: &str) -> Figure {
        let series = Series::shares_if(self.is_share(), self.series.clone());
        let axis = Axis::around(&self.title(), &series);
        Figure {
            id: self.figure.clone(),
            title: self.label.clone(),
            caption: format!("{caption} {}", Series::interval_note(&series)),
            svg: plot::strips(&series, &axis),
            table: PageTable::of_means(&series, None),
        }
    }
}
