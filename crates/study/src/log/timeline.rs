//! A logged game, worked out once so that any moment of it can be looked up at once.

use std::{collections::BTreeMap, io::BufRead, time::Duration};

use fourfive_blocks::{Action, EndReason, Game, Grid, Piece, Placement};

use super::{Fault, GameRecord, Header, LockRecord, PieceRecord, Recorder, read_game};

/// Every state of a game, by the time on its clock.
pub struct Timeline {
    header: Header,
    duration: Duration,
    ending: Ending,
    scenes: Track<Scene>,
    /// Apart from the scenes, since it changes far more often.
    falling: Track<Option<Placement>>,
    keys: BTreeMap<String, Track<bool>>,
    presses: Vec<Press>,
    turns: Vec<Turn>,
}

/// Why a timeline goes no further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The game ended.
    Ended(EndReason),
    /// The log stops before the game's end.
    Interrupted,
    /// What follows in the log is damaged.
    Fault(Fault),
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
        }
    }
}

impl Timeline {
    /// Reads a game's log as far as it is sound. It fails only if not even the header is.
    pub fn read(input: impl BufRead) -> Result<Self, Fault> {
        // The checking replay leaps from record to record, so a second game takes each step.
        let mut built: Option<(Self, Recorder)> = None;
        let checked = read_game(input, |record, _| match (&mut built, record) {
            (Some((timeline, recorder)), record) => timeline.follow(record, recorder),
            (None, GameRecord::Header(header)) => {
                let recorder = Recorder::new(header).ok();
                built = recorder.map(|recorder| (Self::new(header, &recorder.game), recorder));
            }
            (None, _) => {}
        });
        match (built, checked) {
            (Some((timeline, _)), Ok(_)) => Ok(timeline),
            (Some((timeline, _)), Err(fault)) => Ok(Self {
                ending: Ending::Fault(fault),
                ..timeline
            }),
            (None, Err(fault)) => Err(fault),
            (None, Ok(_)) => Err(Fault {
                line: 1,
                cause: "there is no whole record".into(),
            }),
        }
    }

    fn new(header: &Header, game: &Game) -> Self {
        Self {
            header: header.clone(),
            duration: Duration::ZERO,
            ending: Ending::Interrupted,
            scenes: Track::starting_with(Scene::of(game)),
            falling: Track::starting_with(game.falling()),
            keys: BTreeMap::new(),
            presses: Vec::new(),
            turns: Vec::new(),
        }
    }

    fn follow(&mut self, record: &GameRecord, recorder: &mut Recorder) {
        // Nothing checks the time of the frame statistics, so it must not run the game on.
        let checked = |_: &u64| !matches!(record, GameRecord::Frames(_));
        let Some(at) = record.t_us().filter(checked).map(Duration::from_micros) else {
            return;
        };
        while let Some(next) = recorder.game.next_change().filter(|next| *next <= at) {
            recorder.game.advance(next);
            self.observe(&mut recorder.game);
        }
        recorder.game.advance(at);
        recorder.apply(record);
        self.observe(&mut recorder.game);
        self.duration = at;
        self.note(record, at);
    }

    fn observe(&mut self, game: &mut Game) {
        self.falling.set(game.now(), game.falling());
        if !game.take_events().is_empty() {
            self.scenes.set(game.now(), Scene::of(game));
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
                    ..*piece
                };
                self.turns.push(Turn {
                    piece,
                    lock: None,
                    presses: 0,
                });
            }
            (GameRecord::Lock(lock), Some(turn)) => turn.lock = Some(lock.clone()),
            (GameRecord::End(end), _) => self.ending = Ending::Ended(end.reason),
            _ => {}
        }
    }

    /// The log's header.
    pub const fn header(&self) -> &Header {
        &self.header
    }

    /// The time of the last sound record, which is `end` in a whole log.
    pub const fn duration(&self) -> Duration {
        self.duration
    }

    /// Why it goes no further.
    pub const fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The game after all that happened up to and at `time`.
    pub fn scene(&self, time: Duration) -> &Scene {
        self.scenes.at(time)
    }

    /// The piece in play at `time`.
    pub fn falling(&self, time: Duration) -> Option<Placement> {
        *self.falling.at(time)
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
