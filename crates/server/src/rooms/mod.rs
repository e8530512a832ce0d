//! Rooms for both games: a WebSocket per player, and a task per room that someone is connected to.

mod any_room;
mod connection;
mod store;
mod task;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use axum::{Router, extract::WebSocketUpgrade, routing::get};
use fourfive_protocol::{
    FromRoom, ROOM_HEARTBEAT, ROOM_SOCKET_PATH, RoomCode, RoomFault, RoomRefusal, RoomServer,
    RoomTarget, SeatSecret, ToRoom,
};
use sha2::{Digest, Sha256};
use tokio::{
    sync::{Semaphore, SemaphorePermit, mpsc, oneshot, watch},
    time::{sleep, timeout},
};
use url::Url;

use self::{
    connection::LARGEST_MESSAGE,
    store::RoomStore,
    task::{Lease, Request, Update},
};
use crate::database::Database;

const SWEEP_INTERVAL: Duration = Duration::from_hours(1);
/// How long a stopping server waits for its rooms to be stored and their players told.
const GRACE: Duration = Duration::from_secs(3);

/// How much a server gives to rooms.
#[derive(Clone, Copy, Debug)]
pub struct RoomLimits {
    /// The most rooms, attended or not.
    pub rooms: u32,
    /// The most WebSockets at once.
    pub connections: u32,
    /// How long a room is kept with nobody connected.
    pub idle: Duration,
    /// The same for a room that has never had a second player.
    pub unjoined: Duration,
    /// The time between pings. A connection that leaves two in a row unanswered is dropped.
    pub heartbeat: Duration,
    /// How often a running game is stored. That is the most that a crash gives back to a clock of
    /// Gomoku, and what the players of Blocks have to report again.
    pub checkpoint: Duration,
}

impl Default for RoomLimits {
    fn default() -> Self {
        Self {
            rooms: 20_000,
            connections: 4_000,
            idle: Duration::from_hours(7 * 24),
            unjoined: Duration::from_hours(24),
            heartbeat: ROOM_HEARTBEAT,
            checkpoint: Duration::from_secs(15),
        }
    }
}

pub(crate) struct Rooms {
    store: RoomStore,
    limits: RoomLimits,
    public: Option<RoomServer>,
    /// A room is in here for as long as its task may write to the disk.
    running: Mutex<HashMap<RoomCode, mpsc::Sender<Request>>>,
    connections: Semaphore,
    /// Whoever has something left to do at a stop holds a receiver.
    stop: watch::Sender<bool>,
}

impl Rooms {
    pub(crate) fn new(database: &Database, limits: RoomLimits, public: Option<&Url>) -> Arc<Self> {
        let database = database.clone();
        Arc::new(Self {
            store: RoomStore { database, limits },
            limits,
            public: public.and_then(|url| url.as_str().parse().ok()),
            running: Mutex::default(),
            connections: Semaphore::new(limits.connections as usize),
            stop: watch::Sender::new(false),
        })
    }

    /// Also starts the task that deletes expired rooms, so it needs a runtime.
    pub(crate) fn routes(self: &Arc<Self>) -> Router {
        let rooms = self.clone();
        tokio::spawn(async move {
            loop {
                rooms.store.sweep().await;
                sleep(SWEEP_INTERVAL).await;
            }
        });
        let rooms = self.clone();
        let upgrade = move |request: WebSocketUpgrade| async move {
            // The default buffers would take 256 kB a player.
            request
                .read_buffer_size(LARGEST_MESSAGE)
                .write_buffer_size(0)
                .max_frame_size(LARGEST_MESSAGE)
                .max_message_size(LARGEST_MESSAGE)
                .on_upgrade(|socket| connection::serve(rooms, socket))
        };
        Router::new().route(&format!("/{ROOM_SOCKET_PATH}"), get(upgrade))
    }

    /// Stores each room's clocks and tells its players to come back later.
    pub(crate) async fn close(&self) {
        self.stop.send_replace(true);
        let _ = timeout(GRACE, self.stop.closed()).await;
    }

