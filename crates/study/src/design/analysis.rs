//! What a study sets out to test, stated before its data are in.

use serde::{Deserialize, Serialize};

/// The planned part of a study's analysis. All else in a report is exploratory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// The name of the measure that answers the study's question.
    pub primary: String,
    /// The comparisons that were planned.
    pub contrasts: Vec<Contrast>,
}

/// A weighted comparison of the levels of one factor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contrast {
    /// What the report calls it.
    pub name: String,
    /// The name of the measure that is compared.
    pub measure: String,
    /// `condition`, `group` or the name of one of the study's factors.
    pub factor: String,
    /// Levels with their weights, which sum to zero. They are whole numbers, so that the study's
    /// hash does not rest on how a fraction is written.
    pub weights: Vec<(String, i32)>,
}
