//! The task that runs one room while someone is connected to it, which is when its clocks run.
//!
//! It alone changes the room, and tells the players of a change only once that is on disk.

use std::time::Duration;

use fourfive_protocol::{FromRoom, Member, RoomCode, RoomFault, RoomRefusal, RoomTarget, ToRoom};
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep_until},
};

use super::{Rooms, any_room::AnyRoom, stopping};

/// A player on the clock who leaves an empty room, and is back within this, is charged the time.
const RELOAD: Duration = Duration::from_secs(30);
/// How often an attended room puts off its expiry.
const IDLE_CHECKPOINT: Duration = Duration::from_hours(1);

/// The latest that a player has to be told, so that a slow reader queues nothing.
pub(super) type Update = Result<FromRoom, RoomRefusal>;

pub(super) type Answer<T> = oneshot::Sender<Result<T, RoomRefusal>>;

/// One connection's hold on a seat. A newer one for the same member voids it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lease(Member, u64);

pub(super) enum Request {
    Enter {
        key: String,
        door: RoomTarget,
        hidden: bool,
        answer: Answer<(Lease, watch::Receiver<Update>)>,
    },
    Command {
        lease: Lease,
        message: ToRoom,
        answer: Answer<()>,
    },
    Leave(Lease),
}

struct RoomTask<'a> {
    rooms: &'a Rooms,
    code: &'a RoomCode,
    room: AnyRoom,
    seats: [Option<(Lease, watch::Sender<Update>)>; 2],
    /// Whether each seat's player has the game out of sight.
    hidden: [bool; 2],
    last_to_leave: Option<Member>,
    leases: u64,
    /// The clocks have been charged up to here.
    charged: Instant,
    saved: Instant,
}

/// Returns once nobody is connected or waiting. A request whose answer is dropped is made again.
pub(super) async fn run(rooms: &Rooms, code: &RoomCode, requests: &mut mpsc::Receiver<Request>) {
    let Some(Request::Enter {
        key,
        door,
        hidden,
        answer,
    }) = requests.recv().await
    else {
        return;
    };
    let room = match rooms.store.open(code, &door, &key).await {
        Ok(room) => room,
        Err(refusal) => return drop(answer.send(Err(refusal))),
    };
    let mut task = RoomTask {
        rooms,
        code,
        room,
        seats: [None, None],
        hidden: [false; 2],
        last_to_leave: None,
        leases: 0,
        charged: Instant::now(),
        saved: Instant::now(),
    };
    let first = Request::Enter {
        key,
        door,
        hidden,
        answer,
    };
    if let Err(refusal) = task.run(first, requests).await {
        for (_, updates) in task.seats.iter().flatten() {
            drop(updates.send_replace(Err(refusal.clone())));
        }
    }
}

