use serde::{Deserialize, Serialize};

/// How points are won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// Clearing n rows at once scores n squared.
    Squared,
}

impl Scoring {
    pub(crate) fn points(self, rows: u32) -> u64 {
        match self {
            Self::Squared => u64::from(rows * rows),
        }
    }
}
