//! The seats that the player holds in rooms.

use fourfive_player::{HeldSeats, PlayerFiles};
use fourfive_protocol::{RoomGame, RoomLink, SeatSecret};

use crate::platform::Platform;

/// The player's seats, with this window's own first: another window may hold the room's other one.
pub(crate) fn held_seats(
    game: RoomGame,
    files: &PlayerFiles,
    platform: &dyn Platform,
) -> HeldSeats {
    let (mut held_seats, own) = (files.seats(game), platform.network().kept_seat());
    held_seats
        .seats
        .sort_by_key(|held_seat| Some(&held_seat.secret) != own.as_ref());
    held_seats
}

pub(super) fn new_secret(platform: &mut dyn Platform) -> SeatSecret {
    let bits = u128::from(platform.random_seed()) << 64 | u128::from(platform.random_seed());
    SeatSecret::from_random(bits.to_be_bytes())
}

/// That of the room's other seat if the player holds both, and otherwise a new one.
pub(crate) fn other_secret(
    link: &RoomLink,
    own: &SeatSecret,
    files: &PlayerFiles,
    platform: &mut dyn Platform,
) -> SeatSecret {
    let mut held = files.seats(link.game).seats.into_iter();
    let other = held.find(|seat| seat.link == link.to_string() && seat.secret != *own);
    other.map_or_else(|| new_secret(platform), |seat| seat.secret)
}
