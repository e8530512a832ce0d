//! A player's settings, keys and bests in Blocks.

mod bests;
mod bounded;
mod buttons;
mod choice;
pub mod keymap;
mod progress;
mod settings;
mod shared_keys;

pub use self::{
    bests::{Best, Bests},
    bounded::Bounded,
    choice::{Choice, PartialChoice, Preset},
    progress::Progress,
    settings::Settings,
};
