//! A logged game of Blocks, worked out once so that any moment of it can be looked up at once.

use std::{collections::BTreeMap, time::Duration};

use fourfive_blocks::{Action, Game, Grid, Piece, Placement};

use super::{BlocksHeader, BlocksPlay, LockRecord, PieceRecord};
use crate::task::{GameRecord, GameResult, TaskPlay, TaskPlayback};

/// Every state of a game of Blocks, by the time on its clock.
pub struct BlocksPlayback {
    /// The checking replay leaps from record to record, so this second game takes each step.
    play: BlocksPlay,
    paused: bool,
    own: BoardTrack,
    opponent: Option<BoardTrack>,
    result: Option<GameResult>,
    keys: BTreeMap<String, Track<bool>>,
    presses: Vec<Press>,
    turns: Vec<Turn>,
}

struct BoardTrack {
    scenes: Track<Scene>,
    /// Apart from the scenes, since it changes far more often.
    falling: Track<Option<Placement>>,
}

impl BoardTrack {
    fn new(scene: Scene, falling: Option<Placement>) -> Self {
        Self {
            scenes: Track::starting_with(scene),
            falling: Track::starting_with(falling),
        }
    }

    fn observe(&mut self, game: &Game, has_changed: bool) {
        self.falling.set(game.now(), game.falling());
        if has_changed {
            self.scenes.set(game.now(), Scene::of(game));
        }
    }
}

/// All that there is to see of a game but the falling piece. The fields are [`Game`]'s.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the game's method of that name")]
pub struct Scene {
    pub grid: Grid,
    pub previews: Vec<Piece>,
    pub held: Option<Piece>,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub time_per_row: Duration,
    pub incoming: u32,
}

/// A key going down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    /// When the game applied it.
    pub at: Duration,
    /// Its W3C code.
    pub key: String,
    /// What it is bound to.
    pub action: Option<Action>,
}

/// One piece's time in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// How it entered play, without the text of the grid.
    pub piece: PieceRecord,
    /// How it came to rest, if it did.
    pub lock: Option<LockRecord>,
    /// How many bound keys went down while it was in play.
    pub presses: u32,
}

impl Turn {
    /// When the piece entered play.
    pub const fn start(&self) -> Duration {
        Duration::from_micros(self.piece.t_us)
    }
}

/// A value, and the times at which it changes.
struct Track<T>(Vec<(Duration, T)>);

impl<T: PartialEq> Track<T> {
    fn starting_with(value: T) -> Self {
        Self(vec![(Duration::ZERO, value)])
    }

    fn set(&mut self, at: Duration, value: T) {
        if *self.at(at) != value {
            self.0.pop_if(|(last, _)| *last == at);
            self.0.push((at, value));
        }
    }

    /// The first entry is at time zero, so there always is one.
    fn at(&self, time: Duration) -> &T {
        &self.0[self.0.partition_point(|(at, _)| *at <= time) - 1].1
    }
}

impl Scene {
    fn of(game: &Game) -> Self {
        Self {
            grid: game.grid().clone(),
            previews: game.previews().collect(),
            held: game.held(),
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            time_per_row: game.time_per_row(),
            incoming: game.incoming(),
        }
    }
}

impl From<BlocksPlay> for BlocksPlayback {
    fn from(play: BlocksPlay) -> Self {
        let (mut scene, mut falling) = (Scene::of(&play.game), play.game.falling());
        if play.header.dealer_settings.script().is_some() {
            // Its pieces are not known before their records.
            (scene.previews, falling) = (Vec::new(), None);
        }
        Self {
            own: BoardTrack::new(scene, falling),
            opponent: (play.opponent())
                .map(|game| BoardTrack::new(Scene::of(game), game.falling())),
            result: None,
            play,
            paused: false,
            keys: BTreeMap::new(),
            presses: Vec::new(),
            turns: Vec::new(),
        }
    }
}

impl TaskPlayback for BlocksPlayback {
    fn follow(&mut self, record: &GameRecord, at: Duration) {
        if let GameRecord::Script { result, .. } = record {
            // The step that uses it comes with the next record.
            return self.play.supply(result);
        }
        self.play.begin();
        self.observe();
        while let Some(next) = self.play.next_change().filter(|next| *next <= at) {
            self.play.advance(next);
            self.observe();
        }
        self.play.advance(at);
        if let GameRecord::Pause { on, .. } = *record {
            self.paused = on;
        }
        // The checking replay has found no fault with it.
        let _ = self.play.apply(record, self.paused);
        self.observe();
        self.note(record, at);
    }
}

impl BlocksPlayback {
    fn observe(&mut self) {
        let has_changed = !self.play.game.take_events().is_empty();
        self.own.observe(&self.play.game, has_changed);
        let has_changed = !self.play.take_opponent_events().is_empty();
        if let Some((track, game)) = self.opponent.as_mut().zip(self.play.opponent()) {
            track.observe(game, has_changed);
        }
    }

    fn note(&mut self, record: &GameRecord, at: Duration) {
        let in_play = self.turns.last_mut().filter(|turn| turn.lock.is_none());
        match (record, in_play) {
            (GameRecord::Key(key), in_play) => {
                let track = self.keys.entry(key.key.clone());
                track
                    .or_insert_with(|| Track::starting_with(false))
                    .set(at, key.down);
                if key.down {
                    let (key, action) = (key.key.clone(), key.action);
                    self.presses.push(Press { at, key, action });
                }
                if let Some(turn) = in_play {
                    turn.presses += u32::from(key.down && key.action.is_some());
                }
            }
            (GameRecord::Piece(piece), _) => {
                let piece = PieceRecord {
                    grid: Vec::new(),
                    notes: piece.notes.clone(),
                    ..*piece
                };
                self.turns.push(Turn {
                    piece,
                    lock: None,
                    presses: 0,
                });
            }
            (GameRecord::Lock(lock), Some(turn)) => turn.lock = Some(lock.clone()),
            (GameRecord::End(end), _) => self.result = end.result,
            _ => {}
        }
    }

    /// The rules, the dealer and the keys.
    pub const fn header(&self) -> &BlocksHeader {
        &self.play.header
    }

    /// The game after all that happened up to and at `time`.
    pub fn scene(&self, time: Duration) -> &Scene {
        self.own.scenes.at(time)
    }

    /// The same of the opponent's game, with its piece in play.
    pub fn opponent(&self, time: Duration) -> Option<(&Scene, Option<Placement>)> {
        let track = self.opponent.as_ref()?;
        Some((track.scenes.at(time), *track.falling.at(time)))
    }

    /// How a game against an opponent went.
    pub const fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// The piece in play at `time`.
    pub fn falling(&self, time: Duration) -> Option<Placement> {
        *self.own.falling.at(time)
    }

    /// Whether the key with this W3C code is down at `time`.
    pub fn is_down(&self, key: &str, time: Duration) -> bool {
        self.keys.get(key).is_some_and(|track| *track.at(time))
    }

    /// The presses up to and at `time`, oldest first.
    pub fn presses(&self, time: Duration) -> &[Press] {
        &self.presses[..self.presses.partition_point(|press| press.at <= time)]
    }

    /// A turn for each `piece` record, in order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The turns that have begun by `time`. The last is the present one.
    pub fn turns_begun(&self, time: Duration) -> &[Turn] {
        &self.turns[..self.turns.partition_point(|turn| turn.start() <= time)]
    }
}
