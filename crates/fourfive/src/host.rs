//! The server behind the window's "Host".

use std::{io::ErrorKind, net::SocketAddr, time::Duration};

use fourfive_app::Hosted;
use fourfive_player::Disk;
use fourfive_server::{Config, RoomLimits, Server, StartError};

/// Its rooms are kept among the player's files, so that they outlast the program.
pub(crate) fn host(listen: SocketAddr) -> Result<Hosted, String> {
    let disk = Disk::usual().map_err(|_| "Hosting needs a home folder to keep its games in.")?;
    let config = Config {
        listen,
        rooms: RoomLimits {
            // The host's own client dies with this server, and cannot report its keys again.
            checkpoint: Duration::from_secs(1),
            ..RoomLimits::default()
        },
        ..Config::new(disk.host_folder())
    };
    let server = Server::start(config).map_err(|error| match error {
        StartError::InUse(_) => {
            "Another fourfive window is hosting already. Play there, or close it first.".into()
        }
        StartError::Listen { cause, .. } if cause.kind() == ErrorKind::AddrInUse => {
            format!(
                "Port {} is in use by another program. Close that, or host on another port.",
                listen.port()
            )
        }
        error => format!("Hosting failed: {error}."),
    })?;
    Ok(Hosted {
        address: server.address(),
        server: Box::new(server),
    })
}
