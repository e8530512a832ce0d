//! The address of a room's server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use fourfive_protocol::{RoomLink, RoomServer};

use crate::screens::words::sentence;

/// Where a room is.
pub(crate) struct Location {
    /// As its link has it.
    pub(crate) server: RoomServer,
    /// Where this program listens, if it is that server.
    pub(crate) hosted: Option<SocketAddr>,
}

impl Location {
    /// A server may have `told` of a better address than that of our `own` link.
    pub(crate) fn link_to_share(&self, own: RoomLink, told: Option<&str>) -> RoomLink {
        let told = told.filter(|_| self.hosted.is_none());
        told.and_then(|link| link.parse().ok()).unwrap_or(own)
    }

    /// The host takes the short way, which needs neither tunnel nor network.
    pub(crate) fn socket_url(&self) -> String {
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
