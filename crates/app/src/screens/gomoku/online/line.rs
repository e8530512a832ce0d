//! A connection to a room that makes itself again when it breaks.

use std::{rc::Rc, time::Duration};

use fourfive_protocol::{
    Door, FromRoom, ROOM_SILENCE, RoomFault, RoomRefusal, RoomState, SeatSecret, ToRoom,
};

use crate::platform::{Network, Outage, Socket};

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// For the answer to a greeting or a command. A dead connection may take minutes to say so.
const ANSWER: Duration = Duration::from_secs(20);

/// Why the line is down.
pub(super) enum Trouble {
    Outage(Outage),
    Refused(RoomRefusal),
}

enum Wire {
    Open {
        socket: Box<dyn Socket>,
        dead_at: Duration,
    },
    Paused {
        until: Duration,
    },
    GivenUp,
}

pub(super) struct Line {
    network: Rc<dyn Network>,
    url: String,
    pub(super) secret: SeatSecret,
    pub(super) door: Door,
    wire: Wire,
    pause: Duration,
    /// From a break until the room is heard from again.
    pub(super) trouble: Option<Trouble>,
}

impl Line {
    /// Connects at the first [`Self::listen`].
    pub(super) fn new(
        network: Rc<dyn Network>,
        url: String,
        secret: SeatSecret,
        door: Door,
    ) -> Self {
        let wire = Wire::Paused {
            until: Duration::ZERO,
        };
        Self {
            network,
            url,
            secret,
            door,
            wire,
            pause: FIRST_PAUSE,
            trouble: None,
        }
    }

    pub(super) const fn has_given_up(&self) -> bool {
        matches!(self.wire, Wire::GivenUp)
    }

    pub(super) fn connect(&mut self, now: Duration) {
        let socket = self.network.connect(&self.url);
        self.wire = Wire::Open {
            socket,
            dead_at: now + ANSWER,
        };
        self.send(&ToRoom::hello(self.secret.clone(), self.door.clone()), now);
    }

    pub(super) fn send(&mut self, message: &ToRoom, now: Duration) {
        if let (Wire::Open { socket, dead_at }, Ok(text)) =
            (&mut self.wire, serde_json::to_string(message))
        {
            socket.send(text);
            *dead_at = (*dead_at).min(now + ANSWER);
        }
    }

    /// The room's next state, or its refusal of a command.
    pub(super) fn listen(&mut self, now: Duration) -> Option<Result<Box<RoomState>, RoomRefusal>> {
        if matches!(self.wire, Wire::Paused { until } if until <= now) {
            self.connect(now);
        }
        while let Wire::Open { socket, dead_at } = &mut self.wire {
            let silence = (*dead_at <= now).then_some(Err(Outage::Unreachable(None)));
            let message = socket.receive().or(silence)?.map(|text| read(&text));
            *dead_at = now + ROOM_SILENCE;
            match message {
                Ok(FromRoom::Beat) => {}
                Ok(FromRoom::State(state)) => {
                    (self.trouble, self.pause) = (None, FIRST_PAUSE);
                    self.door = Door::Join(state.code.clone());
                    return Some(Ok(state));
                }
                Ok(FromRoom::Refused(refusal)) if !refusal.fault.closes() => {
                    return Some(Err(refusal));
                }
                Ok(FromRoom::Refused(refusal)) => self.fail(Trouble::Refused(refusal), now),
                Err(outage) => self.fail(Trouble::Outage(outage), now),
            }
        }
        None
    }

    fn fail(&mut self, trouble: Trouble, now: Duration) {
        self.wire = match &trouble {
            Trouble::Refused(refusal) if refusal.fault.is_final() => Wire::GivenUp,
            _ => Wire::Paused {
                until: now + self.pause,
            },
        };
        self.pause = (self.pause * 2).min(LONGEST_PAUSE);
        self.trouble = Some(trouble);
    }

    pub(super) const fn deadline(&self) -> Option<Duration> {
        match self.wire {
            Wire::Open { dead_at: at, .. } | Wire::Paused { until: at } => Some(at),
            Wire::GivenUp => None,
        }
    }
}

fn read(text: &str) -> FromRoom {
    serde_json::from_str(text).unwrap_or_else(|_| {
        let reason =
            "the server's messages cannot be read, so one of the two programs needs an update";
        FromRoom::Refused(RoomRefusal::new(RoomFault::Version, reason))
    })
}
