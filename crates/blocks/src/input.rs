use serde::{Deserialize, Serialize};

use crate::Turn;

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

impl Action {
    /// Every action. [`Rules::allows`](crate::Rules::allows) says which of them a game has.
    ///
    /// ```
    /// # use fourfive_blocks::{Action, Rules};
    /// let keys = |rules: Rules| Action::ALL.iter().filter(|&&key| rules.allows(key)).count();
    /// assert_eq!((keys(Rules::modern()), keys(Rules::nes())), (8, 5));
    /// ```
    pub const ALL: &[Self] = &[
        Self::Left,
        Self::Right,
        Self::RotateAnticlockwise,
        Self::RotateClockwise,
        Self::RotateHalf,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Hold,
    ];

    pub(crate) const fn turn(self) -> Option<Turn> {
        match self {
            Self::RotateAnticlockwise => Some(Turn::Anticlockwise),
            Self::RotateClockwise => Some(Turn::Clockwise),
            Self::RotateHalf => Some(Turn::Half),
            _ => None,
        }
    }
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
