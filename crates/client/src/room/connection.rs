//! A connection to a room that makes itself again when it breaks, and sends again what was lost.

use std::{rc::Rc, time::Duration};

use fourfive_gomoku::Point;
use fourfive_protocol::{
    BlocksState, FromRoom, ROOM_SILENCE, ROOM_VERSION, RoomCommand, RoomFault, RoomRefusal,
    RoomState, RoomTarget, SeatSecret, ToRoom,
};

use super::{Network, Outage, Socket, outbox::Outbox};

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// For the answer to a greeting. A dead connection may take minutes to say so.
const WELCOME: Duration = Duration::from_secs(20);
/// For the answer to a command, while the player's clock may be running, and for news of a
/// running game of Blocks.
const ANSWER: Duration = Duration::from_secs(5);

/// What the room has said.
pub(super) enum Received {
    State {
        state: Box<RoomState>,
        /// The player's move, if the game went on without it.
        missed: Option<Point>,
    },
    Blocks(Box<BlocksState>),
    /// Of a command.
    Refusal(RoomRefusal),
}

/// Why the connection is down.
#[derive(Debug)]
pub enum Trouble {
    /// The socket has closed.
    Outage(Outage),
    /// The server has turned the player away.
    Refused(RoomRefusal),
}

enum Status {
    Open {
        socket: Box<dyn Socket>,
        dead_at: Duration,
        /// Whether the greeting has been answered.
        is_seated: bool,
    },
    Paused {
        until: Duration,
    },
    GivenUp,
}

pub(super) struct Connection {
    network: Rc<dyn Network>,
    url: String,
    pub(super) secret: SeatSecret,
    pub(super) door: RoomTarget,
    pub(super) outbox: Outbox,
    /// Whether the last greeting said that the game is out of sight.
    said_hidden: bool,
    status: Status,
    pause: Duration,
    /// From a break until the room is heard from again.
    pub(super) trouble: Option<Trouble>,
}

impl Connection {
    /// Connects at the first [`Self::receive`].
    pub(super) fn new(
        network: Rc<dyn Network>,
        url: String,
        secret: SeatSecret,
        door: RoomTarget,
    ) -> Self {
        let status = Status::Paused {
            until: Duration::ZERO,
        };
        Self {
            network,
            url,
            secret,
            door,
            outbox: Outbox::default(),
            said_hidden: false,
            status,
            pause: FIRST_PAUSE,
            trouble: None,
        }
    }

    pub(super) const fn has_given_up(&self) -> bool {
        matches!(self.status, Status::GivenUp)
    }

    pub(super) fn connect(&mut self, now: Duration) {
        let mut socket = self.network.connect(&self.url);
        self.said_hidden = self.network.is_hidden();
        let hello = ToRoom::Hello {
            version: ROOM_VERSION,
            secret: self.secret.clone(),
            door: self.door.clone(),
            hidden: self.said_hidden,
        };
        send(socket.as_mut(), &hello);
        self.outbox.mark_unsent();
        self.status = Status::Open {
            socket,
            dead_at: now + WELCOME,
            is_seated: false,
        };
    }

    /// Greets the room again if the game has gone out of sight or come back.
    pub(super) fn report_visibility(&mut self, now: Duration) {
        if matches!(self.status, Status::Open { .. })
            && self.said_hidden != self.network.is_hidden()
        {
            self.connect(now);
        }
    }

    /// Sends a command that was given in the state `seen`, now or as soon as the room answers.
    pub(super) fn send(&mut self, command: RoomCommand, seen: &RoomState, now: Duration) {
        self.outbox.push(command, seen);
        self.flush(now);
    }

    /// Sends a message that may be lost.
    pub(super) fn send_if_seated(&mut self, message: &ToRoom) {
        if let Status::Open {
            socket,
            is_seated: true,
            ..
        } = &mut self.status
        {
            send(socket.as_mut(), message);
        }
    }

    fn flush(&mut self, now: Duration) {
        if let Status::Open {
            socket,
            is_seated: true,
            ..
        } = &mut self.status
        {
            for message in self.outbox.take_unsent(now) {
                send(socket.as_mut(), &message);
            }
        }
    }

    pub(super) fn receive(&mut self, now: Duration) -> Option<Received> {
        if matches!(self.status, Status::Paused { until } if until <= now) {
            self.connect(now);
        }
        loop {
            let silence = (self.deadline()? <= now).then_some(Err(Outage::Unreachable(None)));
            let Status::Open {
                socket,
                dead_at,
                is_seated,
            } = &mut self.status
            else {
                return None;
            };
            let message = socket.receive().or(silence)?.map(|text| read(&text));
            *dead_at = now + ROOM_SILENCE;
            match message {
                Ok(FromRoom::Beat) => {}
                Ok(FromRoom::State(state)) => {
                    (*is_seated, self.trouble, self.pause) = (true, None, FIRST_PAUSE);
                    self.door = RoomTarget::Join(state.code.clone());
                    let missed = self.outbox.settle(&state);
                    self.flush(now);
                    return Some(Received::State { state, missed });
                }
                Ok(FromRoom::Blocks(state)) => {
                    (*is_seated, self.trouble, self.pause) = (true, None, FIRST_PAUSE);
                    if state.play.as_ref().is_some_and(|play| play.run.is_some()) {
                        *dead_at = now + ANSWER;
                    }
                    self.door = RoomTarget::JoinBlocks(state.code.clone());
                    return Some(Received::Blocks(state));
                }
                Ok(FromRoom::Refused(refusal)) if !refusal.fault.closes() => {
                    self.outbox = Outbox::default();
                    return Some(Received::Refusal(refusal));
                }
                Ok(FromRoom::Refused(refusal)) => self.fail(Trouble::Refused(refusal), now),
                Err(outage) => self.fail(Trouble::Outage(outage), now),
            }
        }
    }

    fn fail(&mut self, trouble: Trouble, now: Duration) {
        self.status = match &trouble {
            Trouble::Refused(refusal) if refusal.fault.is_final() => Status::GivenUp,
            _ => Status::Paused {
                until: now + self.pause,
            },
        };
        self.pause = (self.pause * 2).min(LONGEST_PAUSE);
        self.trouble = Some(trouble);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        match self.status {
            Status::Open { dead_at, .. } => {
                let answer_by = self.outbox.waiting_since().map(|sent| sent + ANSWER);
                answer_by.into_iter().chain([dead_at]).min()
            }
            Status::Paused { until } => Some(until),
            Status::GivenUp => None,
        }
    }
}

fn send(socket: &mut dyn Socket, message: &ToRoom) {
    socket.send(serde_json::to_string(message).expect("messages hold only what JSON can"));
}

fn read(text: &str) -> FromRoom {
    serde_json::from_str(text).unwrap_or_else(|_| {
        let reason =
            "the server's messages cannot be read, so one of the two programs needs an update";
        FromRoom::Refused(RoomRefusal::new(RoomFault::Version, reason))
    })
}
