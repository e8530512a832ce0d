//! What the window opens on.

use std::{net::SocketAddr, path::PathBuf};

use fourfive_blocks::{DealerSpec, Mode, Position, RuleSet};
use fourfive_gomoku::{Colour, Level, Opening, Rule, Seat, Size, record::Games};
use fourfive_player::{OtherBot, Setup};
use fourfive_protocol::{RoomLink, RoomLinkError, RoomServer};
use fourfive_study::{ParticipantId, ScriptSource, Study, Template};

/// A screen, and its settings.
#[allow(
    clippy::large_enum_variant,
    reason = "one is made for each change of screen"
)]
pub enum Start {
    /// The menu.
    Home,
    /// The choice of theme and palette.
    Appearance,
    /// The title screen of Blocks.
    Blocks(BlocksOptions),
    /// The board of Gomoku.
    Gomoku(GomokuOptions),
    /// A logged game, paused at its start.
    Replay(fourfive_study::log::Timeline),
    /// A study's set-up.
    Study(StudyOptions),
    /// A study that a link leads to.
    Link(crate::StudyLink),
    /// The test of the room's equipment.
    #[cfg(not(target_arch = "wasm32"))]
    LabTest,
    /// Why a study cannot start.
    Failure(String),
}

/// How Blocks is played in this run. What is not given is as the player last chose it.
#[derive(Default)]
pub struct BlocksOptions {
    /// The rule set.
    pub rules: Option<RuleSet>,
    /// What the player aims for.
    pub mode: Option<Mode>,
    /// What chooses the pieces.
    pub dealer: Option<DealerSpec>,
    /// A script that deals in its place.
    pub script: Option<ScriptSource>,
    /// The starting level.
    pub level: Option<u32>,
    /// The seed of every game; without it each gets a random one.
    pub seed: Option<u64>,
    /// A program that plays versus in place of the computer.
    pub other_bot: Option<OtherBot>,
    /// Where to begin, if not at the title.
    pub page: Option<BlocksPage>,
}

/// A page of Blocks.
pub enum BlocksPage {
    /// The choice of an opponent, perhaps with the computer's level set.
    Versus(Option<u8>),
    /// A room.
    Online(Online),
    /// Practice from a position.
    Practice(Position),
}

/// How Gomoku is played. What is not given is as the player last chose it. An unfinished game
/// goes on if it is of this kind, and otherwise moves to the history.
#[derive(Default)]
pub struct GomokuOptions {
    /// What wins.
    pub rule: Option<Rule>,
    /// The board.
    pub size: Option<Size>,
    /// The computer's level.
    pub level: Option<Level>,
    /// The person's colour against the computer; under an opening rule, Black opens.
    pub colour: Option<Colour>,
    /// How the game begins.
    pub opening: Option<Opening>,
    /// A file's path and its games, to be shown first.
    pub record: Option<(String, Games)>,
    /// That file's content, from which the analysis board reads variations and comments.
    pub record_bytes: Vec<u8>,
    /// Whether to begin on the analysis board.
    pub analyse: bool,
    /// A room to go to. The other options are then for a room that is made.
    pub online: Option<Online>,
}

impl GomokuOptions {
    /// `saved`, with what these options ask for. A colour implies the computer.
    pub(crate) fn applied_to(&self, saved: Setup) -> Setup {
        let setup = Setup {
            rule: self.rule.unwrap_or(saved.rule),
            size: self.size.unwrap_or(saved.size),
            opening: self.opening.unwrap_or(saved.opening),
            level: self.level.or(saved.level),
            ..saved
        };
        let seat = match self.colour {
            None => return setup,
            Some(Colour::Black) => Seat::First,
            Some(Colour::White) => Seat::Second,
        };
        Setup {
            seat,
            ..setup.against_the_computer()
        }
    }

    /// Whether no kind of game and no record is asked for.
    pub(crate) const fn asks_for_nothing(&self) -> bool {
        self.rule.is_none()
            && self.size.is_none()
            && self.level.is_none()
            && self.colour.is_none()
            && self.opening.is_none()
            && self.record.is_none()
    }
}

/// The way to a game over the network.
pub enum Online {
    /// Joins a room, or returns to it.
    Join(RoomLink),
    /// Says why the link that the page was opened with leads to no room.
    BadLink(RoomLinkError),
    /// Makes a room on a server in this process.
    Host {
        /// Where that listens.
        listen: SocketAddr,
        /// The address for the link, if it is not this machine's.
        public: Option<RoomServer>,
    },
}

/// A study, and what is known about the session before set-up.
pub struct StudyOptions {
    /// The study to run.
    pub study: Study,
    /// Who takes part; set-up asks if this is not given.
    pub participant: Option<ParticipantId>,
    /// The folder that holds the participants' folders, if not the usual one.
    pub data: Option<PathBuf>,
    /// Whether music is wanted; set-up asks if this is not given.
    pub music: Option<bool>,
    /// Whether the session is only a trial, which takes no slot.
    pub pilot: bool,
    /// On what terms a session may be begun.
    pub newcomers: Newcomers,
}

/// What binds those who begin a session, but not those who resume one.
#[derive(Default)]
pub struct Newcomers {
    /// Whether, without a roster, their slots are drawn instead of taken in turn.
    pub draw_slots: bool,
    /// How the study was edited since its last session. Set-up asks before it lets anyone begin.
    pub changes: Vec<String>,
    /// Why nobody may begin.
    pub refusal: Option<String>,
}

impl Default for StudyOptions {
    fn default() -> Self {
        Self {
            study: Template::PYTRIS.study(),
            participant: None,
            data: None,
            music: None,
            pilot: false,
            newcomers: Newcomers::default(),
        }
    }
}
