//! What a player and the server say over a room's WebSocket, as JSON text.
//!
//! The player opens with [`ToRoom::Hello`]. The server sends the whole [`RoomState`] in answer and
//! after each change, so a client keeps only the latest.

use std::time::Duration;

use fourfive_gomoku::{Act, Colour, Contest, Opening, Point, Rule, Seat, Size, TimeControl};
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use crate::{BlocksReport, BlocksState, RoomCode, RoomGame, SeatSecret};

/// Rises when the messages change in a way that an older program would misread.
pub const ROOM_VERSION: u32 = 1;

/// How often the server sends [`FromRoom::Beat`] and a WebSocket ping.
pub const ROOM_HEARTBEAT: Duration = Duration::from_secs(15);

/// Either side takes a connection for dead when it has heard nothing for this long.
pub const ROOM_SILENCE: Duration = Duration::from_secs(45);

/// The games that a room is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct RoomSetup {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// How each game begins.
    #[serde(alias = "swap2")]
    pub opening: Opening,
    /// The clocks, if any.
    pub time: Option<TimeControl>,
    /// The maker's colour in the first game. Under an opening rule, Black means that the maker opens.
    pub colour: Colour,
}

/// A free opening and Swap2 go by the flag `swap2`. Any other has `opening` in its place, so that
/// a server which lacks it refuses the room, and does not make another kind.
impl Serialize for RoomSetup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("RoomSetup", 5)?;
        fields.serialize_field("rule", &self.rule)?;
        fields.serialize_field("size", &self.size)?;
        match self.opening {
            Opening::Free => fields.serialize_field("swap2", &false)?,
            Opening::Swap2 => fields.serialize_field("swap2", &true)?,
            other => fields.serialize_field("opening", &other)?,
        }
        fields.serialize_field("time", &self.time)?;
        fields.serialize_field("colour", &self.colour)?;
        fields.end()
    }
}

impl Default for RoomSetup {
    fn default() -> Self {
        Self {
            rule: Rule::Freestyle,
            size: Size::default(),
            opening: Opening::Free,
            time: None,
            colour: Colour::Black,
        }
    }
}

/// The room that a player wants.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomTarget {
    /// A new room. Asking again with the same secret gives the same room.
    Make(RoomSetup),
    /// The seat that the secret holds in this room, or else the free one.
    Join(RoomCode),
    /// As `Make`, for Blocks.
    MakeBlocks,
    /// As `Join`, for Blocks.
    JoinBlocks(RoomCode),
}

impl RoomTarget {
    /// The way into the room of `game` with this code.
    pub const fn join(game: RoomGame, code: RoomCode) -> Self {
        match game {
            RoomGame::Gomoku => Self::Join(code),
            RoomGame::Blocks => Self::JoinBlocks(code),
        }
    }

    /// What the player means to play.
    pub const fn game(&self) -> RoomGame {
        match self {
            Self::Make(_) | Self::Join(_) => RoomGame::Gomoku,
            Self::MakeBlocks | Self::JoinBlocks(_) => RoomGame::Blocks,
        }
    }

    /// The room's code, unless it is to be made.
    pub const fn code(&self) -> Option<&RoomCode> {
        match self {
            Self::Join(code) | Self::JoinBlocks(code) => Some(code),
            Self::Make(_) | Self::MakeBlocks => None,
        }
    }
}

/// What takes both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    /// Take back the proposer's last step, and whatever followed it. A resignation or a loss on
    /// time is final.
    Undo,
    /// Start a new game with the seats swapped. An unfinished game is not scored.
    Rematch,
}

/// What a seated player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomCommand {
    /// Puts down the next stone, or keeps an offered fifth move.
    Play(Point),
    /// Takes a colour in Swap2.
    Take(Colour),
    /// Trades colours in Taraguchi-10 or Soosyrv-8.
    Swap,
    /// Says how many fifth moves are to be offered.
    Declare(u8),
    /// Offers a fifth move.
    Offer(Point),
    /// Gives up the game.
    Resign,
    /// Asks the opponent. Proposing the rematch that they have proposed accepts it.
    Propose(Proposal),
    /// Agrees to what the opponent has proposed.
    Accept(Proposal),
    /// Turns down the opponent's proposal, or withdraws one's own.
    Decline,
}

impl RoomCommand {
    /// The step that it makes in the game, if it can only be given on the player's own turn.
    pub const fn turn_act(self) -> Option<Act> {
        Some(match self {
            Self::Play(point) => Act::Play(point),
            Self::Take(colour) => Act::Take(colour),
            Self::Swap => Act::Swap,
            Self::Declare(number) => Act::Declare(number),
            Self::Offer(point) => Act::Offer(point),
            Self::Resign | Self::Propose(_) | Self::Accept(_) | Self::Decline => return None,
        })
    }

