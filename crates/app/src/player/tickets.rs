//! The content of `gomoku-rooms.toml`: the seats that the player holds in network games.

use std::net::SocketAddr;

use fourfive_protocol::{RoomLink, RoomSetup, SeatSecret};
use serde::{Deserialize, Serialize};

const MOST_TICKETS: usize = 20;

/// All that it takes to return to a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ticket {
    pub(crate) link: String,
    pub(crate) secret: SeatSecret,
    /// Where this program served the room, if it did.
    pub(crate) hosted: Option<SocketAddr>,
    /// Whether the player was last seen in the room, with its game unfinished.
    pub(crate) in_play: bool,
    /// What the room is for, once it has said so.
    pub(crate) setup: Option<RoomSetup>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tickets {
    /// The server on which the player last made a room.
    pub(crate) server: String,
    /// The newest first.
    pub(crate) seats: Vec<Ticket>,
}

impl Tickets {
    pub(crate) fn keep(&mut self, ticket: Ticket) {
        self.forget(&ticket.secret);
        self.seats.insert(0, ticket);
        self.seats.truncate(MOST_TICKETS);
    }

    pub(crate) fn forget(&mut self, secret: &SeatSecret) {
        self.seats.retain(|ticket| ticket.secret != *secret);
    }

    /// The server must match too, or a made-up link could draw the secret to another.
    pub(crate) fn find(&self, link: &RoomLink) -> Option<&Ticket> {
        let link = link.to_string();
        self.seats.iter().find(|ticket| ticket.link == link)
    }

    /// The game that was cut off, if the last one was.
    pub(crate) fn in_play(&self) -> Option<&Ticket> {
        self.seats.first().filter(|ticket| ticket.in_play)
    }
}
