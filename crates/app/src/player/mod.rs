//! What is remembered about a player of Blocks.

mod bests;
mod choice;
pub(crate) mod keymap;
mod settings;

pub(crate) use self::{
    bests::{Best, Bests},
    choice::{Choice, Preset, Wishes},
    settings::{Bounded, Settings},
};
