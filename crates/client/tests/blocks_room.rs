//! Two players of Blocks and their room, over a simulated network with delay and breaks.

use std::{
    cell::RefCell,
    collections::VecDeque,
    rc::{Rc, Weak},
    time::Duration,
};

use fourfive_blocks::{Act, Action, Input, Opponent, Rules};
use fourfive_client::{BlocksClient, Network, Outage, Socket};
use fourfive_protocol::{
    BlocksReport, BlocksRoom, Deed, FromRoom, LossCause, Member, RoomTarget, SeatSecret, Step,
    ToRoom,
};

const FRAME: Duration = Duration::from_millis(10);
/// Each way.
const DELAY: Duration = Duration::from_millis(200);

/// Messages on their way, with the time at which each arrives.
#[derive(Default)]
struct Wire {
    now: Duration,
    up: VecDeque<(Duration, String)>,
    down: VecDeque<(Duration, String)>,
    /// While it is set, all that is sent is lost without a sign.
    is_dead: bool,
    is_closed: bool,
}

struct End(Rc<RefCell<Wire>>);

impl Socket for End {
    fn send(&mut self, text: String) {
        assert!(text.len() <= 1024);
        let wire = &mut *self.0.borrow_mut();
        wire.up
            .extend((!wire.is_dead).then_some((wire.now + DELAY, text)));
    }

    fn receive(&mut self) -> Option<Result<String, Outage>> {
        let wire = &mut *self.0.borrow_mut();
        let due = wire.down.pop_front_if(|(at, _)| *at <= wire.now);
        due.map(|(_, text)| Ok(text))
            .or(wire.is_closed.then_some(Err(Outage::Dropped)))
    }
}

/// One player's latest connection.
#[derive(Default)]
struct Line(RefCell<(Weak<RefCell<Wire>>, Duration)>);

impl Network for Line {
    fn connect(&self, _: &str) -> Box<dyn Socket> {
        let now = self.0.borrow().1;
        let wire = Rc::new(RefCell::new(Wire {
            now,
            ..Wire::default()
        }));
        self.0.borrow_mut().0 = Rc::downgrade(&wire);
        Box::new(End(wire))
    }

    fn keep_seat(&self, _: &SeatSecret) {}

    fn kept_seat(&self) -> Option<SeatSecret> {
        None
    }
}

struct Table {
    room: BlocksRoom,
    lines: [Rc<Line>; 2],
    clients: [Option<BlocksClient>; 2],
    players: [Opponent; 2],
    now: Duration,
}

impl Table {
    /// A strong maker against a weaker guest, both ready.
    fn new() -> Self {
        let mut room = BlocksRoom::new("7k2m9qxw4hbd".parse().unwrap(), "maker");
        room.join("guest").unwrap();
        let mut table = Self {
            room,
            lines: Default::default(),
            clients: [None, None],
            players: [6, 4].map(|level| Opponent::new(level, 1).unwrap()),
            now: Duration::ZERO,
        };
        (0..2).for_each(|side| table.open(side));
        table.run(1);
        (0..2).for_each(|side| {
            table
                .client(side)
                .set_ready(Some((&Rules::versus()).into()))
        });
        table
    }

    fn open(&mut self, side: usize) {
        let (line, secret) = (
            self.lines[side].clone(),
            SeatSecret::from_random([side as u8; 16]),
        );
        self.clients[side] = Some(BlocksClient::new(
            line,
            String::new(),
            secret,
            RoomTarget::MakeBlocks,
        ));
    }

    fn close(&mut self, side: usize) {
        self.clients[side] = None;
        self.room.part(Member::BOTH[side]);
    }

    fn client(&mut self, side: usize) -> &mut BlocksClient {
        self.clients[side].as_mut().unwrap()
    }

    fn wire(&self, side: usize) -> Option<Rc<RefCell<Wire>>> {
        self.lines[side].0.borrow().0.upgrade()
    }

