//! What later steps can know of a game.

use serde::{Deserialize, Serialize};

use super::End;

/// What a session's `game-end` record repeats from the game's own log, if its study uses results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameResults {
    /// The game's clock at its end.
    pub duration_us: u64,
    /// The points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// The pieces that were locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    /// The stones that were placed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// The time per row in the game's last `speed` record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub us_per_row: Option<u64>,
}

impl GameResults {
    /// The names of a game's results in a study file. All but the last are numbers.
    pub(crate) const NAMES: [&str; 7] = [
        "score",
        "lines",
        "pieces",
        "moves",
        "duration_s",
        "ms_per_row",
        "result",
    ];
    /// Those of them that have a `best` and a `total`.
    pub(crate) const SUMMED: [&str; 5] = ["score", "lines", "pieces", "moves", "duration_s"];

    pub(crate) fn new(end: &End, ms_per_row: Option<f64>) -> Self {
        Self {
            duration_us: end.t_us,
            score: end.score,
            pieces: end.pieces,
            moves: end.moves,
            us_per_row: ms_per_row.map(|ms| (ms * 1e3).round() as u64),
        }
    }
}
