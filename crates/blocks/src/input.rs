use serde::{Deserialize, Serialize};

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Move one column left.
    Left,
    /// Move one column right.
    Right,
    /// Turn a quarter to the left.
    RotateAnticlockwise,
    /// Turn a quarter to the right.
    RotateClockwise,
    /// Turn by 180 degrees.
    RotateHalf,
    /// Step down, and keep stepping while held.
    SoftDrop,
    /// Drop and lock at once.
    HardDrop,
    /// Swap the piece with the one put aside.
    Hold,
}

/// A press or a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a key is down or up")]
pub struct Input {
    /// What the key does.
    pub action: Action,
    /// True for a press.
    pub down: bool,
}

impl Input {
    /// The key for `action` goes down.
    pub const fn press(action: Action) -> Self {
        Self { action, down: true }
    }

    /// The key for `action` comes up.
    pub const fn release(action: Action) -> Self {
        Self {
            action,
            down: false,
        }
    }
}
