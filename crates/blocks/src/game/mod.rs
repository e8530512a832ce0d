//! The one game loop that runs every rule set.

mod falling;
mod fork;
mod garbage;
mod keys;
mod speed;
mod staged;
mod supply;
mod turnover;

use std::{fmt, time::Duration};

use self::{falling::Falling, garbage::Rubble, keys::Keys, supply::Supply};
use crate::{
    Board, Dealer, DealerSpec, EndReason, Event, EventKind, Grid, Input, Piece, Placement, Rules,
    RulesError, scoring::Streak,
};

/// A game in progress, driven by [`advance`](Self::advance) and [`apply`](Self::apply).
///
/// Times are on the game's own clock, which starts at zero. To pause, stop that clock.
pub struct Game {
    rules: Rules,
    grid: Grid,
    supply: Supply,
    rubble: Rubble,
    keys: Keys,
    phase: Phase,
    now: Duration,
    /// The time per row in force: the commanded one if there is one, else the dealer's or the rules'.
    per_row: Duration,
    rules_per_row: Duration,
    commanded_per_row: Option<Duration>,
    score: u64,
    streak: Streak,
    total: Tally,
    since_restart: Tally,
    events: Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Falling(Falling),
    Waiting { until: Duration },
    Over(EndReason),
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    lines: u32,
    pieces: u32,
}

/// What time alone can cause. At equal times they fire in this order, and all before an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    Limit,
    SpeedStep,
    Garbage,
    Entry,
    Lock,
    Gravity,
    SoftDrop,
    Repeat,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("now", &self.now)
            .field("phase", &self.phase)
            .field("score", &self.score)
            .field("total", &self.total)
            .field("grid", &self.grid)
            .finish_non_exhaustive()
    }
}

impl Game {
    /// Starts a game: the first piece appears at time zero.
    ///
    /// # Errors
    /// If the rules fail [`Rules::check`], or the dealer [`DealerSpec::build`].
    pub fn new(rules: Rules, dealer: &DealerSpec, seed: u64) -> Result<Self, RulesError> {
        Self::with_dealer(rules, dealer.build()?, seed)
    }

    /// Starts a game with a dealer of your own.
    ///
    /// # Errors
    /// If the rules fail [`Rules::check`].
    pub fn with_dealer(
        rules: Rules,
        dealer: Box<dyn Dealer + Send>,
        seed: u64,
    ) -> Result<Self, RulesError> {
        let mut game = Self::unbegun(rules, dealer, seed)?;
        game.raise_dig_rows();
        game.update_speed();
        game.deal();
        Ok(game)
    }

    fn unbegun(
        rules: Rules,
        dealer: Box<dyn Dealer + Send>,
        seed: u64,
    ) -> Result<Self, RulesError> {
        rules.check()?;
        Ok(Self {
            rubble: Rubble::new(&rules, seed),
            grid: rules.starting_grid(),
            supply: Supply::new(dealer, seed, rules.previews),
            rules,
            keys: Keys::default(),
            phase: Phase::Waiting {
                until: Duration::ZERO,
            },
            now: Duration::ZERO,
            per_row: Duration::ZERO,
            rules_per_row: Duration::ZERO,
            commanded_per_row: None,
            score: 0,
            streak: Streak::default(),
            total: Tally::default(),
            since_restart: Tally::default(),
            events: Vec::new(),
        })
    }

    /// Lets time pass up to and including `to`. A time in the past changes nothing.
    pub fn advance(&mut self, to: Duration) {
        while let Some((at, timer)) = self.next_timer().filter(|(at, _)| *at <= to) {
            self.now = at;
            self.fire(timer);
        }
        if self.ended().is_none() {
            self.now = self.now.max(to);
        }
    }

    /// Advances to `at`, then applies `input`. An input from the past is applied now.
    pub fn apply(&mut self, input: Input, at: Duration) {
        self.advance(at);
        if self.ended().is_none() && self.rules.allows(input.action) {
            if input.down {
                self.press(input.action);
            } else {
                self.release(input.action);
            }
        }
    }

