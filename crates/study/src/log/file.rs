use std::fmt;

/// One of the logs in a participant's folder. It displays as its file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LogFile {
    /// All that happens between games.
    Session,
    /// One attempt at one game.
    Game {
        /// From 1.
        number: u32,
        /// From 1.
        attempt: u32,
    },
}

impl fmt::Display for LogFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Session => write!(f, "session.jsonl"),
            Self::Game { number, attempt: 1 } => write!(f, "game-{number:02}.jsonl"),
            Self::Game { number, attempt } => write!(f, "game-{number:02}-attempt-{attempt}.jsonl"),
        }
    }
}

impl LogFile {
    /// The log that this program writes under `name`, if there is one.
    pub fn from_name(name: &str) -> Option<Self> {
        let file = match name.strip_suffix(".jsonl")?.strip_prefix("game-") {
            None => Self::Session,
            Some(numbers) => {
                let (number, attempt) = numbers.split_once("-attempt-").unwrap_or((numbers, "1"));
                Self::Game {
                    number: number.parse().ok()?,
                    attempt: attempt.parse().ok()?,
                }
            }
        };
        (file.to_string() == name).then_some(file)
    }
}
