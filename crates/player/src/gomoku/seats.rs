//! The content of `gomoku-rooms.toml` and `blocks-rooms.toml`: the seats that the player holds in network games.

use std::net::SocketAddr;

use fourfive_protocol::{RoomLink, RoomSetup, SeatSecret};
use serde::{Deserialize, Serialize};

const MOST_SEATS: usize = 20;

/// All that it takes to return to a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeldSeat {
    /// The room's link.
    pub link: String,
    /// Proves to the server that the seat is the player's.
    pub secret: SeatSecret,
    /// Where this program served the room, if it did.
    pub hosted: Option<SocketAddr>,
    /// Whether the player was last seen in the room, with its game unfinished.
    pub in_play: bool,
    /// What the room is for, once it has said so.
    pub setup: Option<RoomSetup>,
}

/// The player's latest rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HeldSeats {
    /// The server on which the player last made a room.
    pub server: String,
    /// The newest first.
    pub seats: Vec<HeldSeat>,
}

impl HeldSeats {
    /// Makes `seat` the newest. The oldest makes way if there are too many.
    pub fn keep(&mut self, seat: HeldSeat) {
        self.forget(&seat.secret);
        self.seats.insert(0, seat);
        self.seats.truncate(MOST_SEATS);
    }

    /// Gives up the seat with this secret.
    pub fn forget(&mut self, secret: &SeatSecret) {
        self.seats.retain(|seat| seat.secret != *secret);
    }

    /// The server must match too, or a made-up link could draw the secret to another.
    pub fn find(&self, link: &RoomLink) -> Option<&HeldSeat> {
        let link = link.to_string();
        self.seats.iter().find(|seat| seat.link == link)
    }

    /// The game that was cut off, if the last one was.
    pub fn in_play(&self) -> Option<&HeldSeat> {
        self.seats.first().filter(|seat| seat.in_play)
    }
}
