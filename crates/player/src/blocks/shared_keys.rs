//! The keys of two people at one keyboard.

use fourfive_blocks::{Action, Bindings};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::keymap::{Keymap, rebind};

/// Each action with its usual key on the left and on the right.
const USUAL: [(Action, [&str; 2]); 7] = [
    (Action::Left, ["KeyA", "ArrowLeft"]),
    (Action::Right, ["KeyD", "ArrowRight"]),
    (Action::SoftDrop, ["KeyS", "ArrowDown"]),
    (Action::HardDrop, ["KeyW", "ArrowUp"]),
    (Action::RotateAnticlockwise, ["KeyF", "Comma"]),
    (Action::RotateClockwise, ["KeyG", "Period"]),
    (Action::Hold, ["KeyE", "Slash"]),
];

/// A side without an entry has its usual keys. Side 0 is the left one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SharedKeys {
    left: Option<Keymap>,
    right: Option<Keymap>,
}

impl SharedKeys {
    /// An action that the side's own keys leave out keeps its usual one.
    pub fn of(&self, side: usize) -> Bindings {
        let own = [&self.left, &self.right][side].iter();
        let own = own.flat_map(|Keymap(own)| own.iter());
        let own = Vec::from_iter(own);
        let usual = USUAL.map(|(action, codes)| (codes[side], action));
        let is_left_out = |(_, action): &(_, Action)| own.iter().all(|(_, it)| it != action);
        let left_out = usual.into_iter().filter(is_left_out);
        left_out.chain(own.iter().copied()).collect()
    }

    /// Does a [`rebind`], unless that is refused or the key is the other side's.
    pub fn bind(&mut self, side: usize, action: Action, code: &str, beside: bool) {
        if self.of(1 - side).action(code).is_none()
            && let Ok(keys) = rebind(&self.of(side), action, code, beside)
        {
            *[&mut self.left, &mut self.right][side] = Some(Keymap(keys));
        }
    }

    pub(super) fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses keys with which two cannot play.
    pub(super) fn checked<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Self::deserialize(deserializer)?;
        keys.check().map_err(D::Error::custom)?;
        Ok(keys)
    }

    fn check(&self) -> Result<(), String> {
        let sides = [0, 1].map(|side| self.of(side));
        if let Some((code, _)) = (sides[0].iter()).find(|(code, _)| sides[1].action(code).is_some())
        {
            return Err(format!("both players have {code}"));
        }
        for (side, keys) in sides.iter().enumerate() {
            let is_bereft = |(action, _): &(Action, _)| keys.keys(*action).next().is_none();
            if let Some((_, codes)) = USUAL.into_iter().find(is_bereft) {
                return Err(format!(
                    "on the {}, what {} usually does needs another key",
                    ["left", "right"][side],
                    codes[side]
                ));
            }
        }
        Ok(())
    }
}
