//! The table of scales' scores.

use fourfive_study::{Study, log::AnswerSheets};

use super::answers::AnswerRow;
use crate::column::columns;

pub(super) struct ScoreRow {
    pub(super) game: Option<u32>,
    t_us: u64,
    pub(super) stage: usize,
    scale: String,
    administration: usize,
    score: Option<f64>,
    items: usize,
    items_answered: usize,
}

pub(super) fn rows(study: &Study, sheets: &AnswerSheets, answers: &[AnswerRow]) -> Vec<ScoreRow> {
    let mut rows = Vec::new();
    for scale in &study.scales {
        for (administration, one) in (1..).zip(sheets.administrations(scale)) {
            let last = answers
                .iter()
                .find(|it| Some(&it.stage) == one.stages.last());
            rows.extend(last.map(|last| ScoreRow {
                game: last.game,
                t_us: last.t_us,
                stage: last.stage,
                scale: scale.name.clone(),
                administration,
                score: scale.score(&one.values),
                items: one.values.len(),
                items_answered: one.values.iter().flatten().count(),
            }));
        }
    }
    rows.sort_by_key(|row| row.stage);
    rows
}

columns!(COLUMNS of row: ScoreRow {
    /// When the last screen with the scale's items was handed in, on the session's clock.
    t_us: Integer "us" = row.t_us;
    /// The place of the last screen with the scale's items among the session's screens, from 0.
    stage: Integer = row.stage;
    /// The scale's name.
    scale: Text = &row.scale;
    /// Which time this is that the participant was given the scale, from 1, practice included.
    administration: Integer = row.administration;
    /// The mean or sum of the items, after reversal. In a sum, a missing item counts as the mean of
    /// the others. Empty if fewer than the scale's `min_items` were answered.
    score: Number = row.score;
    /// How many items the scale has.
    items: Integer = row.items;
    /// How many of the scale's items were answered.
    items_answered: Integer = row.items_answered;
});
