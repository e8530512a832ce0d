//! Rooms over real WebSockets on loopback.

use std::{
    net::TcpStream,
    thread::sleep,
    time::{Duration, Instant},
};

use fourfive_gomoku::{Colour, Ending, Opening, Seat, TimeControl};
use fourfive_protocol::{
    FromRoom, Presence,
    Proposal::{Rematch, Undo},
    ROOM_SOCKET_PATH, ROOM_VERSION, RoomCode,
    RoomCommand::{self, Accept, Play, Propose, Resign, Take},
    RoomFault, RoomRefusal, RoomSetup, RoomState, RoomTarget, SeatSecret, ToRoom,
};
use fourfive_server::{Config, RoomLimits, Server};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

/// The fields are dropped in this order.
struct Club {
    server: Server,
    config: Config,
    folder: TempDir,
}

impl Club {
    fn with(change: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path());
        change(&mut config);
        Self {
            server: Server::start(config.clone()).unwrap(),
            config,
            folder,
        }
    }

    fn new() -> Self {
        Self::with(|_| {})
    }

    fn restart_after(self, pause: Duration) -> Self {
        drop(self.server);
        sleep(pause);
        Self {
            server: Server::start(self.config.clone()).unwrap(),
            config: self.config,
            folder: self.folder,
        }
    }

    fn connect(&self) -> Player {
        let address = self.server.address();
        let stream = TcpStream::connect(address).unwrap();
        let patience = Some(Duration::from_secs(60));
        stream.set_read_timeout(patience).unwrap();
        let url = format!("ws://{address}/{ROOM_SOCKET_PATH}");
        Player(tungstenite::client(url, stream).unwrap().0)
    }

    fn enter(&self, who: u8, door: RoomTarget) -> Player {
        let mut player = self.connect();
        player.send(&ToRoom::hello(SeatSecret::from_random([who; 16]), door));
        player
    }

    fn join(&self, who: u8, code: &RoomCode) -> Player {
        self.enter(who, RoomTarget::Join(code.clone()))
    }

    /// Seats 1 as the maker and 2 as the guest.
    fn pair(&self, setup: RoomSetup) -> (Player, Player, RoomCode) {
        let mut maker = self.enter(1, RoomTarget::Make(setup));
        let code = maker.sees(|state| state.opponent == Presence::Awaited).code;
        let mut guest = self.join(2, &code);
        maker.sees(|state| state.opponent == Presence::Here);
        guest.sees(|state| state.opponent == Presence::Here);
        (maker, guest, code)
    }
}

struct Player(WebSocket<TcpStream>);

impl Player {
    fn send(&mut self, message: &ToRoom) {
        self.say(&serde_json::to_string(message).unwrap());
    }

    fn say(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    fn command(&mut self, revision: u64, command: RoomCommand) {
        self.send(&ToRoom::Command { revision, command });
    }

    fn hear<T>(&mut self, wanted: impl Fn(FromRoom) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            assert!(start.elapsed().as_secs() < 60, "it never came");
            if let Message::Text(text) = self.0.read().unwrap()
                && let Some(found) = wanted(serde_json::from_str(&text).unwrap())
            {
                return found;
            }
        }
    }

    fn sees(&mut self, wanted: impl Fn(&RoomState) -> bool) -> RoomState {
        self.hear(|message| match message {
            FromRoom::State(state) => Some(*state).filter(&wanted),
            FromRoom::Refused(refusal) => panic!("refused: {refusal}"),
            FromRoom::Beat | FromRoom::Blocks(_) => None,
        })
    }

    fn state(&mut self) -> RoomState {
        self.sees(|_| true)
    }

    fn at(&mut self, revision: u64) -> RoomState {
        self.sees(|state| state.revision == revision)
    }

    fn is_refused(&mut self, fault: RoomFault, words: &str) {
        let refusal: RoomRefusal = self.hear(|message| match message {
            FromRoom::Refused(refusal) => Some(refusal),
            _ => None,
        });
        assert_eq!(refusal.fault, fault, "{refusal}");
        assert!(refusal.reason.contains(words), "{refusal}");
        if fault.closes() {
            assert!(!matches!(self.0.read(), Ok(Message::Text(_))));
        }
    }
}

fn stone(name: &str) -> RoomCommand {
    Play(RoomSetup::default().size.parse_point(name).unwrap())
}

fn moves(state: &RoomState) -> String {
    let names = state.contest.game().moves().iter().map(ToString::to_string);
    names.collect::<Vec<_>>().join(" ")
}

fn timed(main_seconds: u32) -> RoomSetup {
    RoomSetup {
        time: Some(TimeControl::new(main_seconds, 0)),
        ..RoomSetup::default()
    }
}

