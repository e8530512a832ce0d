use serde::{Deserialize, Serialize};

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Every step was done.
    Completed,
    /// The participant did not consent, or left before they were asked.
    Declined,
    /// The participant left.
    Withdrawn,
    /// The study is not for this participant, as an `end` step found.
    ScreenedOut,
}
