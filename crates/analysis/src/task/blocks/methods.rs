//! What the methods paragraph says of Blocks.

use std::collections::BTreeSet;

use fourfive_blocks::{DealerSpec, Rules};
use fourfive_study::{Condition, Template};

use super::summary::BlocksSummary;
use crate::{
    figure::Results,
    words::{counted, listed},
};

const SURVIVAL: &str =
    "Survival time is the time to the first top-out, or the game's length if there was none.";
const GOAL: &str = "For games with a goal we report the share that reached it and, for those \
    that did, the time to goal.";
const ATTACK: &str = "Attack is the rows of garbage that clears sent or cancelled, by the usual \
    table with spins, back-to-back clears and combos.";
const BOARD: &str = "Pile height (the tallest column) and bumpiness (the summed height \
    differences of neighbouring columns) were taken whenever a piece appeared.";

pub(super) fn definitions(results: &Results<BlocksSummary>) -> Vec<&'static str> {
    let goal = results.games().any(BlocksSummary::has_goal).then_some(GOAL);
    let survival = results
        .games()
        .any(|game| game.survival_s().is_some())
        .then_some(SURVIVAL);
    let attack = (results.games().any(|game| game.garbage.is_some())).then_some(ATTACK);
    [goal, survival, attack, Some(BOARD)]
        .into_iter()
        .flatten()
        .collect()
}

pub(super) fn board(rules: &Rules) -> [String; 5] {
    let has = |on: bool, what: &str| format!("{} {what}", if on { "a" } else { "no" });
    [
        format!(
            "a board of {} columns and {} rows",
            rules.width, rules.height
        ),
        match rules.previews {
            0 => "no preview".to_owned(),
            count => counted(count.into(), "preview"),
        },
        has(rules.ghost, "ghost"),
        has(rules.hold, "hold"),
        has(rules.hard_drop, "hard drop"),
    ]
}

/// The researcher's own sentences, and what the study takes from Spiel's.
pub(super) fn credit(conditions: &[&Condition], own: &str) -> String {
    let dealers = || {
        conditions
            .iter()
            .filter_map(|c| c.blocks()?.dealer.built_in())
    };
    let hers = |dealer: &DealerSpec| match dealer {
        DealerSpec::Nicetris { .. } => Some("what it means for a piece to fit in nicetris"),
        DealerSpec::SkewedRandom { .. } => Some("the dealer skewed-random"),
        DealerSpec::BustHead { .. } => {
            Some("the details of bust-head (which pieces fit, and its fallback)")
        }
        _ => None,
    };
    let mut parts: BTreeSet<_> = dealers().filter_map(hers).collect();
    if parts.is_empty() {
        // A study that only began as a copy of the Pytris template still has its citation.
        let template = Template::PYTRIS.study().methods;
        return own.replace(template.trim(), "").trim().to_owned();
    }
    // Dealing at random is nobody's own, unless it stands beside her dealers.
    if dealers().any(|dealer| *dealer == DealerSpec::TrueRandom) {
        parts.insert("the dealer true-random");
    }
    let reconstructed = format!(
        "Of the dealers, which follow Spiel, Bertel and Kayali (CHI 2017), this much is \
         reconstructed and may differ from the original: {}. The definitions of pile height and \
         bumpiness are reconstructed too.",
        listed(&Vec::from_iter(parts))
    );
    format!("{own} {reconstructed}").trim_start().to_owned()
}