    fn clock(&mut self, side: usize) -> Duration {
        self.client(side).tracks().unwrap()[0].game.now()
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..100 * seconds {
            self.now += FRAME;
            let mut has_news = self.room.spend(FRAME);
            for (side, member) in Member::BOTH.into_iter().enumerate() {
                self.lines[side].0.borrow_mut().1 = self.now;
                self.play(side);
                let Some(wire) = self.wire(side) else {
                    continue;
                };
                let wire = &mut *wire.borrow_mut();
                wire.now = self.now;
                while let Some((_, text)) = wire.up.pop_front_if(|(at, _)| *at <= wire.now) {
                    match serde_json::from_str(&text).unwrap() {
                        ToRoom::Blocks(report) => _ = self.room.follow(member, &report),
                        _ => self.room.part(member),
                    }
                    has_news = true;
                }
            }
            for (side, member) in Member::BOTH.into_iter().enumerate().filter(|_| has_news) {
                let state = FromRoom::Blocks(self.room.state(member, true).into());
                if let Some(wire) = self.wire(side).filter(|wire| !wire.borrow().is_dead) {
                    wire.borrow_mut()
                        .down
                        .push_back((self.now + DELAY, serde_json::to_string(&state).unwrap()));
                }
            }
        }
    }

    fn play(&mut self, side: usize) {
        let (Some(client), player) = (&mut self.clients[side], &mut self.players[side]) else {
            return;
        };
        client.advance(self.now);
        let is_running = client.is_on() && client.countdown().is_none();
        let game = client
            .tracks()
            .map(|[own, _]| &own.game)
            .filter(|game| is_running && game.now() >= player.due());
        if let Some(Act::Tap(key)) = game.map(|game| player.act(game)) {
            let pieces = game.unwrap().pieces();
            client.key(Input::press(key), self.now);
            client.key(Input::release(key), self.now);
            let locked = client.tracks().unwrap()[0].game.pieces() - pieces;
            assert_eq!(
                locked,
                u32::from(key == Action::HardDrop),
                "a key acts at once"
            );
        }
    }

    /// Plays on until the server has decided, and checks that all three saw the same game.
    fn finish(&mut self) {
        while self.room.is_in_play() {
            self.run(1);
            assert!(self.now.as_secs() < 300);
        }
        self.run(1);
        let endings = [0, 1].map(|side| self.client(side).play().unwrap().ending.unwrap());
        assert_eq!(
            endings.map(|it| (it.lost, it.cause)),
            [
                ([false, true], LossCause::TopOut),
                ([true, false], LossCause::TopOut)
            ]
        );
        let [maker, guest] = self
            .clients
            .each_ref()
            .map(|it| it.as_ref().unwrap().tracks().unwrap());
        assert_eq!(maker[1].game.grid(), guest[0].game.grid());
        assert!(maker[0].steps().starts_with(guest[1].steps()));
        assert!(guest[0].game.received() > 10 && guest[0].game.received() <= maker[0].game.sent());
        assert_eq!(self.room.state(Member::Maker, true).score.won, 1);
    }

    fn editions(&self) -> [u32; 2] {
        Member::BOTH.map(|member| self.room.state(member, true).play.unwrap().edition)
    }
}

#[test]
fn with_200_ms_each_way_a_game_never_stands_and_the_server_names_the_winner() {
    let mut table = Table::new();
    table.run(4);
    let before = [0, 1].map(|side| table.clock(side));
    table.run(10);
    assert_eq!(
        [0, 1].map(|side| table.clock(side) - before[side]),
        [Duration::from_secs(10); 2]
    );
    table.finish();
    assert_eq!(table.editions(), [0, 0]);
}

#[test]
fn a_direction_that_is_held_before_the_first_game_counts_at_its_start() {
    let mut table = Table::new();
    let left = Input::press(Action::Left);
    assert!(table.client(0).tracks().is_none());
    table.client(0).key(left, Duration::ZERO);
    table.run(4);
    let first = table.client(0).tracks().unwrap()[0].steps()[0];
    assert!(
        first.deed == Deed::Key(left) && first.at <= FRAME,
        "{first:?}"
    );
}

