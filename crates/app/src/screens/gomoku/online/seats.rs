//! The seats that the player holds in rooms.

use fourfive_player::{HeldSeats, PlayerFiles};
use fourfive_protocol::SeatSecret;

use crate::platform::Platform;

/// The player's seats, with this window's own first: another window may hold the room's other one.
pub(crate) fn held_seats(files: &PlayerFiles, platform: &dyn Platform) -> HeldSeats {
    let (mut held_seats, own) = (files.seats(), platform.network().kept_seat());
    held_seats
        .seats
        .sort_by_key(|held_seat| Some(&held_seat.secret) != own.as_ref());
    held_seats
}

pub(super) fn new_secret(platform: &mut dyn Platform) -> SeatSecret {
    let bits = u128::from(platform.random_seed()) << 64 | u128::from(platform.random_seed());
    SeatSecret::from_random(bits.to_be_bytes())
}
