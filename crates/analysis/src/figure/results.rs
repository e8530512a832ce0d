//! The games that count, by person and by cell of the design, and the figures that compare cells.

use std::any::Any;

use fourfive_study::Condition;

use super::{
    captioned::Figure,
    estimate::mean,
    measure::GameMeasure,
    plot::{self, Axis},
    series::{DesignCell, Series},
    table::PageTable,
};

/// `Game` is what is kept of one game.
pub(crate) struct Results<'a, Game: ?Sized> {
    /// Each with its settings, if the study is known.
    pub(crate) cells: Vec<(&'a DesignCell, Option<&'a Condition>)>,
    /// Each person's games, all of which are in `cells`.
    pub(crate) people: Vec<Vec<(&'a DesignCell, &'a Game)>>,
}

impl<'a> Results<'a, dyn Any> {
    /// With only the games that are of this type.
    pub(crate) fn of<Game: Any>(&self) -> Results<'a, Game> {
        let typed = |&(cell, game): &(_, &'a dyn Any)| Some((cell, game.downcast_ref()?));
        let people = self.people.iter();
        Results {
            cells: self.cells.clone(),
            people: people
                .map(|games| games.iter().filter_map(typed).collect())
                .collect(),
        }
    }
}

impl<'a, Game: ?Sized> Results<'a, Game> {
    pub(crate) fn games(&self) -> impl Iterator<Item = &'a Game> {
        self.people.iter().flatten().map(|(_, game)| *game)
    }

    /// With only the cells whose settings pass `planned`, or that have a game that passes `played`.
    pub(crate) fn with_cells(
        &self,
        planned: impl Fn(&Condition) -> bool,
        played: impl Fn(&Game) -> bool,
    ) -> Self {
        let (mut cells, mut people) = (self.cells.clone(), self.people.clone());
        cells.retain(|(cell, condition)| {
            let mut all = self.people.iter().flat_map(|games| in_cell(games, cell));
            condition.is_some_and(&planned) || all.any(&played)
        });
        for games in &mut people {
            games.retain(|(own, _)| cells.iter().any(|(cell, _)| cell == own));
        }
        Self { cells, people }
    }

    /// For each cell and level, each person's mean of `measure` over their games.
    pub(crate) fn series(
        &self,
        levels: usize,
        measure: impl Fn(&Game, usize) -> Option<f64>,
    ) -> Vec<Series> {
        let means = |cell, level| {
            let people = self.people.iter();
            let means = people
                .map(|games| mean(in_cell(games, cell).filter_map(|game| measure(game, level))));
            means.collect()
        };
        let series = self.cells.iter().map(|&(cell, _)| {
            Series::new(
                cell.clone(),
                (0..levels).map(|level| means(cell, level)).collect(),
            )
        });
        Series::within_participants(series.collect())
    }

    pub(crate) fn per_game(&self, measure: &GameMeasure) -> Figure
    where
        Game: Any + Sized,
    {
        let series = self.series(1, |game, _| (measure.value)(game));
        let series = Series::shares_if(measure.unit == "%", series);
        let labels = &measure.labels;
        let axis = match measure.unit {
            "%" => Axis::scale(labels.unit, 0.0, 100.0),
            _ => Axis::around(labels.unit, &series),
        };
        let svg = plot::strips(&series, &axis);
        let mut figure = labels.figure(svg, PageTable::of_means(&series, None));
        figure.caption += &format!(" {}", Series::interval_note(&series));
        figure
    }

    /// Adds a column to a table with a row for each cell: how many of its games pass `test`.
    pub(crate) fn count_games(
        &self,
        table: &mut PageTable,
        name: &'static str,
        test: impl Fn(&Game) -> bool,
    ) {
        table.head.push(name);
        for (row, (cell, _)) in table.rows.iter_mut().zip(&self.cells) {
            let games = self.people.iter().flat_map(|games| in_cell(games, cell));
            row.push(games.filter(|game| test(game)).count().to_string());
        }
    }
}

fn in_cell<'a, Game: ?Sized>(
    games: &[(&DesignCell, &'a Game)],
    cell: &DesignCell,
) -> impl Iterator<Item = &'a Game> {
    let own = games.iter().filter(move |(own, _)| *own == cell);
    own.map(|(_, game)| *game)
}
