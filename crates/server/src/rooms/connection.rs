//! One player's WebSocket: its greeting, its heartbeat and its limits.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::extract::ws::{Message, WebSocket};
use fourfive_protocol::{FromRoom, ROOM_VERSION, RoomFault, RoomRefusal, ToRoom};
use serde::Deserialize;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::{Rooms, SeatHandle, busy};

/// In bytes. The longest honest message has about 900.
pub(super) const LARGEST_MESSAGE: usize = 1024;
/// A player may send this many messages at once, and then one per `MESSAGE_INTERVAL`.
const BURST: u32 = 100;
const MESSAGE_INTERVAL: Duration = Duration::from_millis(50);
/// For the greeting to arrive, and for a message to leave.
const PATIENCE: Duration = Duration::from_secs(10);
/// For the player to read a last refusal, which closing on unread input could wipe out.
const LINGER: Duration = Duration::from_secs(2);

enum End {
    Gone,
    Refused(RoomRefusal),
}

impl From<RoomRefusal> for End {
    fn from(refusal: RoomRefusal) -> Self {
        Self::Refused(refusal)
    }
}

struct Connection {
    socket: WebSocket,
    /// The pings since anything last arrived.
    unanswered: u8,
    /// When the messages so far would all have arrived at the steady rate.
    paid_until: Instant,
}

pub(super) async fn serve(rooms: Arc<Rooms>, socket: WebSocket) {
    let mut connection = Connection {
        socket,
        unanswered: 0,
        paid_until: Instant::now(),
    };
    let holds_up_a_stop = rooms.stop.subscribe();
    if let Err(End::Refused(refusal)) = connection.attend(&rooms).await {
        tracing::debug!(fault = ?refusal.fault, "closing a room's connection");
        let _ = connection.send(&FromRoom::Refused(refusal)).await;
        drop(holds_up_a_stop);
        let _ = timeout(LINGER, connection.close()).await;
    }
}

impl Connection {
    async fn attend(&mut self, rooms: &Arc<Rooms>) -> Result<Infallible, End> {
        let _permit = rooms.admit()?;
        let first = timeout(PATIENCE, self.receive()).await;
        let first = first.map_err(|_| busy("no greeting arrived within 10 seconds"))??;
        let ToRoom::Hello {
            secret,
            door,
            hidden,
            ..
        } = first
        else {
            return Err(malformed("the first message must be a hello").into());
        };
        let mut seat = rooms.enter(&secret, door, hidden).await?;
        let end = self.play(rooms, &mut seat).await;
        seat.leave().await;
        end
    }

    async fn play(&mut self, rooms: &Rooms, seat: &mut SeatHandle) -> Result<Infallible, End> {
        let period = rooms.limits.heartbeat;
        let mut heartbeat = interval_at(Instant::now() + period, period);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                // Updates come first, so that each command's result leaves before the next is read.
                biased;
                update = seat.next_update() => self.send(&update?).await?,
                message = self.receive() => {
                    let message = message?;
                    if matches!(message, ToRoom::Hello { .. }) {
                        return Err(malformed("a connection says hello only once").into());
                    }
                    if let Some(refusal) = seat.command(message).await {
                        self.send(&FromRoom::Refused(refusal)).await?;
                    }
                }
                _ = heartbeat.tick() => {
                    if self.unanswered == 2 {
                        return Err(End::Gone);
                    }
                    self.unanswered += 1;
                    // A browser answers a ping even in a tab whose scripts it has put to sleep.
                    self.send_frame(Message::Ping(Default::default())).await?;
                    self.send(&FromRoom::Beat).await?;
                }
            }
        }
    }

    async fn receive(&mut self) -> Result<ToRoom, End> {
        loop {
            let frame = self.socket.recv().await.ok_or(End::Gone)?;
            // Where the error is a broken connection, nobody gets this.
            let frame = frame.map_err(|_| {
                malformed(format!(
                    "a message is UTF-8 text of at most {LARGEST_MESSAGE} bytes"
                ))
            })?;
            let now = Instant::now();
            self.unanswered = 0;
            self.paid_until = self.paid_until.max(now) + MESSAGE_INTERVAL;
            if self.paid_until > now + MESSAGE_INTERVAL * BURST {
                return Err(busy("more than 20 messages a second arrived").into());
            }
            match frame {
                Message::Text(text) => return Ok(read(&text)?),
                Message::Binary(_) => return Err(malformed("a message is JSON text").into()),
                // After a close, one more read sends the reply and ends the stream.
                Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
            }
        }
    }

    async fn send(&mut self, message: &FromRoom) -> Result<(), End> {
        let text = serde_json::to_string(message).expect("messages hold only what JSON can");
        self.send_frame(Message::text(text)).await
    }

    async fn send_frame(&mut self, frame: Message) -> Result<(), End> {
        match timeout(PATIENCE, self.socket.send(frame)).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) | Err(_) => Err(End::Gone),
        }
    }

    async fn close(&mut self) -> Result<(), End> {
        self.send_frame(Message::Close(None)).await?;
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }
}

/// The version is read first, since another version's greeting may have another shape.
fn read(text: &str) -> Result<ToRoom, RoomRefusal> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    if let Ok(Versioned { version }) = serde_json::from_str(text)
        && version != ROOM_VERSION
    {
        let advice = match version < ROOM_VERSION {
            true => "this fourfive is older than the server's; update it, or reload the page",
            false => "the server's fourfive is older than this one; ask its owner to update it",
        };
        return Err(RoomRefusal::new(RoomFault::Version, advice));
    }
    serde_json::from_str(text).map_err(|error| malformed(format!("unreadable message: {error}")))
}

fn malformed(reason: impl ToString) -> RoomRefusal {
    RoomRefusal::new(RoomFault::Malformed, reason)
}
