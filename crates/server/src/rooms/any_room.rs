//! A room of either game, as its task sees it.

use std::time::Duration;

use fourfive_protocol::{
    BlocksRoom, BlocksState, FromRoom, Member, Room, RoomCode, RoomFault, RoomGame, RoomRefusal,
    RoomState, RoomTarget, ToRoom,
};
use serde::{Deserialize, Serialize};

/// It is stored as the room itself, whose fields tell the game.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum AnyRoom {
    Gomoku(Box<Room>),
    Blocks(Box<BlocksRoom>),
}

impl AnyRoom {
    /// The room that `door` asks to be made.
    pub(super) fn make(code: &RoomCode, door: &RoomTarget, key: &str) -> Result<Self, RoomRefusal> {
        match door {
            RoomTarget::Make(setup) => {
                Ok(Self::Gomoku(Room::new(code.clone(), *setup, key)?.into()))
            }
            RoomTarget::MakeBlocks => Ok(Self::Blocks(BlocksRoom::new(code.clone(), key).into())),
            RoomTarget::Join(_) | RoomTarget::JoinBlocks(_) => Err(RoomRefusal::new(
                RoomFault::NoRoom,
                "there is no such room; the link is mistyped, or the room has expired",
            )),
        }
    }

    pub(super) const fn game(&self) -> RoomGame {
        match self {
            Self::Gomoku(_) => RoomGame::Gomoku,
            Self::Blocks(_) => RoomGame::Blocks,
        }
    }

    pub(super) fn join(&mut self, key: &str, door: &RoomTarget) -> Result<Member, RoomRefusal> {
        match self {
            _ if door.game() != self.game() => {
                let reason = format!("this room is for {}; ask for its link again", self.game());
                Err(RoomRefusal::new(RoomFault::NoRoom, reason))
            }
            Self::Gomoku(room) => room.join(key),
            Self::Blocks(room) => room.join(key),
        }
    }

    pub(super) fn has_guest(&self) -> bool {
        match self {
            Self::Gomoku(room) => room.has_guest(),
            Self::Blocks(room) => room.has_guest(),
        }
    }

    /// Both players are connected, and have the game in sight.
    pub(super) fn meet(&mut self) {
        if let Self::Gomoku(room) = self {
            room.meet();
        }
    }

    /// A member's connection has ended, or is being replaced.
    pub(super) fn part(&mut self, member: Member) {
        if let Self::Blocks(room) = self {
            room.part(member);
        }
    }

    /// Whether `member` would gain time by leaving an empty room.
    pub(super) fn is_on_the_clock(&self, member: Member) -> bool {
        matches!(self, Self::Gomoku(room) if room.is_on_the_clock(member))
    }

    /// If time is running, how long it may pass unlooked at. Blocks is looked at with each report.
    pub(super) fn alarm(&self) -> Option<Duration> {
        match self {
            Self::Gomoku(room) => room.time_to_flag(),
            Self::Blocks(room) => room.is_in_play().then_some(Duration::from_mins(1)),
        }
    }

    /// Lets time pass, and says whether the players must be told.
    pub(super) fn spend(&mut self, elapsed: Duration) -> bool {
        match self {
            Self::Gomoku(room) => room.spend(elapsed),
            Self::Blocks(room) => room.spend(elapsed),
        }
    }

    /// Rises when a turn begins.
    pub(super) fn revision(&self) -> u64 {
        match self {
            Self::Gomoku(room) => room.revision(),
            Self::Blocks(_) => 0,
        }
    }

    /// Says whether the room must be stored before the players are told. The steps of Blocks need
    /// not be, since their players send again what a restart has lost.
    pub(super) fn obey(&mut self, member: Member, message: ToRoom) -> Result<bool, RoomRefusal> {
        match (self, message) {
            (Self::Gomoku(room), ToRoom::Command { revision, command }) => {
                room.obey(member, revision, command).map(|()| true)
            }
            (Self::Blocks(room), ToRoom::Blocks(report)) => Ok(room.follow(member, &report)),
            (room, _) => {
                let reason = format!("this room is for {}", room.game());
                Err(RoomRefusal::new(RoomFault::Illegal, reason))
            }
        }
    }

    pub(super) fn state(
        &self,
        member: Member,
        opponent_is_here: bool,
        link: Option<String>,
    ) -> FromRoom {
        match self {
            Self::Gomoku(room) => FromRoom::State(Box::new(RoomState {
                link,
                ..room.state(member, opponent_is_here)
            })),
            Self::Blocks(room) => FromRoom::Blocks(Box::new(BlocksState {
                link,
                ..room.state(member, opponent_is_here)
            })),
        }
    }
}
