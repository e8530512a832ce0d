//! The code that names a room, and the secret that holds a seat in it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::RoomLinkError;

/// Crockford's base 32, which lacks the letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 12;
const SECRET_LENGTH: usize = 32;

/// A room's name: 12 letters and digits, or 60 bits. Either case is read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

impl RoomCode {
    /// The code for these random bytes.
    pub fn from_random(bytes: [u8; CODE_LENGTH]) -> Self {
        let letter = |byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]);
        Self(bytes.into_iter().map(letter).collect())
    }

    /// In lower case.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for RoomCode {
    type Err = RoomLinkError;

    fn from_str(text: &str) -> Result<Self, RoomLinkError> {
        let as_meant = |letter: char| match letter.to_ascii_lowercase() {
            'o' => '0',
            'i' | 'l' => '1',
            letter => letter,
        };
        let code: String = text.trim().chars().map(as_meant).collect();
        match code.len() == CODE_LENGTH && code.bytes().all(|byte| ALPHABET.contains(&byte)) {
            true => Ok(Self(code)),
            false => Err(RoomLinkError::BadCode),
        }
    }
}

impl TryFrom<String> for RoomCode {
    type Error = RoomLinkError;

    fn try_from(text: String) -> Result<Self, RoomLinkError> {
        text.parse()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a player shows to get their seat back: 128 random bits, in hexadecimal.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct SeatSecret(String);

impl SeatSecret {
    /// The secret for these bytes, which must come from the system's random source.
    pub fn from_random(bytes: [u8; SECRET_LENGTH / 2]) -> Self {
        Self(hex::encode(bytes))
    }

    /// As it is sent and stored.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for SeatSecret {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.len() == SECRET_LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            true => Ok(Self(text)),
            false => Err("a seat's secret is 32 hexadecimal digits"),
        }
    }
}

impl fmt::Debug for SeatSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SeatSecret(..)")
    }
}
