//! The player's keys for each rule set.

use std::collections::BTreeMap;

use fourfive_blocks::{Action, Bindings, RuleSet};
use serde::{Deserialize, Serialize};

/// Besides letters, digits, function keys and the number pad. Esc, P, Alt and the system key are
/// left out, so that a game can always be paused or left.
const NAMED: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Backspace CapsLock \
    ShiftLeft ShiftRight ControlLeft ControlRight Insert Delete Home End PageUp PageDown Comma \
    Period Slash Semicolon Quote Backquote Backslash BracketLeft BracketRight Minus Equal \
    IntlBackslash IntlRo IntlYen NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide \
    NumpadDecimal NumpadEnter";

/// Whether an action may have the key with this W3C code.
pub fn is_bindable(code: &str) -> bool {
    let numbered = |prefix, range: std::ops::RangeInclusive<u8>| {
        range
            .into_iter()
            .any(|number| code == format!("{prefix}{number}"))
    };
    matches!(
        code.as_bytes(),
        [b'K', b'e', b'y', b'A'..=b'O' | b'Q'..=b'Z']
    ) || numbered("Digit", 0..=9)
        || numbered("Numpad", 0..=9)
        || numbered("F", 1..=24)
        || NAMED.split(' ').any(|name| name == code)
}

/// For an action whose usual keys are all taken. None of them is a command in a game.
const SPARE: &str = "ASDFWERTZXCBGJKLNOUY";

/// Keys that can all be bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Bindings")]
pub(super) struct Keymap(pub(super) Bindings);

impl TryFrom<Bindings> for Keymap {
    type Error = String;

    fn try_from(keys: Bindings) -> Result<Self, String> {
        if let Some((code, _)) = keys.iter().find(|(code, _)| !is_bindable(code)) {
            return Err(format!(
                "{code:?} cannot be bound; keys have names such as KeyZ, ArrowLeft and Space"
            ));
        }
        Ok(Self(keys))
    }
}

/// A rule set without an entry has its own keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keymaps(BTreeMap<RuleSet, Keymap>);

impl Keymaps {
    /// The keys of every action of the rule set, also of one that is switched off. An action that
    /// the player's keys leave out keeps those of its usual keys that are free, or gets a spare one.
    pub fn of(&self, set: RuleSet) -> Bindings {
        let (rules, usual) = (set.rules(), set.bindings());
        let own = self.0.get(&set).map_or(&usual, |Keymap(own)| own);
        let left_out = usual
            .iter()
            .filter(|(_, action)| own.keys(*action).next().is_none());
        let mut keys: BTreeMap<String, Action> = left_out
            .chain(own.iter())
            .filter(|(_, action)| rules.allows(*action))
            .map(|(code, action)| (code.to_owned(), action))
            .collect();
        for (_, action) in usual.iter().filter(|(_, action)| rules.allows(*action)) {
            let mut spare = SPARE.chars().map(|letter| format!("Key{letter}"));
            if !keys.values().any(|bound| *bound == action)
                && let Some(code) = spare.find(|code| !keys.contains_key(code))
            {
                keys.insert(code, action);
            }
        }
        keys.into_iter().collect()
    }

    /// Does a [`rebind`], unless that is refused.
    pub fn bind(&mut self, set: RuleSet, action: Action, code: &str, beside: bool) {
        if let Ok(keys) = rebind(&self.of(set), action, code, beside) {
            self.0.insert(set, Keymap(keys));
        }
    }

    /// Gives the rule set its own keys again.
    pub fn reset(&mut self, set: RuleSet) {
        self.0.remove(&set);
    }
}

/// Gives `code` to `action`, in place of its keys or `beside` them. An action that would lose its
/// last key gets the replaced ones; if there are none, it is the error.
pub fn rebind(
    keys: &Bindings,
    action: Action,
    code: &str,
    beside: bool,
) -> Result<Bindings, Action> {
    let mut map: BTreeMap<&str, Action> = keys.iter().collect();
    let bereft = keys
        .action(code)
        .filter(|other| *other != action && keys.keys(*other).count() == 1);
    for old in keys.keys(action).filter(|_| !beside) {
        match bereft {
            Some(other) => map.insert(old, other),
            None => map.remove(old),
        };
    }
    map.insert(code, action);
    match bereft {
        Some(other) if !map.values().any(|bound| *bound == other) => Err(other),
        _ => Ok(map.into_iter().collect()),
    }
}
