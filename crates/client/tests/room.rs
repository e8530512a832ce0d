//! A room's client against a socket whose other end is the test.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

use fourfive_client::{Network, Outage, RoomClient, RoomEvent, Socket};
use fourfive_gomoku::{Colour, Size};
use fourfive_protocol::{
    FromRoom, Member, Room, RoomCommand, RoomFault, RoomRefusal, RoomSetup, RoomTarget, SeatSecret,
    ToRoom,
};

#[derive(Clone, Default)]
struct Ends {
    sent: Rc<RefCell<Vec<ToRoom>>>,
    coming: Rc<RefCell<VecDeque<Result<String, Outage>>>>,
}

impl Socket for Ends {
    fn send(&mut self, text: String) {
        let message = serde_json::from_str(&text).unwrap();
        self.sent.borrow_mut().push(message);
    }

    fn receive(&mut self) -> Option<Result<String, Outage>> {
        self.coming.borrow_mut().pop_front()
    }
}

impl Network for Ends {
    fn connect(&self, _: &str) -> Box<dyn Socket> {
        Box::new(self.clone())
    }

    fn keep_seat(&self, _: &SeatSecret) {}

    fn kept_seat(&self) -> Option<SeatSecret> {
        None
    }
}

/// The maker of a room that has both its players. Black is to move, and that is the maker.
struct Maker {
    client: RoomClient,
    ends: Ends,
    room: Room,
    now: Duration,
}

impl Maker {
    fn seated() -> Self {
        let setup = RoomSetup {
            colour: Colour::Black,
            ..RoomSetup::default()
        };
        let mut room = Room::new("7k2m9qxw4hbd".parse().unwrap(), setup, "maker").unwrap();
        room.join("guest").unwrap();
        let (ends, secret) = (Ends::default(), SeatSecret::from_random([1; 16]));
        let network = Rc::new(ends.clone());
        let mut maker = Self {
            client: RoomClient::new(network, String::new(), secret, RoomTarget::Make(setup)),
            ends,
            room,
            now: Duration::ZERO,
        };
        maker.hear_state();
        maker.ends.sent.take();
        maker
    }

    fn hear(&mut self, news: Result<FromRoom, Outage>) -> Option<RoomEvent> {
        let news = news.map(|message| serde_json::to_string(&message).unwrap());
        self.ends.coming.borrow_mut().push_back(news);
        self.client.advance(self.now);
        self.client.next_event()
    }

    fn hear_state(&mut self) -> Option<RoomEvent> {
        let state = self.room.state(Member::BOTH[0], true);
        self.hear(Ok(FromRoom::State(Box::new(state))))
    }

    /// Plays, loses the connection, and waits until it is time to make another.
    fn play_into_a_break(&mut self) -> RoomCommand {
        let play = RoomCommand::Play(Size::default().parse_point("h8").unwrap());
        self.client.send(play, self.now);
        self.hear(Err(Outage::Dropped));
        assert!(self.client.trouble().is_some() && !self.client.is_own_turn());
        self.ends.sent.take();
        self.now = self.client.deadline().unwrap();
        play
    }
}

#[test]
fn a_move_that_a_break_has_swallowed_is_sent_again_in_the_same_room() {
    let mut maker = Maker::seated();
    let play = maker.play_into_a_break();
    maker.hear_state();
    assert!(matches!(
        maker.ends.sent.take()[..],
        [ToRoom::Hello { door: RoomTarget::Join(_), .. }, ToRoom::Command { command, .. }] if command == play
    ));
    assert!(maker.client.trouble().is_none());
}

#[test]
fn a_move_that_arrived_before_a_break_is_not_sent_again() {
    let mut maker = Maker::seated();
    let (play, revision) = (maker.play_into_a_break(), maker.room.revision());
    maker.room.obey(Member::BOTH[0], revision, play).unwrap();
    let event = maker.hear_state();
    assert!(matches!(event, Some(RoomEvent::State { missed: None, .. })));
    assert!(matches!(maker.ends.sent.take()[..], [ToRoom::Hello { .. }]));
    assert_eq!(maker.client.sent_move(), None);
}

#[test]
fn a_seat_that_is_played_elsewhere_is_not_taken_back_unasked() {
    let mut maker = Maker::seated();
    let replaced = RoomRefusal::new(RoomFault::Replaced, "");
    maker.hear(Ok(FromRoom::Refused(replaced)));
    assert!(maker.client.has_given_up());
    assert_eq!(maker.client.deadline(), None);
}
