//! Researchers' scripts, in Rhai: dealers that need no compiler.
//!
//! ```
//! use fourfive_blocks::{Game, Piece, Rules};
//! use fourfive_script::{Script, Settings};
//!
//! let script = Script::new("only.rhai", r#"fn deal(game) { "T" }"#, Settings::new())?;
//! let game = Game::with_dealer(Rules::classic(), Box::new(script.dealer()), 0)?;
//! assert_eq!(game.falling().map(|at| at.piece()), Some(Piece::T));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod dealer;
mod error;
mod expression;
mod game;
mod sandbox;
mod script;
mod strict;
mod value;

pub use dealer::ScriptDealer;
pub use error::ScriptError;
pub use expression::{Expression, Fact};
pub use script::{LARGEST_SCRIPT, Script};
pub use value::{Settings, Value};

/// Names what runs scripts: Rhai's version, then the revision of what this crate adds. Two programs
/// with the same name here deal the same pieces, so it changes whenever that might not hold.
pub const ENGINE: &str = "rhai-1.28.0+1";
