#![doc = include_str!("../README.md")]
//!
//! ## Where to start
//!
//! | To | Start at |
//! |---|---|
//! | Run a game in real or simulated time | [`Game`], [`Rules`] |
//! | Change its speed from outside | [`Game::steer`], [`Command`] |
//! | Search ahead, or undo | [`Game::fork`], [`Game::fork_with_dealer`] |
//! | Write a dealer | [`Dealer`], and the program below |
//! | Write a bot | [`Policy`] for the simulator, [`Route`] or [`Placement::tapped`] for a timed game |
//! | Rate either over many games | [`Simulation`], [`Weights`]; on all cores, `Batch` with the feature `batch` |
//! | Let a published bot play a timed game | [`Autopilot`] |
//! | Play versus | [`Versus`] and [`Opponent`] with a clock, [`Duel`] without |
//! | Ask the versus bot for a move | [`Search`], [`Position`] |
//! | Coach a player | [`Finesse`], [`Moment`], [`Position::from_fumen`] |
//! | Measure a board | [`Board`], [`Features`] |
//!
//! ## A dealer of your own
//!
#![doc = concat!("```\n", include_str!("../examples/custom_dealer.rs"), "```")]
#![warn(
    missing_debug_implementations,
    unreachable_pub,
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    clippy::missing_errors_doc
)]

mod autopilot;
#[cfg(feature = "batch")]
mod batch;
mod bindings;
mod board;
mod bot;
mod cell;
mod command;
mod dealer;
mod dealer_spec;
mod event;
mod features;
mod game;
mod grid;
mod hint;
mod input;
mod kicks;
mod lock;
mod measures;
mod millis;
mod mode;
mod movegen;
mod name;
mod piece;
mod placement;
mod practice;
mod rng;
mod rotation;
mod route;
mod rule_set;
mod rules;
mod scoring;
mod shape;
mod simulation;
mod speed;
mod spin;
mod turn;
mod versus;
mod weights;
mod weights_file;

pub use autopilot::Autopilot;
#[cfg(feature = "batch")]
pub use batch::{Batch, BatchGame, GameEnd, Monitor, Summary};
pub use bindings::Bindings;
pub use board::Board;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use bot::tuning;
pub use bot::{Choice, Search};
pub use cell::Cell;
pub use command::Command;
pub use dealer::{Deal, Dealer, DealerFailed};
pub use dealer_spec::{DealerSpec, ParseDealerError};
pub use event::{EndReason, Event, EventKind};
pub use features::Features;
pub use game::Game;
pub use grid::{Grid, ParseBoardError, Tile};
pub use hint::{Hint, hint};
pub use input::{Action, Input};
pub use lock::Lock;
pub use mode::Mode;
pub use movegen::{LongQueue, perft};
pub use name::UnknownName;
pub use piece::{ParsePieceError, Piece, PieceSet};
pub use placement::Placement;
pub use practice::{Finesse, FinesseFault, Judge, Moment, ParseFumenError, Press, Verdict};
pub use rng::Rng;
pub use rotation::Rotation;
pub use route::Route;
pub use rule_set::RuleSet;
pub use rules::{Rules, RulesError};
pub use scoring::Scoring;
pub use simulation::{Played, Policy, Simulation};
pub use speed::Speed;
pub use spin::Spin;
pub use turn::Turn;
pub use versus::{Act, Brain, Duel, IllegalMove, Move, Opponent, Position, Versus};
pub use weights::Weights;
pub use weights_file::ParseWeightsError;
