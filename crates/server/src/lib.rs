//! Internal to fourfive, with no promise of stability: studies by link and Gomoku rooms.

mod connections;
#[expect(dead_code, reason = "no route uses it yet")]
mod database;
mod error;
mod server;

pub use error::StartError;
pub use server::{Config, Server};
