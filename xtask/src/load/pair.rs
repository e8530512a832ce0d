//! Two players in a room, who hold each state that they are sent against a room of their own.

use std::{
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

use anyhow::Result;
use fourfive_blocks::Rng;
use fourfive_gomoku::{Point, TimeControl};
use fourfive_protocol::{
    FromRoom, Member, Proposal, ROOM_SOCKET_PATH, Room, RoomCode, RoomCommand, RoomSetup,
    RoomState, RoomTarget, SeatSecret, ToRoom,
};
use tungstenite::{Message, WebSocket, client::client_with_config, protocol::WebSocketConfig};

use super::timetable::{ExchangeError, PATIENCE, Timetable, persist};

/// From one move to the next: a fast game.
const INTERVAL: Duration = Duration::from_secs(2);
/// The most moves of a head start. A game has about 50.
const HEAD_START: u32 = 40;

type Socket = WebSocket<TcpStream>;

pub(super) struct Pair {
    address: SocketAddr,
    secrets: [SeatSecret; 2],
    code: RoomCode,
    /// In the order of [`Member::BOTH`]; `None` after an error.
    sockets: Option<[Socket; 2]>,
    /// The room after all that either player has been told.
    twin: Room,
    rng: Rng,
}

impl Pair {
    pub(super) fn open(address: SocketAddr, index: u32) -> Result<Self> {
        let setup = RoomSetup {
            time: Some(TimeControl::new(3600, 5)),
            ..RoomSetup::default()
        };
        let secret =
            |seat: u128| SeatSecret::from_random((2 * u128::from(index) + seat).to_le_bytes());
        let code = persist(|| Ok(enter(address, secret(0), RoomTarget::Make(setup))?.1.code))?;
        let mut pair = Self {
            address,
            secrets: [secret(0), secret(1)],
            twin: Room::new(code.clone(), setup, "maker")?,
            code,
            sockets: None,
            rng: Rng::new(index.into()),
        };
        pair.twin.join("guest")?;
        for _ in 0..=index % HEAD_START {
            pair.step()?;
        }
        Ok(pair)
    }

    pub(super) fn play(&mut self, timetable: Timetable<'_>) -> Result<Vec<Duration>> {
        timetable.run(INTERVAL, |_| self.step().map(|()| true))
    }

    /// Comes back to the room, which must be as it was left.
    pub(super) fn check(&mut self) -> Result<()> {
        self.sockets = None;
        persist(|| self.rejoin(&self.twin).map(drop))
    }

    /// Returns once both players have seen the next command's result. After an error it is sent
    /// again whether or not it had arrived.
    fn step(&mut self) -> Result<()> {
        let (member, command) = self.choose();
        let (before, mut next) = (self.twin.clone(), self.twin.clone());
        let revision = before.revision();
        next.obey(member, revision, command)?;
        persist(|| {
            let (mut sockets, told) = match self.sockets.take() {
                Some(sockets) => (sockets, [false; 2]),
                None => self.rejoin(&next)?,
            };
            let message = ToRoom::Command { revision, command };
            send(&mut sockets[member.index()], &message)?;
            for reader in [member.other(), member] {
                let at = reader.index();
                if !told[at] {
                    // News of the other player's presence may still be on its way.
                    let [before, after] = [&before, &next].map(|room| room.state(reader, true));
                    while !compare(&receive(&mut sockets[at])?, &before, &after)? {}
                }
                self.twin.clone_from(&next);
            }
            self.sockets = Some(sockets);
            Ok(())
        })
    }

    /// Also says which players were told `next` at once.
    fn rejoin(&self, next: &Room) -> Result<([Socket; 2], [bool; 2]), ExchangeError> {
        let join = |member: Member| {
            let secret = self.secrets[member.index()].clone();
            let (socket, state) = enter(self.address, secret, RoomTarget::Join(self.code.clone()))?;
            let [before, after] = [&self.twin, next].map(|room| room.state(member, true));
            Ok((socket, compare(&state, &before, &after)?))
        };
        let (maker, guest) = (join(Member::Maker)?, join(Member::Guest)?);
        Ok(([maker.0, guest.0], [maker.1, guest.1]))
    }

    /// A stone near the centre, so that games end, and then a rematch.
    fn choose(&mut self) -> (Member, RoomCommand) {
        let state = self.twin.state(Member::Maker, true);
        let board = state.contest.game().board();
        let is_open = |point: &Point| {
            let is_central = [point.column(), point.row()].map(|line| (3..12).contains(&line));
            is_central == [true; 2] && board.stone(*point).is_none()
        };
        let open: Vec<_> = board.size().points().filter(is_open).collect();
        let member = match state.contest.to_act() {
            Some(seat) if seat == state.seat => Member::Maker,
            Some(_) => Member::Guest,
            None if state.offer.is_some() => {
                return (Member::Guest, RoomCommand::Accept(Proposal::Rematch));
            }
            None => return (Member::Maker, RoomCommand::Propose(Proposal::Rematch)),
        };
        let point = open.get(self.rng.below(open.len().max(1) as u32) as usize);
        (
            member,
            point.map_or(RoomCommand::Resign, |&point| RoomCommand::Play(point)),
        )
    }
}

/// Whether `told` is `after` rather than `before`, clocks and presence aside.
fn compare(told: &RoomState, before: &RoomState, after: &RoomState) -> Result<bool, ExchangeError> {
    let [told, before, after] = [told, before, after].map(|state| {
        let game = (
            state.game,
            state.contest.game().moves(),
            state.contest.ending(),
        );
        (state.revision, game, state.seat, state.offer, state.score)
    });
    match told == after || told == before {
        true => Ok(told == after),
        false => Err(ExchangeError::fault(format!(
            "a move was lost or doubled: revision {} with {} stones was acknowledged, \
             but the server has revision {} with {} stones",
            before.0,
            before.1.1.len(),
            told.0,
            told.1.1.len()
        ))),
    }
}

fn enter(
    address: SocketAddr,
    secret: SeatSecret,
    door: RoomTarget,
) -> Result<(Socket, RoomState), ExchangeError> {
    let stream = TcpStream::connect(address).and_then(|stream| {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(stream)
    });
    let url = format!("ws://{address}/{ROOM_SOCKET_PATH}");
    let config = WebSocketConfig::default().read_buffer_size(4096);
    let opened = client_with_config(url, stream.map_err(ExchangeError::passing)?, Some(config));
    let (mut socket, _) = opened.map_err(ExchangeError::passing)?;
    send(&mut socket, &ToRoom::hello(secret, door))?;
    let state = receive(&mut socket)?;
    Ok((socket, state))
}

fn send(socket: &mut Socket, message: &ToRoom) -> Result<(), ExchangeError> {
    let text = serde_json::to_string(message).map_err(ExchangeError::fault)?;
    socket
        .send(Message::text(text))
        .map_err(ExchangeError::passing)
}

/// The next state. A resent command is refused, and that is passed over.
fn receive(socket: &mut Socket) -> Result<RoomState, ExchangeError> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        let Message::Text(text) = socket.read().map_err(ExchangeError::passing)? else {
            continue;
        };
        match serde_json::from_str(&text).map_err(ExchangeError::fault)? {
            FromRoom::State(state) => return Ok(*state),
            FromRoom::Refused(why) if why.fault.is_final() => {
                return Err(ExchangeError::fault(why));
            }
            FromRoom::Refused(why) if why.fault.closes() => {
                return Err(ExchangeError::passing(why));
            }
            FromRoom::Refused(_) | FromRoom::Blocks(_) | FromRoom::Beat => {}
        }
    }
    Err(ExchangeError::fault("a command had no effect"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_with_a_move_too_few_or_too_many_is_a_fault() {
        let setup = RoomSetup::default();
        let mut room = Room::new(RoomCode::from_random([0; 12]), setup, "maker").unwrap();
        room.join("guest").unwrap();
        let mut players = Member::BOTH.into_iter().cycle();
        let states = ["h8", "h9", "h10", "h11"].map(|name| {
            let stone = RoomCommand::Play(setup.size.parse_point(name).unwrap());
            room.obey(players.next().unwrap(), room.revision(), stone)
                .unwrap();
            room.state(Member::Maker, true)
        });
        let judge = |told| compare(told, &states[1], &states[2]).ok();
        assert_eq!(
            states.each_ref().map(judge),
            [None, Some(false), Some(true), None]
        );
    }
}
