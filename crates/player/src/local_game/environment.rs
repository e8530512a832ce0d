//! What a game at one screen needs of the window or page that shows it.

use std::time::Duration;

use fourfive_gomoku::{Reply, Request};

/// Clocks, chance, sound and the engine, for a [`LocalGame`](crate::LocalGame).
pub trait Environment {
    /// The time on a clock that never goes back.
    fn now(&self) -> Duration;

    /// The local date and time.
    fn wall_clock(&self) -> jiff::ZonedDateTime;

    /// A new one each time.
    fn random_seed(&mut self) -> u64;

    /// Sets the engine to work, away from the caller.
    fn think(&mut self, request: Request) -> Box<dyn Thought>;

    /// Lets the player hear it.
    fn play(&mut self, cue: Cue);
}

/// The engine at work on a request. Dropping it stops the engine at once.
pub trait Thought {
    /// The newest reply that has not been taken. It supersedes any before it.
    fn take_reply(&mut self) -> Option<Reply>;
}

/// An event that has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A stone was put down.
    Stone,
    /// A clock has run out.
    OutOfTime,
}
