//! The computer as a player of timed versus: it thinks, and then taps keys at its level's pace.

use std::{collections::VecDeque, fmt, task::Poll, time::Duration};

use crate::{Action, Game, Move, Placement, Position, Rng, Search};

/// How often it thinks a little, so that no call takes long.
const THINKING: Duration = Duration::from_millis(2);
const SOFT_DROP: Duration = Duration::from_millis(3);

/// Each level's pieces per minute, beam width, pieces looked at, and slips in a hundred moves.
const LEVELS: [(u32, usize, usize, u32); Opponent::HIGHEST_LEVEL as usize] = [
    (24, 1, 1, 22),
    (36, 1, 1, 12),
    (48, 1, 1, 5),
    (66, 1, 1, 0),
    (84, 3, 2, 0),
    (108, 6, 3, 0),
    (138, 30, 7, 0),
    (180, 300, 7, 0),
];

/// What chooses an [`Opponent`]'s moves.
pub trait Brain: Send {
    /// Begins to think about `position`, and forgets any earlier one.
    fn begin(&mut self, position: &Position);

    /// Thinks for a moment at most. It answers `None` to give up.
    fn poll(&mut self) -> Poll<Option<Move>>;
}

/// The built-in bot, held back to a level.
struct LevelBrain {
    level: u8,
    rng: Rng,
    search: Option<Search>,
}

impl Brain for LevelBrain {
    fn begin(&mut self, position: &Position) {
        let (_, width, depth, _) = LEVELS[usize::from(self.level) - 1];
        self.search = Some(Search::new(position, width).with_depth(depth));
    }

    fn poll(&mut self) -> Poll<Option<Move>> {
        let Some(search) = &mut self.search else {
            return Poll::Ready(None);
        };
        if search.step() {
            return Poll::Pending;
        }
        let (best, (.., slips)) = (search.best(), LEVELS[usize::from(self.level) - 1]);
        let best = best.map(|choice| choice.first);
        // As a person's, a slip is the right piece one column off.
        let is_beside = |mv: &&Move| {
            let (at, aim) = (mv.rest, best.unwrap_or(**mv).rest);
            (at.piece, at.orientation) == (aim.piece, aim.orientation)
                && at.corner.x.abs_diff(aim.corner.x) == 1
        };
        let beside: Vec<_> = search.first_moves().iter().filter(is_beside).collect();
        let slip = (self.rng.below(100) < slips && !beside.is_empty())
            .then(|| *beside[self.rng.below(beside.len() as u32) as usize]);
        Poll::Ready(slip.or(best))
    }
}

/// What an [`Opponent`] does at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Act {
    /// It thinks or waits.
    Wait,
    /// It presses and releases a key.
    Tap(Action),
    /// Its brain has no move.
    Resign,
}

#[derive(Debug)]
enum Phase {
    Thinking,
    /// On its way to `aim`. `keys` hold as long as the piece is at `from`.
    Steering {
        aim: Move,
        keys: VecDeque<Action>,
        from: Option<Placement>,
    },
}

/// Plays a game under [`Rules::versus`](crate::Rules::versus) with taps of keys. The same level,
/// seed and garbage give the same taps at the same times on every machine.
///
/// ```
/// # use fourfive_blocks::{Act, DealerSpec, Game, Input, Opponent, Rules};
/// let mut game = Game::new(Rules::versus(), &DealerSpec::GrabBag, 7)?;
/// let mut opponent = Opponent::new(5, 7).expect("there is a level 5");
/// while game.now().as_secs() < 60 {
///     game.advance(opponent.due());
///     if let Act::Tap(key) = opponent.act(&game) {
///         game.apply(Input::press(key), game.now());
///         game.apply(Input::release(key), game.now());
///     }
/// }
/// assert!(game.attack() > 30);
/// # Ok::<(), fourfive_blocks::RulesError>(())
/// ```
pub struct Opponent {
    brain: Box<dyn Brain>,
    per_piece: Duration,
    due: Duration,
    /// How many pieces had locked when it last began to think, and when that was.
    turn: Option<(u32, Duration)>,
    phase: Phase,
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Opponent");
        fields.field("phase", &self.phase).finish_non_exhaustive()
    }
}

