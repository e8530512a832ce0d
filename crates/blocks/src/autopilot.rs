use std::{cmp::Reverse, time::Duration};

use crate::{
    Action, Cell, Game, Piece, Placement, Rng, Route, Weights,
    hint::{Worth, best_move, worth},
    route::{Fall, STEERING},
};

/// Plays a [`Game`] with taps of keys, aiming where [`hint`](crate::hint) points.
///
/// It learns its pace from the game's clock, and settles for the best place within reach when
/// gravity is too fast for the one that it wanted.
///
/// ```
/// # use std::time::Duration;
/// # use fourfive_blocks::{Autopilot, DealerSpec, Game, Input, Rules, Weights};
/// let mut game = Game::new(Rules::modern(), &DealerSpec::GrabBag, 7)?;
/// let mut autopilot = Autopilot::new(Weights::BCTS);
/// while game.lines() < 10 && game.ended().is_none() {
///     if let Some(action) = autopilot.next_input(&game) {
///         game.apply(Input::press(action), game.now());
///         game.apply(Input::release(action), game.now());
///     }
///     game.advance(game.now() + Duration::from_millis(50));
/// }
/// assert_eq!(game.ended(), None);
/// # Ok::<(), fourfive_blocks::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Autopilot {
    weights: Weights,
    /// The most by which it misjudges a rating.
    noise: u32,
    seed: u64,
    tucks: bool,
    pace: Duration,
    aim: Option<Aim>,
}

/// What it means to do with one piece.
#[derive(Clone, Copy, Debug)]
struct Aim {
    /// The count of locked pieces, the piece, and whether it may be held: a hold changes the last.
    turn: (u32, Piece, bool),
    target: Option<[Cell; 4]>,
    /// Taps so far, apart from drops.
    taps: u32,
    last_tap: Duration,
}

/// After so many taps it drops the piece, which kicks could otherwise keep aloft for ever.
const MOST_TAPS: u32 = 48;

impl Autopilot {
    /// A player that uses every key and makes no mistakes.
    pub const fn new(weights: Weights) -> Self {
        Self {
            weights,
            noise: 0,
            seed: 0,
            tucks: true,
            pace: Duration::ZERO,
            aim: None,
        }
    }

    /// Misjudges each place by up to `noise` either way, in the units of [`Weights::rate`].
    #[must_use]
    pub fn with_noise(self, noise: u32, seed: u64) -> Self {
        let noise = noise.min(u32::MAX - 1);
        Self {
            noise,
            seed,
            ..self
        }
    }

    /// Only turns, moves and drops, as the published policies do: no hold, no tuck, and no
    /// thought for gravity.
    #[must_use]
    pub fn with_straight_drops(mut self) -> Self {
        self.tucks = false;
        self
    }

    /// The key to press and release now. `None` means to wait: for a piece, or for it to lock.
    pub fn next_input(&mut self, game: &Game) -> Option<Action> {
        self.next_input_with(game, |_| true)
    }

    /// As [`next_input`](Self::next_input), using only the actions that have a key.
    pub fn next_input_with(
        &mut self,
        game: &Game,
        has_key: impl Fn(Action) -> bool,
    ) -> Option<Action> {
        let usable = |action: &Action| game.rules().allows(*action) && has_key(*action);
        let keys = STEERING.into_iter().chain([Action::HardDrop, Action::Hold]);
        self.steer(game, &keys.filter(usable).collect::<Vec<_>>())
    }

    fn steer(&mut self, game: &Game, keys: &[Action]) -> Option<Action> {
        let at = game.falling()?;
        let turn = (game.pieces(), at.piece(), game.may_hold());
        let mut aim = match self.aim.filter(|aim| aim.turn == turn) {
            Some(aim) => {
                self.learn_pace(game.now().saturating_sub(aim.last_tap));
                aim
            }
            None => {
                let use_hold = keys.contains(&Action::Hold);
                let choose = || best_move(game, use_hold, |rest| self.judge(game, rest));
                let best = self.tucks.then(choose).flatten();
                let aim = Aim {
                    turn,
                    target: best.map(|best| best.rest.cells()),
                    taps: 0,
                    last_tap: game.now(),
                };
                if best.is_some_and(|best| best.hold) {
                    self.aim = Some(aim);
                    return Some(Action::Hold);
                }
                aim
            }
        };
        let mut key = None;
        if aim.taps < MOST_TAPS {
            let route = self.route(game, at, keys, aim.target)?;
            aim.target = aim.target.and(Some(route.rest.cells()));
            key = route.actions.first().copied();
        }
        aim.taps += u32::from(key.is_some_and(|key| key != Action::SoftDrop));
        aim.last_tap = game.now();
        self.aim = Some(aim);
        key.or_else(|| drop_key(game, at, keys))
    }

    fn learn_pace(&mut self, gap: Duration) {
        self.pace = if self.pace.is_zero() {
            gap
        } else {
            (self.pace * 3 + gap) / 4
        };
    }

    /// The same place is misjudged by the same amount for as long as the piece falls.
    fn judge(&self, game: &Game, rest: Placement) -> Worth {
        let (visible, mut rating) = worth(game, &self.weights, rest);
        if self.noise > 0 {
            let pack = |key: u64, cell: &Cell| key << 10 | (cell.y as u64) << 4 | cell.x as u64;
            let place = rest.cells().iter().fold(game.pieces().into(), pack);
            let mut rng = Rng::new(self.seed ^ place);
            rating += i64::from(rng.below(self.noise + 1)) - i64::from(rng.below(self.noise + 1));
        }
        (visible, rating)
    }

    /// The way to `target` or, failing that, to the nearest of the best places within reach.
    fn route(
        &self,
        game: &Game,
        at: Placement,
        keys: &[Action],
        target: Option<[Cell; 4]>,
    ) -> Option<Route> {
        let steers = |key: &Action| keys.contains(key) && (self.tucks || *key != Action::SoftDrop);
        let keys: Vec<_> = STEERING.into_iter().filter(steers).collect();
        let mut others = Vec::new();
        for route in Route::search(game.board(), at, &keys, self.fall(game)) {
            if Some(route.rest.cells()) == target {
                return Some(route);
            }
            others.push(route);
        }
        let best_first = |route: &Route| Reverse(self.judge(game, route.rest));
        others.into_iter().min_by_key(best_first)
    }

    fn fall(&self, game: &Game) -> Fall {
        if !self.tucks {
            return Fall::default();
        }
        let per_row = game.time_per_row();
        let change = game.next_change().unwrap_or_default();
        Fall {
            pace: self.pace,
            first: change.saturating_sub(game.now()).min(per_row),
            per_row,
            locks: game.rules().lock_delay <= self.pace,
            plunges: game.rules().soft_drop.is_zero(),
        }
    }
}

fn drop_key(game: &Game, at: Placement, keys: &[Action]) -> Option<Action> {
    if keys.contains(&Action::HardDrop) {
        return Some(Action::HardDrop);
    }
    let helps = game.rules().lock_delay.is_zero() || at.moved(game.board(), 0, -1).is_some();
    (helps && keys.contains(&Action::SoftDrop)).then_some(Action::SoftDrop)
}
