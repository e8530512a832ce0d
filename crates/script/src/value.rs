//! What passes between a script and the world outside it: settings and notes.

use std::{collections::BTreeMap, fmt};

use rhai::Dynamic;
use serde::{Deserialize, Serialize};

/// What a script finds in `game.settings`.
pub type Settings = BTreeMap<String, Value>;

/// A setting or a note. There are no fractions, since machines differ in how they round them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a script takes whole numbers, text, true, false, and lists and tables of them; write a fraction such as 0.25 as a percentage, 25"
)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// An object map.
    Map(BTreeMap<String, Value>),
}

impl Value {
    pub(crate) fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Bool(truth) => (*truth).into(),
            Self::Int(number) => (*number).into(),
            Self::Text(text) => text.into(),
            Self::List(items) => Dynamic::from_array(items.iter().map(Self::to_dynamic).collect()),
            Self::Map(entries) => to_map(entries),
        }
    }
}

pub(crate) fn to_map(entries: &BTreeMap<String, Value>) -> Dynamic {
    let entries = entries
        .iter()
        .map(|(name, value)| (name.into(), value.to_dynamic()));
    Dynamic::from_map(entries.collect())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dynamic().fmt(f)
    }
}
