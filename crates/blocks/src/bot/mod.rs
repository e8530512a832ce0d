//! The versus bot: a beam search on the flood fill, and a network that values what it finds.

mod beam;
mod inputs;
mod network;
mod search;
#[cfg(feature = "tuning")]
pub mod tuning;
mod well;

pub use self::search::{Choice, Search};
