use serde::{Deserialize, Serialize};

/// What was answered. In JSON it is null, a number, a string or a list of strings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    /// Nothing.
    Skipped,
    /// For a rating, a slider or a number.
    Number(#[serde(serialize_with = "crate::jsonl::whole_if_exact")] f64),
    /// For a choice or free text.
    Text(String),
    /// For check-boxes: the options that were ticked, in the question's order.
    Ticked(Vec<String>),
}

impl Answer {
    /// The most characters in free text.
    pub const LONGEST_TEXT: usize = 10_000;
}
