//! What is said in a room of Blocks. Each message repeats all that has not been acknowledged, so
//! any may be lost. A pair holds the player's own value first.

use std::time::Duration;

use fourfive_blocks::Rules;
use serde::{Deserialize, Serialize};

use super::Step;
use crate::{Presence, RoomCode, RoomScore};

/// The wait before a game begins or goes on.
pub const COUNTDOWN: Duration = Duration::from_millis(1500);

/// The rules that each player chooses for themselves. The fields are those of [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the rule of that name")]
pub struct Handling {
    pub das_ms: u16,
    pub arr_ms: u16,
    pub soft_drop_ms: u16,
    pub das_cut_ms: u16,
    pub soft_drop_factor: u8,
    pub half_turn: bool,
    pub initial_hold: bool,
    pub initial_rotation: bool,
}

impl From<&Rules> for Handling {
    fn from(rules: &Rules) -> Self {
        let ms = |time: Duration| time.as_millis() as u16;
        Self {
            das_ms: ms(rules.das),
            arr_ms: ms(rules.arr),
            soft_drop_ms: ms(rules.soft_drop),
            das_cut_ms: ms(rules.das_cut),
            soft_drop_factor: rules.soft_drop_factor,
            half_turn: rules.half_turn,
            initial_hold: rules.initial_hold,
            initial_rotation: rules.initial_rotation,
        }
    }
}

impl Handling {
    /// [`Rules::versus`] with this handling or, if that cannot be played, with the usual one.
    pub fn rules(self) -> Rules {
        let mut rules = Rules::versus();
        let times = [self.das_ms, self.arr_ms, self.soft_drop_ms, self.das_cut_ms];
        [rules.das, rules.arr, rules.soft_drop, rules.das_cut] =
            times.map(|ms| Duration::from_millis(ms.into()));
        (rules.soft_drop_factor, rules.half_turn) = (self.soft_drop_factor, self.half_turn);
        (rules.initial_hold, rules.initial_rotation) = (self.initial_hold, self.initial_rotation);
        rules.check().map_or_else(|_| Rules::versus(), |()| rules)
    }
}

/// How things stand on a player's machine. It is sent several times a second while the player
/// has the game in sight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BlocksReport {
    /// The [`BlocksState::game`] that the rest is about.
    pub game: u32,
    /// If the player is ready for the next game, their handling.
    pub ready: Option<Handling>,
    /// Whether they give up this one.
    pub resigns: bool,
    /// The [`PlayState::edition`] of their steps.
    pub edition: u32,
    /// The place of the first of `steps` among all theirs.
    pub from: usize,
    /// Those that the server has not accepted yet, up to [`Self::MOST_STEPS`].
    pub steps: Vec<Step>,
    /// Their game's clock, unless more steps are left.
    pub until_us: Option<u64>,
    /// How many of the opponent's steps they have.
    pub seen: usize,
}

impl BlocksReport {
    /// So many fit in a message.
    pub const MOST_STEPS: usize = 36;
}

/// A room of Blocks as one of its players sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlocksState {
    /// What the other player joins by.
    pub code: RoomCode,
    /// The link to share, if the server was told its public address.
    pub link: Option<String>,
    /// Where the opponent is.
    pub opponent: Presence,
    /// Who is ready for the next game.
    pub ready: [bool; 2],
    /// The running score.
    pub score: RoomScore,
    /// How many games have begun.
    pub game: u32,
    /// The latest of them.
    pub play: Option<PlayState>,
}

/// A game in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayState {
    /// Of the pieces and the holes, for both boards.
    pub seed: u32,
    /// Each player's.
    pub handling: [Handling; 2],
    /// Unless the game waits for a player, the number of this stretch of play. Each new one
    /// begins with the [`COUNTDOWN`].
    pub run: Option<u32>,
    /// How many more seconds each player may keep the game waiting.
    pub patience_s: [u64; 2],
    /// Rises when the server has changed the player's steps, who must then go on from `own`.
    pub edition: u32,
    /// How many of the player's steps the server has.
    pub accepted: usize,
    /// All of them, until the player has reported this edition by this connection.
    pub own: Option<Vec<Step>>,
    /// The place of the first of `theirs` among all the opponent's steps.
    pub from: usize,
    /// Those that the player has not seen.
    pub theirs: Vec<Step>,
    /// How far each game is known.
    pub until_us: [u64; 2],
    /// How it ended, if it has.
    pub ending: Option<BlocksEnding>,
}

/// The server's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlocksEnding {
    /// Who lost. It is a draw if both did.
    pub lost: [bool; 2],
    /// How.
    pub cause: LossCause,
    /// When, on the loser's clock.
    pub at_us: u64,
}

/// How a game in a room is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LossCause {
    /// The player topped out before the other, each by their own clock.
    TopOut,
    /// They gave up.
    Resigned,
    /// They kept the game waiting for too long.
    Absent,
    /// They pressed more keys than a room keeps.
    TooLong,
}
