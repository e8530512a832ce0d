//! How the piece in play moves, and when it is due to lock.

use std::time::Duration;

use super::{Game, Phase, keys::Repeat};
use crate::{Deal, Placement, Turn, kicks::Kick};

#[derive(Clone, Copy, Debug)]
pub(super) struct Falling {
    pub(super) at: Placement,
    pub(super) deal: Deal,
    pub(super) may_hold: bool,
    /// `None` while the piece rests and waits out the lock delay.
    pub(super) fall_at: Option<Duration>,
    pub(super) lock_at: Option<Duration>,
    /// The kick of the piece's last move, if that was a turn.
    pub(super) kick: Option<Kick>,
    /// The rows that it has fallen since soft drop was last pressed, while that is held.
    pub(super) pushed: u32,
    /// Of Left, Right and the turns.
    pub(super) presses: u32,
    lowest: i8,
    /// Moves made since the piece first rested, counted afresh at each new lowest row.
    resets: Option<u16>,
}

impl Falling {
    pub(super) fn new(at: Placement, deal: Deal, may_hold: bool) -> Self {
        Self {
            at,
            deal,
            may_hold,
            fall_at: None,
            lock_at: None,
            kick: None,
            pushed: 0,
            presses: 0,
            lowest: at.bottom(),
            resets: None,
        }
    }

    fn go(&mut self, to: Placement) {
        self.at = to;
        self.kick = None;
        if to.bottom() < self.lowest {
            self.lowest = to.bottom();
            self.resets = None;
            self.lock_at = None;
        }
    }
}

impl Game {
    pub(super) fn shift(&mut self) {
        let moved = self
            .falling()
            .and_then(|at| at.moved(self.board(), self.keys.direction, 0));
        self.move_to(moved.map(|to| (to, None)));
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let turned = self.falling().and_then(|at| at.kicked(self.board(), turn));
        if turned.is_some() {
            self.cut_repeat();
        }
        self.move_to(turned.map(|(to, kick)| (to, Some(kick))));
    }

    /// Makes a move of the player's, which may restart the lock delay.
    fn move_to(&mut self, to: Option<(Placement, Option<Kick>)>) {
        let (Phase::Falling(falling), Some((to, kick))) = (&mut self.phase, to) else {
            return;
        };
        if let Some(resets) = &mut falling.resets {
            *resets = resets.saturating_add(1);
            if *resets <= self.rules.lock_resets.into() {
                falling.lock_at = None;
            }
        }
        falling.go(to);
        falling.kick = kick;
        self.settle();
    }

    pub(super) fn restart_gravity(&mut self) {
        if let Phase::Falling(Falling {
            fall_at: Some(fall_at),
            ..
        }) = &mut self.phase
        {
            *fall_at = self.now + self.per_row;
        }
    }

    pub(super) fn step_down(&mut self) {
        let Phase::Falling(falling) = &mut self.phase else {
            return;
        };
        if let Some(lower) = falling.at.moved(self.grid.board(), 0, -1) {
            falling.go(lower);
            if self.keys.soft_drop != Repeat::Off {
                falling.pushed += 1;
                self.score += self.rules.scoring.drop_points().0;
            }
            self.settle();
        } else if self.rules.lock_delay.is_zero() {
            self.lock();
        }
    }

    pub(super) fn hard_drop(&mut self) {
        let Phase::Falling(falling) = &mut self.phase else {
            return;
        };
        let rest = falling.at.dropped(self.grid.board());
        let rows = falling.at.bottom().abs_diff(rest.bottom());
        // A piece that already rests keeps its spin.
        if rows > 0 {
            falling.go(rest);
            self.score += u64::from(rows) * self.rules.scoring.drop_points().1;
        }
        self.lock();
    }

    /// After any change to the piece: applies the keys that repeat without delay, then sets the
    /// timers for a piece that rests or one that falls.
    pub(super) fn settle(&mut self) {
        let Phase::Falling(falling) = &mut self.phase else {
            return;
        };
        let (board, keys) = (self.grid.board(), self.keys);
        let pushes = [(keys.shift, keys.direction, 0), (keys.soft_drop, 0, -1)];
        while let Some(to) = pushes
            .iter()
            .filter(|(repeat, ..)| *repeat == Repeat::Always)
            .find_map(|&(_, dx, dy)| falling.at.moved(board, dx, dy))
        {
            if to.bottom() < falling.at.bottom() {
                falling.pushed += 1;
                self.score += self.rules.scoring.drop_points().0;
            }
            falling.go(to);
        }
        if self.rules.lock_delay.is_zero() || falling.at.moved(board, 0, -1).is_some() {
            falling.lock_at = None;
            falling.fall_at.get_or_insert(self.now + self.per_row);
            return;
        }
        falling.fall_at = None;
        let spent = *falling.resets.get_or_insert(0) > self.rules.lock_resets.into();
        if falling.lock_at.is_none() && spent {
            // It was lifted off the ground with no resets left, and has landed again.
            self.lock();
        } else {
            falling
                .lock_at
                .get_or_insert(self.now + self.rules.lock_delay);
        }
    }
}
