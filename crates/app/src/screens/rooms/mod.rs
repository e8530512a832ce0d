//! The way into a room, which is the same for both games.

mod card;
mod form;
mod location;
mod request;
mod seats;
mod words;

pub(super) use self::{
    card::RoomCard,
    form::{Form, FormAnswer},
    location::Location,
    request::{RoomRequest, Way},
    seats::{held_seats, other_secret},
    words::{headline, trouble},
};
