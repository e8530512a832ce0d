use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A participant's ID, which is safe as a folder name on every system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ParticipantId(String);

/// Why a text cannot be an ID.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdError {
    /// There is no text, or too much.
    #[error("an ID has 1 to 64 characters")]
    Length,
    /// Some file system would refuse or change this character.
    #[error("an ID cannot hold {0:?}; use the letters A to Z, digits, '-' and '_'")]
    Character(char),
    /// A command line would take it for a flag, and a spreadsheet for a formula.
    #[error("an ID begins with a letter or a digit")]
    Start,
    /// It names a device on Windows.
    #[error("Windows reserves the name {0:?}; choose another ID")]
    Reserved(String),
}

impl ParticipantId {
    /// The ID as it was typed, without surrounding spaces.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `name` would be the same folder on a file system that ignores case.
    pub fn clashes_with(&self, name: &str) -> bool {
        self.0.eq_ignore_ascii_case(name)
    }
}

impl FromStr for ParticipantId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if let Some(c) = text
            .chars()
            .find(|c| !c.is_ascii_alphanumeric() && !"-_".contains(*c))
        {
            return Err(IdError::Character(c));
        }
        match text.to_ascii_uppercase().as_bytes() {
            id if !(1..=64).contains(&id.len()) => Err(IdError::Length),
            [b'-' | b'_', ..] => Err(IdError::Start),
            b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9'] => Err(IdError::Reserved(text.to_owned())),
            _ => Ok(Self(text.to_owned())),
        }
    }
}

impl TryFrom<String> for ParticipantId {
    type Error = IdError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<ParticipantId> for String {
    fn from(id: ParticipantId) -> Self {
        id.0
    }
}

impl fmt::Display for ParticipantId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_that_some_system_would_mishandle_are_refused() {
        let long = "x".repeat(65);
        for id in [
            "", " ", "../x", "a/b", "a\\b", "a.", "a b", "é", "-a", "CON", "nul", "Com1", &long,
        ] {
            assert!(id.parse::<ParticipantId>().is_err(), "{id:?}");
        }
    }

    #[test]
    fn ordinary_ids_are_kept_as_typed() {
        for id in ["007", "891e3", "P_01-b", "CONNIE", "COM10"] {
            assert_eq!(
                format!(" {id} ").parse::<ParticipantId>().unwrap().as_str(),
                id
            );
        }
    }
}
