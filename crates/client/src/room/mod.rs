//! A player's side of a room.

mod blocks;
mod client;
mod connection;
mod network;
mod outbox;

pub use blocks::BlocksClient;
pub use client::{RoomClient, RoomEvent};
pub use connection::Trouble;
pub use network::{Host, Hosted, Network, Outage, Socket};
