//! Gomoku against a player on another machine.

mod card;
mod game;
pub(super) mod words;

pub(super) use self::{
    card::show as show_card,
    game::{OnlineGame, room_setup},
};
