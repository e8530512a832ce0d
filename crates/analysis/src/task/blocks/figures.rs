//! The figures about games of Blocks.

use fourfive_blocks::Piece;
use fourfive_study::{BlocksSetup, log::Reason};

use super::{
    measures::{ATTACK, GOAL_REACHED, LINES, PIECES, SURVIVAL, TIME_TO_GOAL, TOP_OUTS, VERSUS_WON},
    summary::{BIN_S, BlocksSummary, TimeBin},
};
use crate::figure::{
    Figure, Labels, PageTable, Results, Series,
    plot::{self, Axis, Levels},
};

/// The most stretches that time is cut into.
const MOST_STRETCHES: usize = 12;

pub(super) fn all(results: &Results<BlocksSummary>) -> Vec<Figure> {
    let restarts = results.games().any(|game| game.restarts_allowed);
    let mut lines = results.per_game(&LINES);
    if restarts {
        lines.caption += " Lines after a restart are included.";
    }
    let mut figures = vec![lines];
    if results.games().any(BlocksSummary::has_goal) {
        let results = only(
            results,
            |it| it.rules.line_goal.is_some(),
            BlocksSummary::has_goal,
        );
        figures.extend([goal_reached(&results), results.per_game(&TIME_TO_GOAL)]);
    }
    let is_versus = |game: &BlocksSummary| game.opponent.is_some();
    if results.games().any(is_versus) {
        figures.push(only(results, |it| it.opponent.is_some(), is_versus).per_game(&VERSUS_WON));
    }
    let has_garbage = |game: &BlocksSummary| game.garbage.is_some();
    if results.games().any(has_garbage) {
        figures.push(only(results, BlocksSetup::has_garbage, has_garbage).per_game(&ATTACK));
    }
    let survives = |game: &BlocksSummary| game.survival_s().is_some();
    if results.games().any(survives) {
        let is_open = |it: &BlocksSetup| it.rules.line_goal.is_none() && it.opponent.is_none();
        figures.push(survival(&only(results, is_open, survives)));
    }
    if restarts {
        figures.push(results.per_game(&TOP_OUTS));
    }
    let height = Labels {
        id: "pile-height",
        title: "Pile height over time",
        unit: "Pile height (rows)",
        caption: "The height of the tallest column",
    };
    let bumpiness = Labels {
        id: "bumpiness",
        title: "Bumpiness over time",
        unit: "Bumpiness (rows)",
        caption: "The sum of the height differences between neighbouring columns",
    };
    figures.push(over_time(results, &height, |bin| bin.pile_height));
    figures.push(over_time(results, &bumpiness, |bin| bin.bumpiness));
    figures.push(results.per_game(&PIECES));
    figures.push(piece_shares(results));
    figures
}

/// With only the conditions and the games of one kind.
fn only<'a>(
    results: &Results<'a, BlocksSummary>,
    condition: fn(&BlocksSetup) -> bool,
    game: fn(&BlocksSummary) -> bool,
) -> Results<'a, BlocksSummary> {
    results.with_cells(|it| it.blocks().is_some_and(condition), game)
}

fn goal_reached(results: &Results<BlocksSummary>) -> Figure {
    let mut figure = results.per_game(&GOAL_REACHED);
    for (name, reason) in [
        ("Reached", Reason::Goal),
        ("Topped out", Reason::TopOut),
        ("Out of time", Reason::Time),
    ] {
        results.count_games(&mut figure.table, name, |game| {
            game.has_goal() && game.ended_by(reason)
        });
    }
    figure
}

fn survival(results: &Results<BlocksSummary>) -> Figure {
    let mut figure = results.per_game(&SURVIVAL);
    results.count_games(&mut figure.table, "Games", |game| !game.has_goal());
    results.count_games(&mut figure.table, "Cut by the limit", |game| {
        !game.has_goal() && game.first_top_out_us.is_none()
    });
    figure
}

/// The length of a stretch in seconds, and how many cover the longest game.
fn stretches(longest_us: u64) -> (usize, usize) {
    let longest_s = longest_us.div_ceil(1_000_000).max(1) as usize;
    let least = longest_s.div_ceil(MOST_STRETCHES);
    let round = [5, 10, 15, 20, 30]
        .into_iter()
        .find(|length| *length >= least);
    let length = round.unwrap_or(least.next_multiple_of(60));
    (length, longest_s.div_ceil(length))
}

fn over_time(
    results: &Results<BlocksSummary>,
    labels: &Labels,
    sum: fn(&TimeBin) -> u32,
) -> Figure {
    let (length_s, count) = stretches(
        results
            .games()
            .map(BlocksSummary::length_us)
            .max()
            .unwrap_or(0),
    );
    let series = results.series(count, |game, stretch| {
        let width = length_s / BIN_S;
        // The last stretch also takes a piece that appears at its very end.
        let end = if stretch + 1 == count {
            usize::MAX
        } else {
            (stretch + 1) * width
        };
        let bins = || game.bins.range(stretch * width..end).map(|(_, bin)| bin);
        let pieces: f64 = bins().map(|bin| f64::from(bin.pieces)).sum();
        (pieces > 0.0).then(|| bins().map(|bin| f64::from(sum(bin))).sum::<f64>() / pieces)
    });
    let name = |stretch| format!("{}–{}", stretch * length_s, (stretch + 1) * length_s);
    let names: Vec<_> = (0..count).map(name).collect();
    let svg = plot::panels(
        &series,
        &Axis::around(labels.unit, &series),
        Levels::Time { length_s },
    );
    let mut figure = labels.figure(
        svg,
        PageTable::of_means(&series, Some(("Time (s)", &names))),
    );
    figure.caption += &format!(
        " when a piece appears, averaged over each {length_s}\u{a0}s of a game. Thin lines are \
         participants and the band is the 95% interval. Only games that are still running \
         contribute, so later stretches show those who were still playing; the table gives n. \
         {}",
        Series::interval_note(&series)
    );
    figure
}

fn piece_shares(results: &Results<BlocksSummary>) -> Figure {
    let labels = Labels {
        id: "piece-shares",
        title: "Which pieces were dealt",
        unit: "Share of pieces (%)",
        caption: "Each piece's share of those dealt in a game. An even deal gives each 14.29%.",
    };
    let series = results.series(Piece::ALL.len(), |game, piece| {
        let all: u32 = game.dealt.iter().sum();
        (all > 0).then(|| 100.0 * f64::from(game.dealt[piece]) / f64::from(all))
    });
    let series = Series::shares_if(true, series);
    let names = Piece::ALL.map(|piece| piece.letter().to_string());
    let svg = plot::panels(
        &series,
        &Axis::around(labels.unit, &series),
        Levels::Named(&names),
    );
    let mut figure = labels.figure(svg, PageTable::of_means(&series, Some(("Piece", &names))));
    figure.caption += &format!(" {}", Series::interval_note(&series));
    figure
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_cut_into_at_most_twelve_round_stretches() {
        let cuts = [0, 60_000_000, 60_000_001, 300_000_000, 86_400_000_000].map(stretches);
        assert_eq!(cuts, [(5, 1), (5, 12), (10, 7), (30, 10), (7200, 12)]);
    }
}
