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

#[cfg(test)]
mod tests {
    use std::path::Path;

    use fourfive_gomoku::{Colour, Rule, Size, TimeControl};
    use fourfive_store::PlayerFiles;

    use super::*;

    #[test]
    fn tickets_of_format_1_are_read() {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/gomoku/format-1");
        let tickets: Tickets = PlayerFiles::at(&samples, &samples).rooms.read().unwrap();
        assert_eq!(tickets.server, "https://example.org/games/");
        let hosted = tickets.in_play().unwrap();
        assert_eq!(hosted.hosted, Some(([0, 0, 0, 0], 4545).into()));
        let setup = RoomSetup {
            rule: Rule::Renju,
            size: Size::new(13).unwrap(),
            swap2: true,
            time: Some(TimeControl::new(300, 3)),
            colour: Colour::White,
        };
        assert_eq!(hosted.setup, Some(setup));
        let link = "https://example.org/games/?room=6z11akbb8524".parse();
        let joined = tickets.find(&link.unwrap()).unwrap();
        assert_eq!(joined.secret, SeatSecret::from_random([1; 16]));
    }
}
