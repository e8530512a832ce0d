//! A player's game, scores, history and seats in Gomoku.

mod merge;
mod seats;
mod state;

pub use self::{
    seats::{HeldSeat, HeldSeats},
    state::{Counted, GomokuState, PastGame, Score, Setup},
};
