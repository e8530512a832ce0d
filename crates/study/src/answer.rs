use serde::{Deserialize, Serialize};

/// What was answered. In JSON it is null, a number or a string.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    /// Nothing.
    Skipped,
    /// For a rating, a slider or a number.
    Number(#[serde(serialize_with = "crate::jsonl::whole_if_exact")] f64),
    /// For a choice or free text.
    Text(String),
}

impl Answer {
    /// The most characters in free text.
    pub const LONGEST_TEXT: usize = 10_000;
}
