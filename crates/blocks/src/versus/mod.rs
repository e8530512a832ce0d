//! Two players who send each other garbage.

mod attack;
mod duel;
mod garbage;
mod moves;
mod opponent;
pub(crate) mod position;
mod timed;

pub(crate) use self::{attack::attack, garbage::Garbage};
pub use self::{
    duel::Duel,
    moves::Move,
    opponent::{Act, Brain, Opponent},
    position::{IllegalMove, Position},
    timed::Versus,
};
