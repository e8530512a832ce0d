//! What is measured of a game of Blocks.

use std::any::Any;

use fourfive_study::log::GameResult;

use super::summary::{BlocksSummary, TimeBin};
use crate::figure::{GameMeasure, Labels, MeasureKind};

pub(super) const ALL: &[GameMeasure] = &[
    LINES,
    SCORE,
    GOAL_REACHED,
    TIME_TO_GOAL,
    VERSUS_WON,
    ATTACK,
    SURVIVAL,
    TOP_OUTS,
    PIECES,
    PILE_HEIGHT,
    BUMPINESS,
    HOLES,
    CLOSED_HOLES,
];

fn own(game: &dyn Any) -> Option<&BlocksSummary> {
    game.downcast_ref()
}

/// The mean over all of a game's pieces of what `sum` adds up.
fn board_mean(game: &dyn Any, sum: fn(&TimeBin) -> u32) -> Option<f64> {
    let bins = own(game)?.bins.values();
    let pieces: f64 = bins.clone().map(|bin| f64::from(bin.pieces)).sum();
    (pieces > 0.0).then(|| bins.map(|bin| f64::from(sum(bin))).sum::<f64>() / pieces)
}

pub(super) const LINES: GameMeasure = GameMeasure {
    name: "lines",
    unit: "lines",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "lines",
        title: "Lines cleared",
        unit: "Lines per game",
        caption: "Lines cleared in a game.",
    },
    value: |game| own(game)?.lines().map(f64::from),
};

const SCORE: GameMeasure = GameMeasure {
    name: "score",
    unit: "points",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "score",
        title: "Score",
        unit: "Points per game",
        caption: "The points at a game's end.",
    },
    value: |game| Some(own(game)?.score()? as f64),
};

pub(super) const GOAL_REACHED: GameMeasure = GameMeasure {
    name: "goal_reached",
    unit: "%",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "goal-reached",
        title: "Share who reached the goal",
        unit: "Games that reached the goal (%)",
        caption: "The share of a participant's games in which they cleared the lines that the \
            condition asks for. The other games ended at a top-out or at the time limit.",
    },
    value: |game| Some(100.0 * f64::from(own(game)?.reached_goal()?)),
};

pub(super) const TIME_TO_GOAL: GameMeasure = GameMeasure {
    name: "time_to_goal_s",
    unit: "s",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "time-to-goal",
        title: "Time to goal",
        unit: "Time to goal (s)",
        caption: "The time until the goal's last line was cleared, so shorter is better. Only \
            games that reached the goal have one: read it with the share who did, since a \
            condition in which only the best arrive looks fast.",
    },
    value: |game| own(game)?.time_to_goal_s(),
};

pub(super) const VERSUS_WON: GameMeasure = GameMeasure {
    name: "versus_won",
    unit: "%",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "versus-won",
        title: "Games won in versus",
        unit: "Games won (%)",
        caption: "The share of a participant's games in which the computer topped out first. A \
            game that reached its time limit was not won.",
    },
    value: |game| Some(100.0 * f64::from(own(game)?.result()? == GameResult::Win)),
};

pub(super) const ATTACK: GameMeasure = GameMeasure {
    name: "attack_per_minute",
    unit: "rows",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "attack",
        title: "Attack per minute",
        unit: "Attack (rows per minute)",
        caption: "The rows of garbage that a game's clears sent or cancelled, per minute of play.",
    },
    value: |game| own(game)?.attack_per_minute(),
};

pub(super) const SURVIVAL: GameMeasure = GameMeasure {
    name: "survival_s",
    unit: "s",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "survival",
        title: "Survival time",
        unit: "Time to the first top-out (s)",
        caption: "The time to the first top-out, also in a game that restarts after one. A game \
            with none counts as its time limit, so where games were cut the mean is a \
            restricted one: it understates how long play would have lasted.",
    },
    value: |game| own(game)?.survival_s(),
};

pub(super) const TOP_OUTS: GameMeasure = GameMeasure {
    name: "top_outs",
    unit: "",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "top-outs",
        title: "Top-outs",
        unit: "Top-outs per game",
        caption: "How often the pile reached the top in a game.",
    },
    value: |game| Some(own(game)?.top_outs().into()),
};

pub(super) const PIECES: GameMeasure = GameMeasure {
    name: "pieces_dealt",
    unit: "pieces",
    kind: MeasureKind::Outcome,
    labels: Labels {
        id: "pieces",
        title: "Pieces dealt",
        unit: "Pieces per game",
        caption: "Pieces that entered play in a game. One that comes back from hold counts once.",
    },
    value: |game| Some(own(game)?.dealt.iter().sum::<u32>().into()),
};

const PILE_HEIGHT: GameMeasure = GameMeasure {
    name: "pile_height",
    unit: "rows",
    kind: MeasureKind::Board,
    labels: Labels {
        id: "mean-pile-height",
        title: "Mean pile height",
        unit: "Pile height (rows)",
        caption: "The height of the tallest column when a piece appears, averaged over a game.",
    },
    value: |game| board_mean(game, |bin| bin.pile_height),
};

const BUMPINESS: GameMeasure = GameMeasure {
    name: "bumpiness",
    unit: "rows",
    kind: MeasureKind::Board,
    labels: Labels {
        id: "mean-bumpiness",
        title: "Mean bumpiness",
        unit: "Bumpiness (rows)",
        caption: "The sum of the height differences between neighbouring columns when a piece \
            appears, averaged over a game.",
    },
    value: |game| board_mean(game, |bin| bin.bumpiness),
};

const HOLES: GameMeasure = GameMeasure {
    name: "holes",
    unit: "",
    kind: MeasureKind::Board,
    labels: Labels {
        id: "mean-holes",
        title: "Mean holes",
        unit: "Holes",
        caption: "The board's holes when a piece appears, averaged over a game.",
    },
    value: |game| board_mean(game, |bin| bin.holes),
};

const CLOSED_HOLES: GameMeasure = GameMeasure {
    name: "closed_holes",
    unit: "",
    kind: MeasureKind::Board,
    labels: Labels {
        id: "mean-closed-holes",
        title: "Mean closed holes",
        unit: "Closed holes",
        caption: "The board's closed holes when a piece appears, averaged over a game.",
    },
    value: |game| board_mean(game, |bin| bin.closed_holes),
};
