//! A room of Blocks over real WebSockets on loopback.

use std::{net::TcpStream, path::Path, thread, time::Duration};

use fourfive_blocks::{Action, Input, Rules};
use fourfive_protocol::{
    BlocksReport, BlocksState, Deed, FromRoom, LossCause, ROOM_SOCKET_PATH, RoomTarget, SeatSecret,
    Step, ToRoom,
};
use fourfive_server::{Config, Server};
use rusqlite::Connection;
use tungstenite::{Message, WebSocket};

struct Player(WebSocket<TcpStream>);

impl Player {
    fn enter(server: &Server, who: u8, door: RoomTarget) -> Self {
        let stream = TcpStream::connect(server.address()).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(30)))
            .unwrap();
        let url = format!("ws://{}/{ROOM_SOCKET_PATH}", server.address());
        let mut player = Self(tungstenite::client(url, stream).unwrap().0);
        player.send(&ToRoom::hello(SeatSecret::from_random([who; 16]), door));
        player
    }

    fn send(&mut self, message: &ToRoom) {
        let text = serde_json::to_string(message).unwrap();
        self.0.send(Message::text(text)).unwrap();
    }

    fn report(&mut self, report: BlocksReport) {
        self.send(&ToRoom::Blocks(report.into()));
    }

    fn sees(&mut self, wanted: impl Fn(&BlocksState) -> bool) -> Result<BlocksState, String> {
        loop {
            match self.0.read().unwrap().to_text().map(serde_json::from_str) {
                Ok(Ok(FromRoom::Blocks(state))) if wanted(&state) => return Ok(*state),
                Ok(Ok(FromRoom::Refused(refusal))) => return Err(refusal.reason),
                _ => {}
            }
        }
    }
}

fn drops(count: usize, from: usize) -> BlocksReport {
    let (at, deed) = (
        Duration::from_millis(5),
        Deed::Key(Input::press(Action::HardDrop)),
    );
    BlocksReport {
        game: 1,
        from,
        steps: vec![Step { at, deed }; count],
        until_us: Some(10_000),
        ..BlocksReport::default()
    }
}

/// The way into a room, and its players, whose maker has dropped three pieces.
fn begin(server: &Server) -> (RoomTarget, [Player; 2]) {
    let mut maker = Player::enter(server, 1, RoomTarget::MakeBlocks);
    let code = maker.sees(|_| true).unwrap().code;
    let astray = Player::enter(server, 3, RoomTarget::Join(code.clone())).sees(|_| true);
    assert!(astray.unwrap_err().contains("is for Blocks"));
    let door = RoomTarget::JoinBlocks(code);
    let mut guest = Player::enter(server, 2, door.clone());
    for player in [&mut maker, &mut guest] {
        let ready = Some((&Rules::versus()).into());
        player.report(BlocksReport {
            ready,
            ..BlocksReport::default()
        });
    }
    maker.sees(|state| state.game == 1).unwrap();
    maker.report(drops(3, 0));
    guest
        .sees(|state| {
            state
                .play
                .as_ref()
                .is_some_and(|play| play.theirs.len() == 3)
        })
        .unwrap();
    (door, [maker, guest])
}

fn database(folder: &Path) -> Connection {
    Connection::open(folder.join("server.sqlite")).unwrap()
}

#[test]
fn a_running_game_is_stored_at_each_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config::new(folder.path());
    config.rooms.checkpoint = Duration::from_millis(50);
    let server = Server::start(config).unwrap();
    let _players = begin(&server);
    let is_stored = |_| {
        thread::sleep(Duration::from_millis(50));
        let json = database(folder.path())
            .query_row("SELECT json FROM rooms", [], |row| row.get::<_, String>(0));
        json.unwrap().contains("[5000,13]")
    };
    assert!((0..200).any(is_stored));
}

#[test]
fn a_game_outlives_its_server_which_replays_it_to_find_the_loser() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(Config::new(folder.path())).unwrap();
    let (door, _players) = begin(&server);
    drop(server);
    let server = Server::start(Config::new(folder.path())).unwrap();
    let [mut maker, mut guest] = [1, 2].map(|who| Player::enter(&server, who, door.clone()));
    assert_eq!(
        maker.sees(|_| true).unwrap().play.unwrap().own,
        Some(drops(3, 0).steps)
    );
    maker.report(drops(20, 3));
    guest.report(drops(0, 0));
    let state = guest.sees(|state| state.score.won == 1).unwrap();
    let ending = state.play.unwrap().ending.unwrap();
    // No step counts as earlier than the time that its player has reported already.
    assert_eq!(
        (ending.lost, ending.cause, ending.at_us),
        ([false, true], LossCause::TopOut, 10_000)
    );
}

/// The sample is never edited: every later version reads it.
#[test]
fn a_stored_room_opens_with_its_seats_and_steps() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(Config::new(folder.path())).unwrap();
    let (code, json) = ("6z11akbb8524", include_str!("blocks-room.json"));
    let sql = "INSERT INTO rooms (code, expires, json) VALUES (?1, 32503680000000, ?2)";
    database(folder.path()).execute(sql, (code, json)).unwrap();
    let door = RoomTarget::JoinBlocks(code.parse().unwrap());
    let [maker, guest] = [1, 2].map(|who| {
        let state = Player::enter(&server, who, door.clone()).sees(|_| true);
        state.unwrap().play.unwrap()
    });
    assert_eq!((maker.seed, maker.until_us), (3_265_065_175, [10_000, 0]));
    assert_eq!(maker.handling[0].das_ms, 167);
    assert_eq!(
        [maker.own.unwrap(), guest.theirs],
        [3, 3].map(|count| drops(count, 0).steps)
    );
}
