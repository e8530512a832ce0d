//! The address of a room's server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use fourfive_protocol::RoomServer;

use crate::screens::words::sentence;

/// Where a room is.
pub(super) struct Location {
    /// As its link has it.
    pub(super) server: RoomServer,
    /// Where this program listens, if it is that server.
    pub(super) hosted: Option<SocketAddr>,
}

impl Location {
    /// The host takes the short way, which needs neither tunnel nor network.
    pub(super) fn socket_url(&self) -> String {
        let own = self
            .hosted
            .and_then(|address| server_at(address, None).ok());
        own.as_ref().unwrap_or(&self.server).socket_url()
    }
}

/// The server that listens at `address`, called by `own_ip` if it listens on every interface.
pub(super) fn server_at(
    mut address: SocketAddr,
    own_ip: Option<IpAddr>,
) -> Result<RoomServer, String> {
    if address.ip().is_unspecified() {
        address.set_ip(own_ip.unwrap_or(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        }));
    }
    format!("http://{address}").parse().map_err(sentence)
}