#[test]
fn two_players_play_undo_resign_and_play_again() {
    let club = Club::new();
    let (mut maker, mut guest, _) = club.pair(RoomSetup::default());
    guest.command(0, stone("h8"));
    guest.is_refused(RoomFault::Illegal, "other player's turn");
    maker.command(0, stone("h8"));
    assert_eq!(moves(&guest.at(1)), "h8");
    guest.command(1, stone("h8"));
    guest.is_refused(RoomFault::Illegal, "h8 already holds a stone");
    maker.command(1, Propose(Undo));
    guest.sees(|state| state.offer.is_some());
    guest.command(1, Accept(Undo));
    assert_eq!(moves(&maker.at(2)), "");
    maker.command(0, stone("h8"));
    maker.is_refused(RoomFault::Stale, "the game changed");
    maker.command(2, Resign);
    assert_eq!(guest.at(3).score.won, 1);
    guest.command(3, Propose(Rematch));
    maker.sees(|state| state.offer.is_some());
    maker.command(3, Accept(Rematch));
    let state = maker.at(4);
    assert_eq!((state.game, state.score.lost), (2, 1));
    assert_eq!(state.contest.colour_of(state.seat), Some(Colour::White));
}

#[test]
fn the_maker_chooses_swap2_and_who_opens() {
    let club = Club::new();
    let (mut maker, mut guest, _) = club.pair(RoomSetup {
        opening: Opening::Swap2,
        colour: Colour::White,
        ..RoomSetup::default()
    });
    for (revision, name) in (0..).zip(["h8", "h9", "j10"]) {
        guest.command(revision, stone(name));
    }
    maker.at(3);
    maker.command(3, Take(Colour::Black));
    let state = guest.at(4);
    assert_eq!(state.contest.colour_of(state.seat), Some(Colour::White));
}

/// Gives the commands as the manual writes them, each from the player whose turn it is.
fn give(seats: &mut [Player; 2], mut state: RoomState, commands: &[&str]) -> RoomState {
    for command in commands {
        let (revision, seat) = (state.revision, state.contest.to_act().unwrap());
        seats[seat.index()].say(&format!(
            r#"{{"type": "command", "revision": {revision}, "command": {command}}}"#
        ));
        state = seats[seat.index()].at(revision + 1);
    }
    state
}

/// After four stones without a swap, with the maker in the first seat.
fn four_stones(club: &Club, opening: Opening) -> ([Player; 2], RoomState) {
    let (mut maker, guest, _) = club.pair(RoomSetup {
        opening,
        ..RoomSetup::default()
    });
    maker.command(0, stone("h8"));
    let state = maker.at(1);
    let mut seats = [maker, guest];
    let stones = [
        r#"{"play": "h9"}"#,
        r#"{"play": "h10"}"#,
        r#"{"play": "h11"}"#,
    ];
    let state = give(&mut seats, state, &stones);
    (seats, state)
}

