//! The way to a room on another machine, or on this one.

use std::{
    any::Any,
    net::{IpAddr, SocketAddr},
};

use fourfive_protocol::{RoomLink, RoomServer, SeatSecret};

/// Starts a server for rooms at an address, or says in a sentence why it cannot.
pub type Host = fn(SocketAddr) -> Result<Hosted, String>;

/// A server in this process.
pub struct Hosted {
    /// Where it listens.
    pub address: SocketAddr,
    /// Dropping it stops the server.
    pub server: Box<dyn Any>,
}

/// What a room needs of the system. A method with a default has a use on only some systems.
pub trait Network {
    /// Opens a WebSocket and returns at once. Whatever happens to it wakes the app.
    fn connect(&self, url: &str) -> Box<dyn Socket>;

    /// In a browser, the server that the page came from.
    fn page(&self) -> Option<RoomServer> {
        None
    }

    /// In a browser, makes the page's address that of a room, so that a reload returns to it.
    fn show_room(&self, _: Option<&RoomLink>) {}

    /// Remembers the seat that this window or tab sits in, through a reload too.
    fn keep_seat(&self, secret: &SeatSecret);

    /// The seat that was last given to [`Self::keep_seat`].
    fn kept_seat(&self) -> Option<SeatSecret>;

    /// In a browser, whether the page is in the background. A change wakes the app.
    fn is_hidden(&self) -> bool {
        false
    }

    /// Serves rooms at `listen` until the program ends, and says which address that came to be.
    fn host(&self, _listen: SocketAddr) -> Result<SocketAddr, String> {
        Err("Only the desktop app can host.".into())
    }

    /// What other machines on the local network call this one.
    fn own_address(&self) -> Option<IpAddr> {
        None
    }
}

/// A WebSocket for text. Dropping it closes it.
pub trait Socket {
    /// Sends `text` once the connection is open.
    fn send(&mut self, text: String);

    /// The next message. An outage is the last thing to come.
    fn receive(&mut self) -> Option<Result<String, Outage>>;
}

/// Why a socket closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outage {
    /// It never opened, for this cause if the system tells.
    Unreachable(Option<String>),
    /// The server's certificate was not trusted, for this cause.
    Certificate(String),
    /// A web server answered with this status instead of a WebSocket.
    Status(u16),
    /// It was open.
    Dropped,
}
