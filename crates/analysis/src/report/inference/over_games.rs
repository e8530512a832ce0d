//! Tests that take each game by itself: change over the order of games, and correlations.

use std::collections::BTreeSet;

use fourfive_statistics::{self as statistics, Game};

use super::finding::Finding;
use crate::figure::{
    DesignCell, Figure, Measure, MeasureKind, Observation, PageTable, Series, mean,
    plot::{self, Axis, Levels},
    rounded,
};

/// The most games that a figure has room for.
const MOST_DRAWN: usize = 24;

fn positions(measure: &Measure) -> BTreeSet<u32> {
    let all = measure.observations.iter().flatten();
    all.filter_map(|one| one.position).collect()
}

/// Nothing for a measure that was not taken at several places in the order of games.
pub(crate) fn trend(measure: &Measure) -> Option<Finding> {
    (positions(measure).len() > 1).then_some(())?;
    let game = |one: &Observation| {
        let mut cells = measure.series.iter();
        Some(Game {
            condition: cells.position(|series| series.cell.condition == one.cell.condition)?,
            position: one.position?.into(),
            value: one.value,
        })
    };
    let own = |all: &Vec<Observation>| Vec::from_iter(all.iter().filter_map(game));
    let people = measure.observations.iter().map(own);
    let trend = statistics::trend(&Vec::from_iter(people.filter(|games| !games.is_empty())));
    let slope = trend.as_ref().map_or(String::new(), |trend| {
        let [value, low, high] =
            [trend.slope.value, trend.slope.low, trend.slope.high].map(rounded);
        format!("{value} a game, 95% CI [{low}, {high}]")
    });
    let claims = ["rose", "fell", "did not change significantly"];
    let claims = claims.map(|claim| format!("it {claim} over the games ({slope})"));
    Some(Finding::new(
        measure,
        "order",
        claims,
        trend.map(|trend| trend.test),
        None,
    ))
}

/// Each rating of a game with each measure of that game's board.
pub(crate) fn correlations(measures: &[Measure]) -> Vec<Finding> {
    let of = |kind| measures.iter().filter(move |measure| measure.kind == kind);
    let pairs = of(MeasureKind::Rating)
        .flat_map(|rating| of(MeasureKind::Board).map(move |board| (rating, board)));
    pairs
        .filter_map(|(rating, board)| correlation(rating, board))
        .collect()
}

fn correlation(rating: &Measure, board: &Measure) -> Option<Finding> {
    let own = |(ratings, boards): (&Vec<Observation>, &Vec<Observation>)| {
        let pair = |board: &Observation| {
            let of_game = ratings.iter().filter(|one| one.position == board.position);
            Some((board.value, mean(of_game.map(|one| one.value))?))
        };
        Vec::from_iter(boards.iter().filter_map(pair))
    };
    let people = rating.observations.iter().zip(&board.observations).map(own);
    let people: Vec<_> = people.filter(|pairs| !pairs.is_empty()).collect();
    let claims = ["rose", "fell", "did not vary significantly"];
    let name = board.label.to_lowercase();
    let claims = claims.map(|claim| format!("a participant's rating {claim} with {name}"));
    (!people.is_empty()).then(|| {
        Finding::new(
            rating,
            &board.name,
            claims,
            statistics::rm_correlation(&people),
            None,
        )
    })
}

/// The measure in everyone's first game, in their second, and so on.
pub(crate) fn order_figure(measure: &Measure) -> Option<Figure> {
    let all = positions(measure);
    (all.len() > 1).then_some(())?;
    let at = |position: &u32| {
        let own = |all: &Vec<Observation>| {
            let there = all.iter().filter(|one| one.position == Some(*position));
            mean(there.map(|one| one.value))
        };
        measure.observations.iter().map(own).collect()
    };
    let everyone = DesignCell {
        group: None,
        condition: None,
    };
    let drawn = || all.iter().take(MOST_DRAWN);
    let series = Series::new(everyone, drawn().map(at).collect()).within_levels();
    let series = Series::shares_if(measure.is_share(), [series]);
    let names: Vec<_> = drawn().map(u32::to_string).collect();
    let axis = Axis::around(&measure.name, &series);
    let mut caption = format!(
        "By a game's place in the session, without practice, whatever its condition. If some \
         conditions come earlier than others, they show in it too; the test allows for them. {}",
        Series::interval_note(&series)
    );
    if all.len() > MOST_DRAWN {
        caption += &format!(" Only the first {MOST_DRAWN} games are drawn.");
    }
    Some(Figure {
        id: "order".into(),
        title: format!("{}, over the order of games", measure.label),
        caption,
        svg: plot::panels(&series, &axis, Levels::Named(&names)),
        table: PageTable::of_means(&series, Some(("Game", &names))),
    })
}
