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
