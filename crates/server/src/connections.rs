//! Accepting connections, and letting them finish when the server stops.

use std::{io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::{Semaphore, watch},
    time::{sleep, timeout},
};

/// Further ones wait their turn. A WebSocket stops counting once it is open.
const MOST_CONNECTIONS: u32 = 8192;
/// How long a connection may idle, or take over a request's head.
const LONGEST_SILENCE: Duration = Duration::from_secs(75);
/// It also bounds a request's head.
const LARGEST_BUFFER: usize = 64 << 10;
/// How long the requests under way get to finish.
const GRACE: Duration = Duration::from_secs(5);

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4(),
        SocketAddr::V6(_) => TcpSocket::new_v6(),
    }?;
    // A restart need not wait for old connections. On Windows it would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // Everyone comes back at once after a restart.
    socket.listen(4096)
}

/// Answers requests until the sender of `stop` is dropped.
pub(crate) async fn serve(listener: TcpListener, routes: Router, stop: watch::Receiver<()>) {
    serve_up_to(MOST_CONNECTIONS, LONGEST_SILENCE, listener, routes, stop).await;
}

async fn serve_up_to(
    most: u32,
    silence: Duration,
    listener: TcpListener,
    routes: Router,
    mut stop: watch::Receiver<()>,
) {
    let places = Arc::new(Semaphore::new(most as usize));
    loop {
        let next = async {
            (
                places.clone().acquire_owned().await,
                listener.accept().await,
            )
        };
        let (place, accepted) = tokio::select! {
            next = next => next,
            _ = stop.changed() => break,
        };
        match accepted {
            Ok((stream, _)) => {
                let (routes, stop) = (routes.clone(), stop.clone());
                tokio::spawn(async move {
                    converse(stream, silence, routes, stop).await;
                    drop(place);
                });
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
    drop(listener);
    let _ = timeout(GRACE, places.acquire_many(most)).await;
}

async fn converse(
    stream: TcpStream,
    silence: Duration,
    routes: Router,
    mut stop: watch::Receiver<()>,
) {
    let _ = stream.set_nodelay(true);
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(silence)
        .max_buf_size(LARGEST_BUFFER)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes))
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = stop.changed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn a_connection_past_the_limit_is_answered_once_a_silent_one_has_been_dropped() {
        let listener = listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        let (_running, stop) = watch::channel(());
        let silence = Duration::from_millis(200);
        let mut silent = std::net::TcpStream::connect(address).unwrap();
        let mut waiting = TcpStream::connect(address).await.unwrap();
        waiting.write_all(b"GET / HTTP/1.0\r\n\r\n").await.unwrap();
        tokio::spawn(serve_up_to(1, silence, listener, Router::new(), stop));

        let mut answer = String::new();
        waiting.read_to_string(&mut answer).await.unwrap();
        assert!(answer.contains(" 404 "), "{answer}");
        silent.set_nonblocking(true).unwrap();
        assert_eq!(
            io::Read::read(&mut silent, &mut [0]).ok(),
            Some(0),
            "it is closed"
        );
    }
}
