//! Internal to fourfive, with no promise of stability: what is remembered about a player.
//!
//! [`PlayerFiles`] reads and writes all of it, on a disk or in any other [`Storage`].
//! [`Profile`] and [`LocalGame`] are what a window works with, and save their changes through it.
#![warn(unreachable_pub)]

mod analyses;
mod blocks;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod files;
mod format;
mod gomoku;
mod local_game;
mod names;
mod profile;
mod replays;
mod storage;

pub use analyses::{AnalysisFile, AnalysisSettings, KeptAnalysis};
pub use blocks::{Best, Bests, Bounded, Choice, PartialChoice, Preset, Progress, Settings, keymap};
#[cfg(not(target_arch = "wasm32"))]
pub use disk::Disk;
pub use files::PlayerFiles;
pub use gomoku::{
    Counted, GomokuState, HeldSeat, HeldSeats, PastGame, SavedPuzzle, SavedPuzzles, Score, Setup,
};
pub use local_game::{Cue, Environment, LocalGame, Thought, next_second};
pub use names::damaged_names;
pub use profile::{OtherBot, Profile};
pub use storage::Storage;
