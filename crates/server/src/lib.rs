//! Internal to fourfive, with no promise of stability: studies by link and Gomoku rooms.

mod connections;
#[expect(dead_code, reason = "no route uses it yet")]
mod database;
mod error;
mod rooms;
mod server;

pub use error::StartError;
pub use rooms::RoomLimits;
pub use server::{Config, Server};