#[test]
fn a_reload_pauses_both_and_goes_on_with_the_same_boards() {
    let mut table = Table::new();
    table.run(15);
    let (left_at, lines) = (
        table.clock(0),
        table.client(0).tracks().unwrap()[0].game.lines(),
    );
    table.close(0);
    table.run(10);
    assert!(table.clock(1) < left_at + Duration::from_secs(1));
    table.open(0);
    table.run(1);
    assert!(left_at - table.clock(0) < 2 * DELAY);
    assert!(lines > 0 && table.client(0).tracks().unwrap()[0].game.lines() + 4 >= lines);
    table.finish();
}

#[test]
fn what_was_played_during_a_silent_break_is_kept() {
    let mut table = Table::new();
    table.run(10);
    table.wire(1).unwrap().borrow_mut().is_dead = true;
    table.run(4);
    let steps = table.client(1).tracks().unwrap()[0].steps().to_vec();
    table.finish();
    assert!(
        table.client(0).tracks().unwrap()[1]
            .steps()
            .starts_with(&steps)
    );
}

#[test]
fn a_server_that_restarts_from_an_old_checkpoint_is_told_the_rest() {
    let mut table = Table::new();
    table.run(6);
    let stored = serde_json::to_string(&table.room).unwrap();
    table.run(14);
    let steps = table.client(1).tracks().unwrap()[0].steps().to_vec();
    assert!(steps.iter().any(|step| matches!(step.deed, Deed::Take(_))));
    table.room = serde_json::from_str(&stored).unwrap();
    (0..2).for_each(|side| table.wire(side).unwrap().borrow_mut().is_closed = true);
    table.finish();
    assert!(
        table.client(0).tracks().unwrap()[1]
            .steps()
            .starts_with(&steps)
    );
    assert_eq!(table.editions(), [0, 0]);
}

#[test]
fn a_player_who_stays_away_loses_and_a_rematch_has_other_pieces() {
    let mut table = Table::new();
    table.run(5);
    let seed = table.client(0).play().unwrap().seed;
    table.close(0);
    table.run(80);
    assert!(table.room.is_in_play());
    table.run(12);
    let ending = table.client(1).play().unwrap().ending.unwrap();
    assert_eq!(
        (ending.lost, ending.cause),
        ([false, true], LossCause::Absent)
    );
    table.open(0);
    table.run(1);
    (0..2).for_each(|side| {
        table
            .client(side)
            .set_ready(Some((&Rules::versus()).into()))
    });
    table.run(2);
    assert_ne!(table.client(0).play().unwrap().seed, seed);
    table.client(1).resign();
    table.run(1);
    let score = table.client(1).state().unwrap().score;
    assert_eq!((score.won, score.lost), (1, 1));
}

#[test]
fn garbage_can_be_neither_ignored_nor_invented_and_time_not_skipped() {
    let mut table = Table::new();
    table.run(3);
    table.close(1);
    // This guest only says that time passes, and what `steps` it is given.
    let mut clock = Duration::ZERO;
    let mut report = |table: &mut Table, steps: Vec<Step>| {
        let play = table.room.state(Member::Guest, true).play.unwrap();
        clock += Duration::from_secs(play.run.map_or(0, |_| 1));
        let until_us = Some(clock.as_micros() as u64);
        let (edition, from) = (play.edition, play.accepted);
        let report = BlocksReport {
            game: 1,
            edition,
            from,
            steps,
            until_us,
            ..BlocksReport::default()
        };
        table.room.follow(Member::Guest, &report);
        table.run(1);
        table.room.state(Member::Guest, true).play.unwrap()
    };
    let accepted = report(&mut table, vec![]).accepted;
    for (at, deed) in [
        (1, Deed::Take(50)),
        (600, Deed::Key(Input::press(Action::HardDrop))),
    ] {
        let step = Step {
            at: Duration::from_secs(at),
            deed,
        };
        assert_eq!(report(&mut table, vec![step]).accepted, accepted);
    }
    (0..18).for_each(|_| drop(report(&mut table, vec![])));
    assert!(table.client(0).tracks().unwrap()[1].game.received() > 0);
}
