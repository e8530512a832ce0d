//! Falling-block (Tetris-style) rules, piece dealers, board measures and bots.
//!
//! A [`Game`] is a pure function of its [`Rules`], its dealer, its seed and its timed inputs. It
//! reads no clock and no global random source, so the same inputs replay exactly on any machine.
//!
//! ```
//! use std::time::Duration;
//! use fourfive_blocks::{Action, DealerSpec, Game, Input, Rules};
//!
//! let mut game = Game::new(Rules::classic(), &DealerSpec::GrabBag, 7)?;
//! game.apply(Input::press(Action::HardDrop), Duration::from_millis(900));
//! game.advance(Duration::from_secs(2));
//! assert_eq!(game.pieces(), 1);
//! # Ok::<(), fourfive_blocks::RulesError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Run a game in real or simulated time | [`Game`], [`Rules`] |
//! | Write a dealer | [`Dealer`], and the example `custom_dealer` |
//! | Write a bot | [`Policy`], and the example `custom_bot` |
//! | Rate either over many games | [`Simulation`], [`Weights`] |
//! | Measure a board | [`Board`], [`Features`] |

mod autopilot;
mod bindings;
mod board;
mod dealer;
mod dealer_spec;
mod event;
mod features;
mod game;
mod grid;
mod hint;
mod input;
mod kicks;
mod measures;
mod millis;
mod mode;
mod movegen;
mod name;
mod piece;
mod placement;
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
mod weights;
mod weights_file;

pub use autopilot::Autopilot;
pub use bindings::Bindings;
pub use board::Board;
pub use dealer::{Deal, Dealer};
pub use dealer_spec::DealerSpec;
pub use event::{EndReason, Event, EventKind, Lock};
pub use features::Features;
pub use game::Game;
pub use grid::{Grid, ParseBoardError, Tile};
pub use hint::{Hint, hint};
pub use input::{Action, Input};
pub use mode::Mode;
pub use movegen::{LongQueue, perft};
pub use name::UnknownName;
pub use piece::{ParsePieceError, Piece, PieceSet};
pub use placement::{Cell, Placement};
pub use rng::Rng;
pub use rotation::{Rotation, Turn};
pub use route::Route;
pub use rule_set::RuleSet;
pub use rules::{Rules, RulesError};
pub use scoring::Scoring;
pub use simulation::{Played, Policy, Simulation};
pub use speed::Speed;
pub use spin::Spin;
pub use weights::Weights;
pub use weights_file::ParseWeightsError;
