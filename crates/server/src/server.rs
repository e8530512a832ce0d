use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    thread::{self, JoinHandle},
    time::Duration,
};

use axum::{Router, routing::get};
use fourfive_study::Study;
use tokio::{runtime, sync::watch};
use url::Url;

use crate::{RoomLimits, StartError, connections, database::Database, rooms::Rooms};

/// What a server offers, and where.
#[derive(Clone, Debug)]
pub struct Config {
    /// With port 0, the system chooses one.
    pub listen: SocketAddr,
    /// The folder of the database and the researcher's token. It is made if need be.
    pub data: PathBuf,
    /// The studies that take participants.
    pub studies: Vec<Study>,
    /// The web bundle's folder. Without it, the server looks in its usual places.
    pub web: Option<PathBuf>,
    /// Where others reach the server, if not at the address that it listens on.
    pub public_url: Option<Url>,
    /// How much it gives to Gomoku rooms.
    pub rooms: RoomLimits,
}

impl Config {
    /// A server without studies, on a free port of this machine's loopback address.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            data: data.into(),
            studies: Vec::new(),
            web: None,
            public_url: None,
            rooms: RoomLimits::default(),
        }
    }
}

/// A server that runs on threads of its own. Dropping it stops it: requests under way are
/// answered, the database is closed, and the port and the data folder are free again.
pub struct Server {
    address: SocketAddr,
    /// `None` only while it is dropped.
    running: Option<(watch::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Returns once it takes connections. It must not be called from asynchronous code.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let database = Database::open(&config.data)?;
        let mut runtime = runtime::Builder::new_multi_thread();
        let runtime = runtime.enable_all().thread_name("server").build();
        let runtime = runtime.map_err(StartError::Threads)?;
        let unheard = |cause| StartError::Listen {
            address: config.listen,
            cause,
        };
        let listener = runtime.block_on(async { connections::listen(config.listen) });
        let listener = listener.map_err(unheard)?;
        let address = listener.local_addr().map_err(unheard)?;
        let routes = runtime.block_on(routes(&database))?;
        let rooms = Rooms::new(&database, &config);
        let routes = routes.merge(runtime.block_on(async { rooms.routes() }));
        let (stop, stopped) = watch::channel(());
        let thread = thread::Builder::new().spawn(move || {
            runtime.block_on(connections::serve(listener, routes, stopped));
            runtime.block_on(rooms.close());
            runtime.shutdown_timeout(Duration::from_secs(5));
            drop((rooms, database));
        });
        Ok(Self {
            address,
            running: Some((stop, thread.map_err(StartError::Threads)?)),
        })
    }

    /// Where it listens.
    pub const fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// Tasks that are spawned here end when the server stops.
async fn routes(database: &Database) -> Result<Router, StartError> {
    let _ = database;
    Ok(Router::new().route("/healthz", get("ok\n")))
}
