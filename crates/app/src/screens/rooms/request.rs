//! Joining, rejoining, making or hosting a room.

use std::net::SocketAddr;

use fourfive_player::{HeldSeat, PlayerFiles};
use fourfive_protocol::{RoomGame, RoomLink, RoomServer, RoomTarget, SeatSecret};

use super::{
    location::{Location, server_at},
    seats::{held_seats, new_secret},
};
use crate::{platform::Platform, screens::words::sentence};

pub(crate) enum RoomRequest {
    Join(RoomLink),
    Rejoin(HeldSeat),
    Make(RoomServer, RoomTarget),
    /// Makes a room on a server of our own. A tunnel's address is `public`.
    Host {
        listen: SocketAddr,
        public: Option<RoomServer>,
        door: RoomTarget,
    },
}

/// All that a client needs to connect.
pub(crate) struct Way {
    pub(crate) location: Location,
    pub(crate) door: RoomTarget,
    pub(crate) secret: SeatSecret,
}

impl RoomRequest {
    /// Whoever hosts again where a game was `cut_off` returns to that game.
    pub(crate) fn or_back_to(self, cut_off: Option<HeldSeat>) -> Self {
        match (self, cut_off) {
            (Self::Host { listen, public, .. }, Some(mut seat)) if seat.hosted == Some(listen) => {
                if let (Some(server), Ok(old)) = (public, seat.link.parse::<RoomLink>()) {
                    seat.link = server.link(old.code).to(old.game).to_string();
                }
                Self::Rejoin(seat)
            }
            (request, _) => request,
        }
    }

    /// Finds the way to a room of `game`, or says why it cannot.
    pub(crate) fn connect(
        self,
        game: RoomGame,
        files: &PlayerFiles,
        platform: &mut dyn Platform,
    ) -> Result<Way, String> {
        let network = platform.network();
        let (server, hosted, door, secret) = match self {
            Self::Join(link) if link.game != game => {
                return Err(format!(
                    "This link is for {0}. Open {0}, and join the room there.",
                    link.game
                ));
            }
            Self::Join(link) => {
                // Where another window hosts the room, this one is its guest.
                let mut held = held_seats(game, files, platform);
                while let Some(own) = held.find(&link).cloned() {
                    held.forget(&own.secret);
                    if let Ok(way) = Self::Rejoin(own).connect(game, files, platform) {
                        return Ok(way);
                    }
                }
                (link.server, None, RoomTarget::join(game, link.code), None)
            }
            Self::Rejoin(held_seat) => {
                let link = held_seat.link.parse::<RoomLink>().map_err(sentence)?;
                let hosted = held_seat.hosted.map(|at| network.host(at)).transpose()?;
                (
                    link.server,
                    hosted,
                    RoomTarget::join(game, link.code),
                    Some(held_seat.secret),
                )
            }
            Self::Make(server, door) => {
                let address = server.to_string();
                files.edit_seats(game, |held_seats| held_seats.server = address);
                (server, None, door, None)
            }
            Self::Host {
                listen,
                public,
                door,
            } => {
                let address = network.host(listen)?;
                let own_ip = address.ip().is_unspecified().then(|| network.own_address());
                let server = public.map_or_else(|| server_at(address, own_ip.flatten()), Ok)?;
                (server, Some(address), door, None)
            }
        };
        let secret = secret.unwrap_or_else(|| new_secret(platform));
        let location = Location { server, hosted };
        Ok(Way {
            location,
            door,
            secret,
        })
    }
}
