//! The address to listen at, as people type it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use fourfive_protocol::HOST_PORT;

/// Where a player hosts a room, which is open to the network unless the text says otherwise.
pub(crate) fn for_a_host(text: &str) -> Result<SocketAddr> {
    parse(text, Ipv4Addr::UNSPECIFIED)
}

/// Reads an IP address, a port or both. A port alone is one of `host`.
pub(crate) fn parse(text: &str, host: Ipv4Addr) -> Result<SocketAddr> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    let port = text.trim_start_matches(':').parse::<u16>();
    let ip = text.trim_matches(['[', ']']).parse::<IpAddr>();
    let alone = ip.map(|ip| (ip, HOST_PORT).into()).ok();
    let alone = alone.or(port.ok().map(|port| (host, port).into()));
    let address = text.parse().ok().or(alone);
    address.context("write it like 127.0.0.1:4545, 0.0.0.0 or 4545")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_lack_its_host_or_its_port() {
        let address = |text| parse(text, Ipv4Addr::LOCALHOST);
        for (typed, meant) in [
            ("80", "127.0.0.1:80"),
            (":80", "127.0.0.1:80"),
            ("localhost:80", "127.0.0.1:80"),
            ("0.0.0.0", "0.0.0.0:4545"),
            ("::1", "[::1]:4545"),
            ("[::]:80", "[::]:80"),
        ] {
            assert_eq!(address(typed).unwrap().to_string(), meant);
        }
        assert!(address("example.org:80").is_err() && address("70000").is_err());
    }
}