    fn admit(&self) -> Result<SemaphorePermit<'_>, RoomRefusal> {
        let most = self.limits.connections;
        let permit = self.connections.try_acquire();
        permit.map_err(|_| busy(format!("the server is at its limit of {most} players")))
    }

    async fn enter(
        self: &Arc<Self>,
        secret: &SeatSecret,
        door: RoomTarget,
        hidden: bool,
    ) -> Result<SeatHandle, RoomRefusal> {
        let code = match door.code() {
            // So a maker who never heard the answer finds the same room again.
            None => {
                let hash = hash("code", secret);
                RoomCode::from_random(std::array::from_fn(|index| hash[index]))
            }
            Some(code) => code.clone(),
        };
        let key = hex::encode(hash("seat", secret));
        while !*self.stop.borrow() {
            let (requests, (answer, answered)) = (self.task_of(&code), oneshot::channel());
            let (key, door) = (key.clone(), door.clone());
            let request = Request::Enter {
                key,
                door,
                hidden,
                answer,
            };
            // A task that was just leaving drops the request, and the next one takes it.
            if requests.send(request).await.is_ok()
                && let Some(answer) = await_answer(&requests, answered).await
            {
                return answer.map(|(lease, updates)| SeatHandle {
                    requests,
                    lease,
                    updates,
                });
            }
        }
        Err(stopping())
    }

    fn task_of(self: &Arc<Self>, code: &RoomCode) -> mpsc::Sender<Request> {
        let mut running = self.running();
        // A closed channel that is still listed is that of a task that panicked.
        if let Some(requests) = running.get(code).filter(|requests| !requests.is_closed()) {
            return requests.clone();
        }
        let (requests, mut queue) = mpsc::channel(4);
        running.insert(code.clone(), requests.clone());
        drop(running);
        let (rooms, code) = (self.clone(), code.clone());
        tokio::spawn(async move {
            task::run(&rooms, &code, &mut queue).await;
            rooms.running().remove(&code);
        });
        requests
    }

    fn running(&self) -> MutexGuard<'_, HashMap<RoomCode, mpsc::Sender<Request>>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A connection's seat in its room.
struct SeatHandle {
    requests: mpsc::Sender<Request>,
    lease: Lease,
    updates: watch::Receiver<Update>,
}

impl SeatHandle {
    /// Waits for a change. A refusal ends the connection.
    async fn next_update(&mut self) -> Result<FromRoom, RoomRefusal> {
        let changed = self.updates.changed().await;
        changed.map_err(|_| busy("the server has let go of this room"))?;
        self.updates.borrow_and_update().clone()
    }

    /// Why the command was refused, if it was. A task that drops it says why in the next update.
    async fn command(&self, message: ToRoom) -> Option<RoomRefusal> {
        let (answer, answered) = oneshot::channel();
        let request = Request::Command {
            lease: self.lease,
            message,
            answer,
        };
        self.requests.send(request).await.ok()?;
        await_answer(&self.requests, answered).await?.err()
    }

    async fn leave(self) {
        let _ = self.requests.send(Request::Leave(self.lease)).await;
    }
}

/// The answer to a request that was sent, unless the task ends without one. A request that arrives
/// just as it ends is not dropped, but lies in the closed channel while anyone holds `requests`.
async fn await_answer<T>(
    requests: &mpsc::Sender<Request>,
    answered: oneshot::Receiver<T>,
) -> Option<T> {
    tokio::select! {
        biased;
        answer = answered => answer.ok(),
        () = requests.closed() => None,
    }
}

fn hash(purpose: &str, secret: &SeatSecret) -> [u8; 32] {
    Sha256::digest(format!("fourfive room {purpose} {}", secret.as_str())).into()
}

fn busy(reason: impl ToString) -> RoomRefusal {
    RoomRefusal::new(RoomFault::Busy, reason)
}

fn stopping() -> RoomRefusal {
    busy("the server is stopping; the game is kept")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_request_that_arrives_as_its_task_ends_is_not_waited_for() {
        let ((requests, queue), (answer, answered)) = (mpsc::channel(1), oneshot::channel());
        let place = requests.reserve().await.unwrap();
        drop(queue);
        place.send(Request::Enter {
            key: String::new(),
            door: RoomTarget::MakeBlocks,
            hidden: false,
            answer,
        });
        let waited = timeout(Duration::from_secs(10), await_answer(&requests, answered));
        assert!(matches!(waited.await, Ok(None)));
    }
}
