//! Gomoku against a player on another machine.

mod card;
mod form;
mod game;
mod location;
mod request;
mod seats;
pub(super) mod words;

pub(super) use self::{
    card::show as show_card,
    form::{Form, FormAnswer},
    game::OnlineGame,
    request::{RoomRequest, room_setup},
    seats::held_seats,
};
