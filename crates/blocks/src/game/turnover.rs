//! From one piece to the next: lock, clear, score, deal, top out.

use std::time::Duration;

use super::{Game, Phase, Tally, falling::Falling, keys::Repeat};
use crate::{Deal, EndReason, EventKind, Lock, Scoring, Spin, scoring::Streak};

impl Game {
    pub(super) fn lock(&mut self) {
        let Phase::Falling(falling) = self.phase else {
            return;
        };
        let lock = self.place(falling);
        let cleared = !lock.rows.is_empty();
        self.emit(EventKind::Lock(lock));
        let goal = self.rules.line_goal;
        if goal.is_some_and(|goal| self.total.lines >= goal) || self.dig_left() == Some(0) {
            return self.end(EndReason::Goal);
        }
        if falling.at.bottom() >= self.rules.height as i8 || !self.raise_garbage(cleared) {
            return self.top_out();
        }
        self.update_speed();
        let clearing = if cleared {
            self.rules.clear_delay
        } else {
            Duration::ZERO
        };
        match self.rules.entry_delay + clearing {
            Duration::ZERO => self.deal(),
            delay => {
                self.phase = Phase::Waiting {
                    until: self.now + delay,
                }
            }
        }
    }

    /// Puts the piece on the board, clears rows and scores them.
    fn place(&mut self, falling: Falling) -> Lock {
        let (placement, scoring, level) = (falling.at, self.rules.scoring, self.level());
        let spin = falling
            .kick
            .and_then(|kick| Spin::of(placement, kick, self.board()));
        let cleared = self.grid.place(placement.piece(), placement.cells());
        let cleared = cleared.expect("the piece in play is always where there is room");
        for tally in [&mut self.total, &mut self.since_restart] {
            tally.lines += cleared.count_ones();
            tally.pieces += 1;
        }
        let mut lock = Lock::new(placement, cleared, self.board());
        match scoring {
            Scoring::Squared => {}
            Scoring::Modern => {
                lock.spin = spin;
                self.streak.extend(&mut lock);
            }
            Scoring::Nes => self.score += u64::from(falling.pushed),
        }
        lock.points = scoring.points(&lock, level, self.level());
        self.score += lock.points;
        (lock.score, lock.presses) = (self.score, falling.presses);
        self.rubble.follow(&mut lock);
        lock
    }

    pub(super) fn deal(&mut self) {
        self.enter_new(true);
    }

    fn enter_new(&mut self, may_hold: bool) {
        let Ok(deal) = self.supply.next(self.grid.board(), self.total.lines.into()) else {
            return self.end(EndReason::DealerFailed);
        };
        self.apply_speed();
        self.enter(deal, false, may_hold);
    }

    pub(super) fn hold(&mut self) {
        let Phase::Falling(Falling {
            deal,
            may_hold: true,
            ..
        }) = self.phase
        else {
            return;
        };
        self.put_aside(deal);
    }

    fn put_aside(&mut self, deal: Deal) {
        match self.supply.held.replace(deal) {
            Some(held) => self.enter(held, true, false),
            None => self.enter_new(false),
        }
    }

    fn enter(&mut self, deal: Deal, from_hold: bool, may_hold: bool) {
        let (grid, lines) = (self.grid.clone(), self.total.lines);
        let is_put_aside = may_hold && self.rules.initial_hold && self.keys.holding;
        let spawn = self.rules.spawn(deal.piece);
        let turn = (self.keys.turning).filter(|_| self.rules.initial_rotation && !is_put_aside);
        let turned = turn.and_then(|turn| spawn.turned(self.board(), turn));
        self.emit(EventKind::Piece {
            deal,
            from_hold,
            grid,
            lines,
            turn: turned.and(turn),
        });
        if !self.rules.soft_drop_carries_over {
            self.keys.soft_drop = Repeat::Off;
        }
        if is_put_aside {
            return self.put_aside(deal);
        }
        self.cut_repeat();
        let at = turned.unwrap_or(spawn);
        if self.board().has_room(at.cells()) {
            self.phase = Phase::Falling(Falling::new(at, deal, may_hold));
            self.settle();
        } else {
            self.top_out();
        }
    }

    fn top_out(&mut self) {
        if !self.rules.restart_on_top_out {
            return self.end(EndReason::TopOut);
        }
        self.grid = self.rules.starting_grid();
        self.since_restart = Tally::default();
        self.streak = Streak::default();
        (self.supply.held, self.rubble.incoming) = (None, 0);
        self.emit(EventKind::Restart);
        self.update_speed();
        self.deal();
    }

    pub(super) fn end(&mut self, reason: EndReason) {
        self.phase = Phase::Over(reason);
        self.emit(EventKind::End(reason));
    }
}
