//! Two players who send each other garbage.

mod attack;
mod duel;
mod garbage;
pub(crate) mod position;

pub(crate) use self::{attack::attack, garbage::Garbage};
pub use self::{
    duel::Duel,
    position::{IllegalMove, Move, Position},
};