#[test]
fn a_room_plays_taraguchi_with_ten_fifths() {
    let club = Club::new();
    let (mut seats, state) = four_stones(&club, Opening::Taraguchi10);
    seats[0].command(state.revision, stone("a1"));
    seats[0].is_refused(RoomFault::Illegal, "central 9x9");
    let mut state = give(&mut seats, state, &[r#"{"declare": 10}"#]);
    for row in 1..=10 {
        state = give(&mut seats, state, &[&format!(r#"{{"offer": "g{row}"}}"#)]);
    }
    seats[1].command(state.revision, RoomCommand::Swap);
    seats[1].is_refused(RoomFault::Illegal, "cannot be swapped");
    let state = give(
        &mut seats,
        state,
        &[r#"{"play": "g3"}"#, r#"{"play": "a1"}"#],
    );
    assert_eq!(moves(&state), "h8 h9 h10 h11 g3 a1");
    assert_eq!(state.contest.to_act(), Some(Seat::First));
}

#[test]
fn a_room_plays_soosyrv_across_a_restart() {
    let club = Club::new();
    let (mut seats, state) = four_stones(&club, Opening::Soosyrv8);
    let state = give(
        &mut seats,
        state,
        &[r#"{"declare": 2}"#, r#""swap""#, r#"{"offer": "g8"}"#],
    );
    drop(seats);
    let club = club.restart_after(Duration::ZERO);
    let mut seats = [1, 2].map(|who| club.join(who, &state.code));
    let state = seats[1].at(state.revision);
    assert_eq!(state.setup.opening, Opening::Soosyrv8);
    seats[1].command(
        state.revision,
        RoomCommand::Offer(stone("i8").point().unwrap()),
    );
    seats[1].is_refused(RoomFault::Illegal, "i8 is symmetric to g8");
    let state = give(
        &mut seats,
        state,
        &[
            r#"{"offer": "i9"}"#,
            r#"{"play": "g8"}"#,
            r#"{"play": "a1"}"#,
        ],
    );
    assert_eq!(moves(&state), "h8 h9 h10 h11 g8 a1");
    assert_eq!(state.contest.colour_of(Seat::Second), Some(Colour::Black));
}

#[test]
fn strangers_and_wrong_codes_are_refused() {
    let club = Club::new();
    let (maker, guest, code) = club.pair(RoomSetup::default());
    club.join(3, &code).is_refused(RoomFault::Full, "two");
    drop((maker, guest));
    club.join(3, &code).is_refused(RoomFault::Full, "two");
    let mut lost = club.join(3, &RoomCode::from_random([0; 12]));
    lost.is_refused(RoomFault::NoRoom, "no such room");
}

#[test]
fn a_lost_answer_locks_nobody_out() {
    let club = Club::new();
    let make = || club.enter(1, RoomTarget::Make(RoomSetup::default()));
    let code = make().state().code;
    let mut maker = make();
    assert_eq!(maker.state().code, code);
    let deaf = club.join(2, &code);
    maker.sees(|state| state.opponent == Presence::Here);
    drop(deaf);
    maker.sees(|state| state.opponent == Presence::Away);
    assert_eq!(club.join(2, &code).state().seat, Seat::Second);
}

#[test]
fn a_newer_connection_replaces_the_older() {
    let club = Club::new();
    let (mut older, mut guest, code) = club.pair(RoomSetup::default());
    let mut newer = club.join(1, &code);
    older.is_refused(RoomFault::Replaced, "another window");
    drop(older);
    newer.command(0, stone("h8"));
    assert_eq!(guest.at(1).opponent, Presence::Here);
}

#[test]
fn a_flag_falls_though_nobody_sends_anything() {
    let club = Club::new();
    let (_maker, mut guest, _) = club.pair(timed(2));
    let ending = guest.at(1).contest.ending();
    assert_eq!(ending, Some(Ending::OutOfTime(Seat::First)));
}

fn first_clock(state: &RoomState) -> Duration {
    state.contest.time_left(Seat::First).unwrap()
}

#[test]
fn the_clocks_wait_for_a_maker_who_is_away_or_has_the_page_hidden() {
    let (whole, pause) = (Duration::from_secs(600), Duration::from_millis(100));
    let club = Club::new();
    let mut hidden = club.connect();
    hidden.send(&ToRoom::Hello {
        version: ROOM_VERSION,
        secret: SeatSecret::from_random([1; 16]),
        door: RoomTarget::Make(timed(600)),
        hidden: true,
    });
    let code = hidden.state().code;
    assert!(club.join(2, &code).state().clocks_wait);
    drop(hidden);
    let mut guest = club.join(2, &code);
    assert!(
        guest
            .sees(|state| state.opponent == Presence::Away)
            .clocks_wait
    );
    sleep(pause);
    let mut maker = club.join(1, &code);
    let state = maker.state();
    assert_eq!((first_clock(&state), state.clocks_wait), (whole, false));
    sleep(pause);
    maker.command(0, stone("h8"));
    assert!(first_clock(&guest.at(1)) <= whole - pause);
}

#[test]
fn a_reload_in_an_empty_room_refunds_no_time() {
    let pause = Duration::from_millis(300);
    let club = Club::new();
    let (mut maker, guest, code) = club.pair(timed(600));
    drop(guest);
    let before = first_clock(&maker.sees(|state| state.opponent == Presence::Away));
    drop(maker);
    sleep(pause);
    let after = first_clock(&club.join(1, &code).state());
    assert!(after + pause <= before + Duration::from_millis(1));
}

#[test]
fn a_restart_keeps_the_game_and_charges_nobody_for_the_pause() {
    let (whole, pause) = (Duration::from_secs(600), Duration::from_millis(300));
    let club = Club::new();
    let (mut maker, mut guest, code) = club.pair(timed(600));
    let before_the_move = Instant::now();
    maker.command(0, stone("h8"));
    guest.at(1);
    sleep(pause);
    let club = club.restart_after(pause);
    maker.is_refused(RoomFault::Busy, "stopping");
    let state = club.join(2, &code).state();
    let charged = whole - state.contest.time_left(Seat::Second).unwrap();
    assert_eq!((moves(&state).as_str(), state.seat), ("h8", Seat::Second));
    assert!(charged >= pause && charged + pause <= before_the_move.elapsed());
}

#[test]
fn a_move_that_was_announced_is_on_the_disk() {
    let club = Club::new();
    let (mut maker, mut guest, code) = club.pair(RoomSetup::default());
    maker.command(0, stone("h8"));
    guest.at(1);
    // What a kill would leave.
    let heir = Club::with(|config| {
        for name in ["server.sqlite", "server.sqlite-wal"] {
            std::fs::copy(club.folder.path().join(name), config.data.join(name)).unwrap();
        }
    });
    assert_eq!(moves(&heir.join(2, &code).state()), "h8");
}

#[test]
fn an_idle_room_expires_and_makes_way() {
    let club = Club::with(|config| {
        config.rooms = RoomLimits {
            rooms: 1,
            idle: Duration::ZERO,
            ..RoomLimits::default()
        }
    });
    let make = |club: &Club, who| club.enter(who, RoomTarget::Make(RoomSetup::default()));
    let code = make(&club, 1).state().code;
    make(&club, 3).is_refused(RoomFault::Busy, "limit of 1 rooms");
    club.join(2, &code).state();
    let club = club.restart_after(Duration::ZERO);
    club.join(2, &code).is_refused(RoomFault::NoRoom, "expired");
    assert_ne!(make(&club, 3).state().code, code);
}

#[test]
fn heartbeats_keep_a_quiet_player_and_find_a_dead_one() {
    let club = Club::with(|config| config.rooms.heartbeat = Duration::from_millis(700));
    let (mut maker, _never_reads, _) = club.pair(RoomSetup::default());
    maker.sees(|state| state.opponent == Presence::Away);
    maker.hear(|message| (message == FromRoom::Beat).then_some(()));
}

#[test]
fn the_link_has_the_public_address() {
    let public = "https://example.org/games".parse().ok();
    let club = Club::with(|config| config.public_url = public);
    let state = club
        .enter(1, RoomTarget::Make(RoomSetup::default()))
        .state();
    let link = format!("https://example.org/games/?room={}", state.code);
    assert_eq!(state.link, Some(link));
}

#[test]
fn bad_messages_are_refused_in_plain_words() {
    let club = Club::new();
    let hello = ToRoom::hello(
        SeatSecret::from_random([1; 16]),
        RoomTarget::Make(timed(60)),
    );
    let hello = serde_json::to_string(&hello).unwrap();
    let command = r#"{"type":"command","revision":0,"command":"resign"}"#;
    for (text, words) in [
        ("hello?".into(), "unreadable"),
        (command.into(), "must be a hello"),
        (hello.replace(":15", ":99"), "9 to 22 lines"),
        (hello.replace(":60", ":0"), "1 second to 24 hours"),
        (hello.replace("0101", ""), "32 hexadecimal digits"),
        (" ".repeat(1025), "at most 1024 bytes"),
    ] {
        let mut player = club.connect();
        player.say(&text);
        player.is_refused(RoomFault::Malformed, words);
    }
    let mut newer = club.connect();
    newer.say(r#"{"type":"greeting","version":99}"#);
    newer.is_refused(RoomFault::Version, "server's fourfive is older");
}

#[test]
fn a_flood_is_cut_off_and_the_game_goes_on() {
    let club = Club::new();
    let (mut maker, mut guest, _) = club.pair(RoomSetup::default());
    for _ in 0..1000 {
        guest.0.write(Message::Pong(Default::default())).unwrap();
    }
    guest.0.flush().unwrap();
    guest.is_refused(RoomFault::Busy, "20 messages a second");
    maker.command(0, stone("h8"));
    assert_eq!(maker.at(1).opponent, Presence::Away);
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let club = Club::with(|config| config.rooms.connections = 2);
    let (_maker, _guest, _) = club.pair(RoomSetup::default());
    let mut third = club.connect();
    third.is_refused(RoomFault::Busy, "limit of 2 players");
}

#[test]
fn a_room_in_a_database_of_version_2_goes_on() {
    let club = Club::with(|config| {
        let sample = include_str!("studies/version-2.sql");
        let database = rusqlite::Connection::open(config.data.join("server.sqlite")).unwrap();
        database.execute_batch(sample).unwrap();
    });
    let state = club.join(2, &"6z11akbb8524".parse().unwrap()).state();
    assert_eq!((state.seat, state.revision), (Seat::Second, 2));
    assert_eq!(state.setup.time, Some(TimeControl::new(300, 5)));
    assert_eq!(state.offer.map(|offer| offer.proposal), Some(Undo));
    let moves = state.contest.game().moves().iter().map(ToString::to_string);
    assert_eq!(Vec::from_iter(moves), ["h8", "i9"]);
    // The secret that made the room still leads to it, and to the maker's seat.
    let maker = club.enter(1, RoomTarget::Make(state.setup)).state();
    assert_eq!((maker.code, maker.seat), (state.code, Seat::First));
}
