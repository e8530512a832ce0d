//! A seat in a room. The server holds the game; this keeps what it last said.

use std::{rc::Rc, time::Duration};

use fourfive_gomoku::{Point, Seat};
use fourfive_protocol::{
    Offer, Presence, RoomCode, RoomCommand, RoomFault, RoomRefusal, RoomState, RoomTarget,
    SeatSecret,
};

use super::{
    Network, Trouble,
    connection::{Connection, Received},
    outbox::Outbox,
};

/// What the room has said.
#[derive(Debug)]
pub enum RoomEvent {
    /// [`RoomClient::state`] is new.
    State {
        /// The state that it replaces.
        before: Option<Box<RoomState>>,
        /// Whether the opponent has turned the player's proposal down.
        declined: bool,
        /// The player's move, if the game went on without it.
        missed: Option<Point>,
    },
    /// A command was refused.
    Refused(RoomRefusal),
}

/// Keeps a player in a room through breaks of the connection. It reads no clock.
pub struct RoomClient {
    connection: Connection,
    state: Option<Box<RoomState>>,
    /// When the state came, and the present.
    told_at: Duration,
    now: Duration,
}

impl RoomClient {
    /// Connects at the first [`Self::next_event`].
    pub fn new(
        network: Rc<dyn Network>,
        url: String,
        secret: SeatSecret,
        door: RoomTarget,
    ) -> Self {
        Self {
            connection: Connection::new(network, url, secret, door),
            state: None,
            told_at: Duration::ZERO,
            now: Duration::ZERO,
        }
    }

    /// What the room last said.
    pub fn state(&self) -> Option<&RoomState> {
        self.state.as_deref()
    }

    /// The state, while the room has two players and is heard or will be again.
    pub fn live(&self) -> Option<&RoomState> {
        let state = self.state().filter(|_| !self.has_given_up());
        state.filter(|state| state.opponent != Presence::Awaited)
    }

    /// What proves the seat to be the player's.
    pub const fn secret(&self) -> &SeatSecret {
        &self.connection.secret
    }

    /// The room's code, unless it is still being made.
    pub const fn code(&self) -> Option<&RoomCode> {
        self.connection.door.code()
    }

    /// Why the connection is down, from a break until the room is heard from again.
    pub const fn trouble(&self) -> Option<&Trouble> {
        self.connection.trouble.as_ref()
    }

    /// The trouble's cause, if the server has named one.
    pub fn fault(&self) -> Option<RoomFault> {
        match self.trouble()? {
            Trouble::Refused(refusal) => Some(refusal.fault),
            Trouble::Outage(_) => None,
        }
    }

    /// Whether nothing but [`Self::reconnect`] will try again.
    pub const fn has_given_up(&self) -> bool {
        self.connection.has_given_up()
    }

    /// The commands that the room has not answered yet, oldest first.
    pub fn unanswered(&self) -> impl Iterator<Item = RoomCommand> {
        self.connection.outbox.commands()
    }

    /// Whether the player is to act, and has not done so yet.
    pub fn is_own_turn(&self) -> bool {
        let is_act = |sent: RoomCommand| sent.turn_act().is_some();
        let is_to_act = |state: &RoomState| state.contest.to_act() == Some(state.seat);
        self.live().is_some_and(is_to_act) && !self.unanswered().any(is_act)
    }

    /// The player's move, while it is on its way.
    pub fn sent_move(&self) -> Option<Point> {
        self.unanswered().find_map(RoomCommand::point)
    }

    /// Whose clock is running.
    pub fn running_clock(&self) -> Option<Seat> {
        let state = self.live().filter(|state| !state.clocks_wait)?;
        state.contest.to_act()
    }

    /// What is on a clock at the time of the last [`Self::advance`].
    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        let left = self.state()?.contest.time_left(seat)?;
        Some(match self.running_clock() == Some(seat) {
            true => left.saturating_sub(self.now - self.told_at),
            false => left,
        })
    }

    /// Sends a command, now or as soon as the connection is back. Before any state it is dropped.
    pub fn send(&mut self, command: RoomCommand, now: Duration) {
        if let Some(state) = &self.state {
            self.connection.send(command, state, now);
        }
        self.hide_declined_offer();
    }

    /// Drops the connection, if there is one, and makes a new one.
    pub fn reconnect(&mut self, now: Duration) {
        self.connection.connect(now);
    }

    /// Forgets the seat's state and commands. The next connection asks for the seat of `secret`.
    pub fn change_seat(&mut self, secret: SeatSecret) {
        self.connection.secret = secret;
        (self.connection.outbox, self.state) = (Outbox::default(), None);
    }

    /// Lets time pass. Call [`Self::next_event`] afterwards until there is none.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        if self.state().is_some_and(|state| state.clocks_wait) {
            self.connection.report_visibility(now);
        }
    }

    /// Takes in the next thing that the room has said.
    pub fn next_event(&mut self) -> Option<RoomEvent> {
        let (state, missed) = match self.connection.receive(self.now)? {
            Received::State { state, missed } => (state, missed),
            Received::Blocks(_) => return None,
            Received::Refusal(refusal) => return Some(RoomEvent::Refused(refusal)),
        };
        let was_own = |offer: Offer| offer.by == state.seat;
        let declined = self.state().is_some_and(|old| {
            old.revision == state.revision
                && old.offer.is_some_and(was_own)
                && state.offer.is_none()
        });
        let before = self.state.replace(state);
        self.told_at = self.now;
        self.hide_declined_offer();
        Some(RoomEvent::State {
            before,
            declined,
            missed,
        })
    }

    /// When to advance at the latest, even if nothing comes.
    pub fn deadline(&self) -> Option<Duration> {
        self.connection.deadline()
    }

    /// So that its end is not taken for the opponent's refusal.
    fn hide_declined_offer(&mut self) {
        let is_declined = self.unanswered().any(|sent| sent == RoomCommand::Decline);
        if let Some(state) = self.state.as_mut().filter(|_| is_declined) {
            state.offer = None;
        }
    }
}