impl Opponent {
    /// Levels run from 1 to this one.
    pub const HIGHEST_LEVEL: u8 = 8;
    /// It rises whenever a release changes how a level plays.
    pub const REVISION: u32 = 1;

    /// The computer at `level`, if there is such a level. `seed` chooses its slips.
    pub fn new(level: u8, seed: u64) -> Option<Self> {
        Some(Self {
            per_piece: Self::time_per_piece(level)?,
            brain: Box::new(LevelBrain {
                level,
                rng: Rng::for_game(seed, u64::MAX - 1),
                search: None,
            }),
            due: Duration::ZERO,
            turn: None,
            phase: Phase::Thinking,
        })
    }

    /// The pace of `level`, if there is such a level.
    pub fn time_per_piece(level: u8) -> Option<Duration> {
        let (per_minute, ..) = LEVELS.get(usize::from(level).checked_sub(1)?)?;
        Some(Duration::from_millis(60_000 / u64::from(*per_minute)))
    }

    /// Keeps the level's pace, and lets `brain` choose the moves.
    pub fn set_brain(&mut self, brain: Box<dyn Brain>) {
        (self.brain, self.turn) = (brain, None);
    }

    /// When to call [`act`](Self::act) next, on the game's clock.
    pub const fn due(&self) -> Duration {
        self.due
    }

    /// Call it with the game advanced to [`due`](Self::due), and apply what it answers.
    pub fn act(&mut self, game: &Game) -> Act {
        self.due = game.now() + THINKING;
        let Some(at) = game.falling() else {
            return Act::Wait;
        };
        if self.turn.is_none_or(|(pieces, _)| pieces != game.pieces()) {
            self.turn = Some((game.pieces(), game.now()));
            self.think(game);
        }
        if matches!(self.phase, Phase::Thinking) {
            return match self.brain.poll() {
                Poll::Pending => Act::Wait,
                Poll::Ready(None) => Act::Resign,
                Poll::Ready(Some(aim)) => {
                    let (keys, from) = (VecDeque::new(), None);
                    self.phase = Phase::Steering { aim, keys, from };
                    // A person looks at a piece before moving it.
                    self.due = self.due.max(self.turn_began() + self.per_piece * 2 / 5);
                    Act::Wait
                }
            };
        }
        let (key, drop_at) = (self.steer(game, at), self.turn_began() + self.per_piece);
        let left = drop_at.saturating_sub(game.now());
        match key {
            Action::HardDrop if left > THINKING => {
                self.due = drop_at - THINKING;
                return Act::Wait;
            }
            Action::HardDrop => {}
            Action::SoftDrop => self.due = game.now() + SOFT_DROP,
            _ => self.due += Duration::from_millis(left.as_millis() as u64 / 5),
        }
        Act::Tap(key)
    }

    fn turn_began(&self) -> Duration {
        self.turn.map_or(Duration::ZERO, |(_, began)| began)
    }

    fn think(&mut self, game: &Game) {
        self.brain.begin(&game.position());
        self.phase = Phase::Thinking;
    }

    /// The next key. If gravity has put the aim out of reach, the piece is dropped where it is.
    fn steer(&mut self, game: &Game, at: Placement) -> Action {
        let Phase::Steering { aim, keys, from } = &mut self.phase else {
            return Action::HardDrop;
        };
        if aim.rest.piece() != at.piece() && game.may_hold() {
            return Action::Hold;
        }
        if *from != Some(at) {
            *keys = aim.keys(game.board(), at).unwrap_or_default().into();
        }
        let key = keys.pop_front();
        *from = key.map_or(Some(at), |key| at.tapped(game.board(), key));
        key.unwrap_or(Action::HardDrop)
    }
}