impl RoomTask<'_> {
    /// An error ends it, since the room in memory may then be ahead of the one on disk.
    async fn run(
        &mut self,
        first: Request,
        requests: &mut mpsc::Receiver<Request>,
    ) -> Result<(), RoomRefusal> {
        let mut stop = self.rooms.stop.subscribe();
        if !self.take(first).await? {
            return Ok(());
        }
        loop {
            self.attend(requests, &mut stop).await?;
            if !self.await_reload(requests, &mut stop).await? {
                return Err(stopping());
            }
        }
    }

    /// Returns with the room stored, once nobody is connected or the server stops.
    async fn attend(
        &mut self,
        requests: &mut mpsc::Receiver<Request>,
        stop: &mut watch::Receiver<bool>,
    ) -> Result<(), RoomRefusal> {
        while self.seats.iter().any(Option::is_some) && !*stop.borrow() {
            let request = tokio::select! {
                request = requests.recv() => request,
                () = sleep_until(self.next_alarm()) => None,
                _ = stop.changed() => None,
            };
            let flag_fell = self.charge();
            if flag_fell || request.is_none() {
                self.save().await?;
            }
            if flag_fell {
                self.tell();
            }
            if let Some(request) = request {
                self.take(request).await?;
            }
        }
        self.charge();
        self.save().await
    }

    /// The clocks of an empty room stand, but nobody may stop their own by reloading. Says whether
    /// a player came back in time.
    async fn await_reload(
        &mut self,
        requests: &mut mpsc::Receiver<Request>,
        stop: &mut watch::Receiver<bool>,
    ) -> Result<bool, RoomRefusal> {
        let leaver = self.last_to_leave.take();
        let Some(leaver) = leaver.filter(|&member| self.room.is_on_the_clock(member)) else {
            return Ok(false);
        };
        let until = self.charged + RELOAD;
        while !*stop.borrow() {
            let request = tokio::select! {
                request = requests.recv() => request,
                () = sleep_until(until) => None,
                _ = stop.changed() => None,
            };
            let Some(request) = request else { break };
            if let Request::Enter { key, door, .. } = &request
                && self.room.join(key, door) == Ok(leaver)
                && self.charge()
            {
                self.save().await?;
            }
            if self.take(request).await? {
                self.charged = Instant::now();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next_alarm(&self) -> Instant {
        match self.room.alarm() {
            Some(left) => (self.charged + left).min(self.saved + self.rooms.limits.checkpoint),
            None => self.saved + IDLE_CHECKPOINT,
        }
    }

    /// Says whether a flag fell, or time stopped a game of Blocks.
    fn charge(&mut self) -> bool {
        let before = std::mem::replace(&mut self.charged, Instant::now());
        self.room.spend(self.charged - before)
    }

    /// Says whether the request was granted.
    async fn take(&mut self, request: Request) -> Result<bool, RoomRefusal> {
        match request {
            Request::Enter {
                key,
                door,
                hidden,
                answer,
            } => {
                let had_guest = self.room.has_guest();
                let member = match self.room.join(&key, &door) {
                    Ok(member) => member,
                    Err(refusal) => return Ok(refuse(answer, refusal)),
                };
                if self.room.has_guest() != had_guest {
                    if let Err(refusal) = self.save().await {
                        refuse(answer, refusal.clone());
                        return Err(refusal);
                    }
                    self.charged = Instant::now();
                }
                self.hidden[member.index()] = hidden;
                self.room.part(member);
                self.meet(member);
                if answer.send(Ok(self.seat(member))).is_err() {
                    self.seats[member.index()] = None;
                }
            }
            Request::Command {
                lease,
                message,
                answer,
            } if self.holds(lease) => {
                let before = self.room.revision();
                let must_save = match self.room.obey(lease.0, message) {
                    Ok(must_save) => must_save,
                    Err(refusal) => return Ok(refuse(answer, refusal)),
                };
                self.meet(lease.0);
                if must_save {
                    self.save().await?;
                }
                if self.room.revision() != before {
                    // A turn begins when the player is told of it, not while the disk is written.
                    self.charged = Instant::now();
                }
                drop(answer.send(Ok(())));
            }
            Request::Leave(lease @ Lease(member, _)) if self.holds(lease) => {
                (self.seats[member.index()], self.last_to_leave) = (None, Some(member));
                self.room.part(member);
            }
            Request::Command { .. } | Request::Leave(_) => return Ok(false),
        }
        self.tell();
        Ok(true)
    }

    /// Starts the clocks if `member`, who is connected, and the opponent both see the game.
    fn meet(&mut self, member: Member) {
        if self.seats[member.other().index()].is_some() && self.hidden == [false; 2] {
            self.room.meet();
        }
    }

    fn holds(&self, lease: Lease) -> bool {
        matches!(self.seats[lease.0.index()], Some((held, _)) if held == lease)
    }

    fn seat(&mut self, member: Member) -> (Lease, watch::Receiver<Update>) {
        self.leases += 1;
        let lease = Lease(member, self.leases);
        let (updates, mut reader) = watch::channel(Ok(self.state(member)));
        reader.mark_changed();
        if let Some((_, older)) = self.seats[member.index()].replace((lease, updates)) {
            let reason = "this game has been opened in another window";
            drop(older.send_replace(Err(RoomRefusal::new(RoomFault::Replaced, reason))));
        }
        (lease, reader)
    }

    fn state(&self, member: Member) -> FromRoom {
        let opponent_is_here = self.seats[member.other().index()].is_some();
        let server = self.rooms.public.as_ref();
        let link = server.map(|server| server.link(self.code.clone()).to(self.room.game()));
        (self.room).state(member, opponent_is_here, link.map(|link| link.to_string()))
    }

    fn tell(&self) {
        for (Lease(member, _), updates) in self.seats.iter().flatten() {
            let state = Ok(self.state(*member));
            updates.send_if_modified(|told| {
                let differs = *told != state;
                *told = state;
                differs
            });
        }
    }

    async fn save(&mut self) -> Result<(), RoomRefusal> {
        self.saved = Instant::now();
        self.rooms.store.save(self.code, &self.room).await
    }
}

fn refuse<T>(answer: Answer<T>, refusal: RoomRefusal) -> bool {
    drop(answer.send(Err(refusal)));
    false
}
