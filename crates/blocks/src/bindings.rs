use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Action;

/// Which key does what. Keys go by position, under their W3C `code` names such as `KeyZ`.
///
/// Take a rule set's from [`RuleSet::bindings`](crate::RuleSet::bindings), or collect your own from
/// pairs of a key and an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<String, Action>);

impl Bindings {
    /// The arrows, Z, Space, and C for hold.
    pub(crate) fn classic() -> Self {
        [
            ("ArrowLeft", Action::Left),
            ("ArrowRight", Action::Right),
            ("ArrowUp", Action::RotateAnticlockwise),
            ("KeyZ", Action::RotateClockwise),
            ("ArrowDown", Action::SoftDrop),
            ("Space", Action::HardDrop),
            ("KeyC", Action::Hold),
        ]
        .into_iter()
        .collect()
    }

    /// The arrows and Space; Up or X turns clockwise, Z anticlockwise and A by half; C or the left
    /// Shift holds.
    pub(crate) fn modern() -> Self {
        let mut bindings = Self::nes();
        bindings.0.extend(
            [("KeyA", Action::RotateHalf), ("ShiftLeft", Action::Hold)]
                .map(|(key, action)| (key.to_owned(), action)),
        );
        bindings
    }

    /// The arrows; Up or X turns clockwise and Z anticlockwise. Space and C are bound too, for
    /// rules that add hard drop or hold.
    pub(crate) fn nes() -> Self {
        [
            ("ArrowLeft", Action::Left),
            ("ArrowRight", Action::Right),
            ("ArrowUp", Action::RotateClockwise),
            ("KeyX", Action::RotateClockwise),
            ("KeyZ", Action::RotateAnticlockwise),
            ("ArrowDown", Action::SoftDrop),
            ("Space", Action::HardDrop),
            ("KeyC", Action::Hold),
        ]
        .into_iter()
        .collect()
    }

    /// What `key` does, if it is bound.
    pub fn action(&self, key: &str) -> Option<Action> {
        self.0.get(key).copied()
    }

    /// The keys that do `action`.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = &str> {
        self.iter()
            .filter(move |(_, bound)| *bound == action)
            .map(|(key, _)| key)
    }

    /// Every bound key with its action, in the order of the keys' names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Action)> {
        self.0.iter().map(|(key, action)| (key.as_str(), *action))
    }
}

impl<K: Into<String>> FromIterator<(K, Action)> for Bindings {
    fn from_iter<T: IntoIterator<Item = (K, Action)>>(pairs: T) -> Self {
        Self(
            pairs
                .into_iter()
                .map(|(key, action)| (key.into(), action))
                .collect(),
        )
    }
}