    /// Advances to `at`, then ends the game because the player leaves.
    pub fn withdraw(&mut self, at: Duration) {
        self.advance(at);
        if self.ended().is_none() {
            self.end(EndReason::Withdrawn);
        }
    }

    /// Hands over what has happened since the last call, oldest first. Events are kept until
    /// they are taken, which costs about a kilobyte a piece.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// When time alone may next change something; `None` once the game is over.
    pub fn next_change(&self) -> Option<Duration> {
        self.next_timer().map(|(at, _)| at)
    }

    /// The game's clock. It stops when the game ends.
    pub const fn now(&self) -> Duration {
        self.now
    }

    /// The rules in force.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The locked cells and what fills them.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The locked cells.
    pub const fn board(&self) -> &Board {
        self.grid.board()
    }

    /// The piece in play, if there is one.
    pub const fn falling(&self) -> Option<Placement> {
        match self.phase {
            Phase::Falling(falling) => Some(falling.at),
            _ => None,
        }
    }

    /// The coming pieces that the rules show, the next one first.
    pub fn previews(&self) -> impl Iterator<Item = Piece> {
        self.supply.previews()
    }

    /// The piece that was put aside.
    pub fn held(&self) -> Option<Piece> {
        self.supply.held.map(|deal| deal.piece)
    }

    /// Whether the piece in play can be put aside now.
    pub const fn may_hold(&self) -> bool {
        self.rules.hold && matches!(self.phase, Phase::Falling(Falling { may_hold: true, .. }))
    }

    /// The points won so far.
    pub const fn score(&self) -> u64 {
        self.score
    }

    /// The rows cleared so far.
    pub const fn lines(&self) -> u32 {
        self.total.lines
    }

    /// The pieces locked so far.
    pub const fn pieces(&self) -> u32 {
        self.total.pieces
    }

    /// The current level.
    pub fn level(&self) -> u32 {
        self.rules.level_after(self.since_restart.lines)
    }

    /// How long gravity now takes over a row.
    pub const fn time_per_row(&self) -> Duration {
        self.per_row
    }

    /// Why the game ended, if it has.
    pub const fn ended(&self) -> Option<EndReason> {
        match self.phase {
            Phase::Over(reason) => Some(reason),
            _ => None,
        }
    }

    fn next_timer(&self) -> Option<(Duration, Timer)> {
        let (entry, lock, gravity) = match self.phase {
            Phase::Over(_) => return None,
            Phase::Waiting { until } => (Some(until), None, None),
            Phase::Falling(falling) => (None, falling.lock_at, falling.fall_at),
        };
        [
            (self.rules.time_limit, Timer::Limit),
            (
                self.rules.speed.next_step(self.now, self.rules_per_row),
                Timer::SpeedStep,
            ),
            (self.rubble.due, Timer::Garbage),
            (entry, Timer::Entry),
            (lock, Timer::Lock),
            (gravity, Timer::Gravity),
            (self.keys.soft_drop.due(), Timer::SoftDrop),
            (self.keys.shift.due(), Timer::Repeat),
        ]
        .into_iter()
        .filter_map(|(at, timer)| Some((at?, timer)))
        .min()
    }

    fn fire(&mut self, timer: Timer) {
        match timer {
            Timer::Limit => self.end(EndReason::Time),
            Timer::SpeedStep => self.update_speed(),
            Timer::Garbage => self.add_scheduled_garbage(),
            Timer::Entry => self.deal(),
            Timer::Lock => self.lock(),
            Timer::Gravity => self.gravity_step(),
            Timer::SoftDrop => self.soft_drop_step(),
            Timer::Repeat => self.repeat_shift(),
        }
    }

    fn emit(&mut self, kind: EventKind) {
        self.events.push(Event { at: self.now, kind });
    }
}