    /// The point that it plays or offers.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) | Self::Offer(point) => Some(point),
            _ => None,
        }
    }
}

/// A player's message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToRoom {
    /// The first message of each connection.
    Hello {
        /// [`ROOM_VERSION`].
        version: u32,
        /// Made for this room and stored before it is sent, so that a lost answer costs nothing.
        secret: SeatSecret,
        /// Which room.
        door: RoomTarget,
        /// Whether the game is out of the player's sight, as in a tab in the background. Such a
        /// connection starts no clocks.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        hidden: bool,
    },
    /// Every later message in a room of Blocks.
    Blocks(Box<BlocksReport>),
    /// Every later message in a room of Gomoku.
    Command {
        /// The [`RoomState::revision`] that the player was looking at.
        revision: u64,
        /// What they do.
        command: RoomCommand,
    },
}

impl ToRoom {
    /// A greeting in this program's version.
    pub const fn hello(secret: SeatSecret, door: RoomTarget) -> Self {
        Self::Hello {
            version: ROOM_VERSION,
            secret,
            door,
            hidden: false,
        }
    }
}

/// The server's message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromRoom {
    /// The room as it is now. It is on disk before it is sent.
    State(Box<RoomState>),
    /// A room of Blocks as it is now.
    Blocks(Box<BlocksState>),
    /// A message changed nothing.
    Refused(RoomRefusal),
    /// A sign of life for clients that cannot see WebSocket pings. It needs no answer.
    Beat,
}

/// Where the opponent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Nobody has taken the other seat, so the game has not begun.
    Awaited,
    /// Connected.
    Here,
    /// Seated, but not connected.
    Away,
}

impl Presence {
    pub(crate) const fn of(is_seated: bool, is_connected: bool) -> Self {
        match (is_seated, is_connected) {
            (false, _) => Self::Awaited,
            (true, true) => Self::Here,
            (true, false) => Self::Away,
        }
    }
}

/// The finished games of a room, the one on the board included, from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomScore {
    /// Games won.
    pub won: u32,
    /// Games lost.
    pub lost: u32,
    /// Games drawn.
    pub drawn: u32,
}

/// A proposal that waits for an answer. It lapses when the game changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Who made it.
    pub by: Seat,
    /// What they ask.
    pub proposal: Proposal,
}

/// A room as one of its players sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    /// What the other player joins by.
    pub code: RoomCode,
    /// The link to share, if the server was told its public address.
    pub link: Option<String>,
    /// What the room was made for.
    pub setup: RoomSetup,
    /// Rises with each change of the game: a step, an undo or a rematch.
    pub revision: u64,
    /// Counts the room's games from 1.
    pub game: u32,
    /// This player's seat in `contest`.
    pub seat: Seat,
    /// The game, with its clocks as they stood when this was sent. Only the server says that one
    /// has run out.
    pub contest: Contest,
    /// Whether the game has clocks that stand until both players have been there.
    #[serde(default)]
    pub clocks_wait: bool,
    /// Where the opponent is.
    pub opponent: Presence,
    /// What waits for an answer.
    pub offer: Option<Offer>,
    /// The running score.
    pub score: RoomScore,
}

impl RoomState {
    /// The message that does `command` in this state, and in no later one.
    pub const fn command(&self, command: RoomCommand) -> ToRoom {
        ToRoom::Command {
            revision: self.revision,
            command,
        }
    }
}

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomFault {
    /// The rules or the turn forbid the command. The connection stays open.
    Illegal,
    /// The game changed after the command was made. The connection stays open.
    Stale,
    /// The server is full or stopping, or messages came too fast. Connect again later.
    Busy,
    /// No room has the code, or it has expired.
    NoRoom,
    /// Both seats are held by others.
    Full,
    /// The same secret has connected again, elsewhere.
    Replaced,
    /// The two programs speak different versions.
    Version,
    /// The message is too large, cannot be read or asks for what no room offers.
    #[serde(other)]
    Malformed,
}

impl RoomFault {
    /// Whether the server closes the connection after it.
    pub const fn closes(self) -> bool {
        !matches!(self, Self::Illegal | Self::Stale)
    }

    /// Whether a client should give up rather than connect again by itself.
    pub const fn is_final(self) -> bool {
        self.closes() && !matches!(self, Self::Busy)
    }
}

/// Why a message changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub struct RoomRefusal {
    /// For the program.
    pub fault: RoomFault,
    /// For the player.
    pub reason: String,
}

impl RoomRefusal {
    /// A refusal with its words.
    pub fn new(fault: RoomFault, reason: impl ToString) -> Self {
        Self {
            fault,
            reason: reason.to_string(),
        }
    }
}
