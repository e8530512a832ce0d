//! The rules of Gomoku: two players take turns to put stones on a grid, and
//! five or more in a row win.
//!
//! ```
//! use fourfive_gomoku::{Colour, Game};
//!
//! let mut game = Game::default();
//! for name in "h8 a1 i8 a2 j8 a3 k8 a4 l8".split(' ') {
//!     game.play(game.board().size().parse_point(name)?)?;
//! }
//! assert_eq!(game.outcome().and_then(|o| o.winner()), Some(Colour::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod colour;
mod contest;
mod engine;
mod foul;
mod game;
mod level;
mod opponent;
mod point;
pub mod record;
mod review;
mod rule;
#[cfg(feature = "serde")]
mod serial;
mod size;
mod swap2;

pub use board::Board;
pub use colour::Colour;
pub use contest::{Act, Contest, Ending, IllegalAct, Phase, Seat, Step, TimeControl};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use engine::tuning;
pub use engine::{Choice, Engine, Progress, Proof, Threats};
pub use foul::Foul;
pub use game::{Game, IllegalMove, Outcome};
pub use level::{Level, ParseLevelError};
pub use opponent::{Reply, Request};
pub use point::Point;
pub use review::{Mistake, Review, Verdict};
pub use rule::{ParseRuleError, Rule};
pub use size::{ParsePointError, Size, SizeError};
pub use swap2::Swap2Choice;
