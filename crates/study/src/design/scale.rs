//! Scales: several questions' answers as one score.

use serde::{Deserialize, Serialize};

/// Questions whose answers make one score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// Its name in the tables, the report and `scales.NAME`.
    pub name: String,
    /// Its questions.
    pub items: Vec<ScaleItem>,
    /// How their answers are combined.
    pub score: Scoring,
    /// With fewer answers than this there is no score.
    pub min_items: usize,
}

/// One question of a [`Scale`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScaleItem {
    /// The question's id.
    pub id: String,
    /// If it is reversed, the sum of its lowest and highest answer, from which an answer is taken.
    pub reversed_from: Option<f64>,
}

/// How the items of a [`Scale`] are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// The mean of those that were answered.
    Mean,
    /// Their sum, in which a missing one counts as the mean of the others.
    Sum,
}

impl Scale {
    /// The score of `values`, which has each item's answer after reversal.
    pub fn score(&self, values: &[Option<f64>]) -> Option<f64> {
        let answered = values.iter().flatten().count();
        let sum: f64 = values.iter().flatten().sum();
        (answered >= self.min_items).then(|| match self.score {
            Scoring::Mean => sum / answered as f64,
            Scoring::Sum if answered == values.len() => sum,
            Scoring::Sum => sum * values.len() as f64 / answered as f64,
        })
    }

    /// Such as `the mean of fun and boring (reversed), if at least 1 of the 2 is answered`.
    pub fn describe(&self) -> String {
        let item = |item: &ScaleItem| match item.reversed_from {
            Some(_) => format!("{} (reversed)", item.id),
            None => item.id.clone(),
        };
        let items: Vec<_> = self.items.iter().map(item).collect();
        let (least, all) = (self.min_items, items.len());
        let (how, missing) = match self.score {
            Scoring::Mean => ("mean", ""),
            Scoring::Sum => (
                "sum",
                " and a missing one counted as the mean of the others",
            ),
        };
        let rule = match least == all {
            true => "every item answered".to_owned(),
            false => format!("at least {least} of the {all} items answered{missing}"),
        };
        format!("the {how} of {}, with {rule}", items.join(", "))
    }
}
