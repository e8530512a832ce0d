use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Command, Deal, Grid, Lock, Turn};

/// Something that a game did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When, on the game's clock.
    pub at: Duration,
    /// What.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The time per row: once at the start, then at every change.
    Speed(Duration),
    /// A piece entered play, or had no room to.
    #[non_exhaustive]
    Piece {
        /// The piece, as it was dealt.
        deal: Deal,
        /// Whether it came out of hold.
        from_hold: bool,
        /// The locked cells at that moment.
        grid: Grid,
        /// The lines cleared so far.
        lines: u32,
        /// The turn with which it appeared, by [`initial_rotation`](crate::Rules::initial_rotation).
        turn: Option<Turn>,
    },
    /// A piece came to rest.
    Lock(Lock),
    /// A top-out reset the board.
    Restart,
    /// The game ended. Nothing follows.
    End(EndReason),
    /// The game obeyed a command from outside. What that changed follows, at the same time.
    Command(Command),
    /// So many more rows of garbage wait to rise.
    Incoming(u32),
    /// After a lock, rows of garbage rose, with their holes in these columns, top first.
    Garbage(Vec<u8>),
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EndReason {
    /// A piece had no room to appear, or locked wholly above the visible rows; or garbage pushed
    /// the pile out of the well.
    TopOut,
    /// The time limit came.
    Time,
    /// The line goal was reached, or the last row of a dig race cleared.
    Goal,
    /// The player left.
    Withdrawn,
    /// The dealer [failed](crate::DealerFailed).
    DealerFailed,
    /// The opponent topped out, or left.
    Won,
}
