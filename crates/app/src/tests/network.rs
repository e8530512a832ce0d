//! A server in memory: the real rules of a room, behind sockets that a test can cut.

use std::{
    cell::RefCell,
    collections::VecDeque,
    net::{IpAddr, SocketAddr},
    rc::{Rc, Weak},
};

use fourfive_client::{Network, Outage, Socket};
use fourfive_protocol::{
    BlocksRoom, FromRoom, Member, Room, RoomFault, RoomRefusal, RoomTarget, SeatSecret, ToRoom,
};

pub(super) const CODE: &str = "7k2m9qxw4hbd";

type Inbox = RefCell<VecDeque<Result<String, Outage>>>;

#[derive(Default)]
pub(super) struct Server {
    pub(super) room: Option<Room>,
    /// In its place. No time passes in it.
    blocks: Option<BlocksRoom>,
    /// What every new connection meets.
    pub(super) outage: Option<Outage>,
    /// The addresses that were connected to, and those that were listened on.
    pub(super) urls: Vec<String>,
    pub(super) hosted: Vec<SocketAddr>,
    pub(super) port_is_busy: bool,
    /// While this is set, what players send is lost, and nothing says so.
    pub(super) is_stalled: bool,
    /// What every window's tab remembers, and whether it is in the background.
    pub(super) kept_seat: Option<SeatSecret>,
    pub(super) is_hidden: bool,
    seats: [Weak<Inbox>; 2],
    hidden: [bool; 2],
}

fn tell(inbox: &Inbox, message: &FromRoom) {
    inbox
        .borrow_mut()
        .push_back(Ok(serde_json::to_string(message).unwrap()));
}

impl Server {
    /// Breaks every connection, and lets none be made.
    pub(super) fn go_down(&mut self) {
        self.outage = Some(Outage::Unreachable(None));
        for inbox in std::mem::take(&mut self.seats)
            .iter()
            .filter_map(Weak::upgrade)
        {
            inbox.borrow_mut().push_back(Err(Outage::Dropped));
        }
    }

    pub(super) fn tell_both(&self) {
        for member in Member::BOTH {
            if let (Some(room), Some(inbox)) = (&self.blocks, self.seats[member.index()].upgrade())
            {
                let other_is_here = self.seats[member.other().index()].strong_count() > 0;
                tell(
                    &inbox,
                    &FromRoom::Blocks(room.state(member, other_is_here).into()),
                );
            }
            if let (Some(room), Some(inbox)) = (&self.room, self.seats[member.index()].upgrade()) {
                let other_is_here = self.seats[member.other().index()].strong_count() > 0;
                tell(
                    &inbox,
                    &FromRoom::State(Box::new(room.state(member, other_is_here))),
                );
            }
        }
    }

    fn hear(&mut self, from: &Rc<Inbox>, message: ToRoom) -> Result<(), RoomRefusal> {
        if let ToRoom::Hello {
            secret,
            door: RoomTarget::MakeBlocks,
            ..
        } = &message
        {
            self.blocks = Some(BlocksRoom::new(CODE.parse().unwrap(), secret.as_str()));
        }
        if let Some(room) = &mut self.blocks {
            if let ToRoom::Hello { secret, .. } = &message {
                let member = room.join(secret.as_str())?;
                room.part(member);
                self.seats[member.index()] = Rc::downgrade(from);
            } else if let ToRoom::Blocks(report) = &message {
                let is_guest = self.seats[1].ptr_eq(&Rc::downgrade(from));
                room.follow(Member::BOTH[usize::from(is_guest)], report);
            }
            self.tell_both();
            return Ok(());
        }
        if let ToRoom::Hello {
            secret,
            door: RoomTarget::Make(setup),
            ..
        } = &message
        {
            self.room = Some(Room::new(CODE.parse().unwrap(), *setup, secret.as_str())?);
        }
        let room = self
            .room
            .as_mut()
            .ok_or(RoomRefusal::new(RoomFault::NoRoom, ""))?;
        match message {
            ToRoom::Hello { secret, hidden, .. } => {
                let index = room.join(secret.as_str())?.index();
                self.hidden[index] = hidden;
                let seat = &mut self.seats[index];
                if let Some(old) = std::mem::replace(seat, Rc::downgrade(from)).upgrade() {
                    tell(
                        &old,
                        &FromRoom::Refused(RoomRefusal::new(RoomFault::Replaced, "")),
                    );
                }
            }
            ToRoom::Command { revision, command } => {
                let is_sender =
                    |member: &Member| self.seats[member.index()].ptr_eq(&Rc::downgrade(from));
                room.obey(
                    Member::BOTH.into_iter().find(is_sender).unwrap(),
                    revision,
                    command,
                )?;
            }
            ToRoom::Blocks(_) => unreachable!("a room of Blocks has heard it"),
        }
        if self.seats.iter().all(|seat| seat.strong_count() > 0) && self.hidden == [false; 2] {
            room.meet();
        }
        self.tell_both();
        Ok(())
    }
}

struct Connection {
    server: Rc<RefCell<Server>>,
    inbox: Rc<Inbox>,
}

impl Socket for Connection {
    fn send(&mut self, text: String) {
        let mut server = self.server.borrow_mut();
        if let Some(outage) = server.outage.clone() {
            self.inbox.borrow_mut().push_back(Err(outage));
        } else if !server.is_stalled
            && let Err(refusal) = server.hear(&self.inbox, serde_json::from_str(&text).unwrap())
        {
            tell(&self.inbox, &FromRoom::Refused(refusal));
        }
    }

    fn receive(&mut self) -> Option<Result<String, Outage>> {
        self.inbox.borrow_mut().pop_front()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.inbox = Rc::default();
        self.server.borrow().tell_both();
    }
}

pub(super) struct TestNetwork(pub(super) Rc<RefCell<Server>>);

impl Network for TestNetwork {
    fn connect(&self, url: &str) -> Box<dyn Socket> {
        self.0.borrow_mut().urls.push(url.into());
        Box::new(Connection {
            server: Rc::clone(&self.0),
            inbox: Rc::default(),
        })
    }

    fn keep_seat(&self, secret: &SeatSecret) {
        self.0.borrow_mut().kept_seat = Some(secret.clone());
    }

    fn kept_seat(&self) -> Option<SeatSecret> {
        self.0.borrow().kept_seat.clone()
    }

    fn is_hidden(&self) -> bool {
        self.0.borrow().is_hidden
    }

    fn host(&self, listen: SocketAddr) -> Result<SocketAddr, String> {
        if self.0.borrow().port_is_busy {
            return Err("The port is busy.".into());
        }
        self.0.borrow_mut().hosted.push(listen);
        Ok(listen)
    }

    fn own_address(&self) -> Option<IpAddr> {
        Some([192, 168, 1, 5].into())
    }
}
