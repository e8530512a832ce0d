//! The Tetris Bot Protocol: our bot's side of it, a front end for other bots, and a referee.
//!
//! This crate is internal to fourfive, and may change in any release.

mod bot;
mod brain;
mod lines;
mod message;
mod process;
mod referee;

pub use self::{
    bot::serve,
    brain::ProgramBrain,
    process::{BotCommand, BotProcess, Fault},
    referee::{GameOutcome, Referee, Tally},
};
