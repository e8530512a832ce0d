//! From one piece to the next: lock, clear, score, deal, top out.

use std::time::Duration;

use super::{Game, Phase, Tally, falling::Falling, keys::Repeat};
use crate::{Deal, EndReason, EventKind, Lock, speed::Progress};

impl Game {
    pub(super) fn lock(&mut self) {
        let Some(placement) = self.falling() else {
            return;
        };
        let cleared = self.grid.place(placement.piece(), placement.cells());
        let cleared = cleared.expect("the piece in play is always where there is room");
        let count = cleared.count_ones();
        self.score += self.rules.scoring.points(count);
        for tally in [&mut self.total, &mut self.since_restart] {
            tally.lines += count;
            tally.pieces += 1;
        }
        let rows = (0..64).filter(|y| cleared >> y & 1 == 1).collect();
        self.emit(EventKind::Lock(Lock {
            placement,
            rows,
            score: self.score,
        }));
        if placement.bottom() >= self.rules.height as i8 {
            return self.top_out();
        }
        self.update_speed();
        let clearing = if count > 0 {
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

    pub(super) fn deal(&mut self) {
        let deal = self.supply.next(self.grid.board());
        self.enter(deal, false, true);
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
        let held = self.supply.held.replace(deal);
        let next = held.unwrap_or_else(|| self.supply.next(self.grid.board()));
        self.enter(next, held.is_some(), false);
    }

    fn enter(&mut self, deal: Deal, from_hold: bool, may_hold: bool) {
        let (grid, lines) = (self.grid.clone(), self.total.lines);
        self.emit(EventKind::Piece {
            deal,
            from_hold,
            grid,
            lines,
        });
        if !self.rules.soft_drop_carries_over {
            self.keys.soft_drop = Repeat::Off;
        }
        let at = self.rules.spawn(deal.piece);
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
        self.supply.held = None;
        self.emit(EventKind::Restart);
        self.update_speed();
        self.deal();
    }

    pub(super) fn end(&mut self, reason: EndReason) {
        self.phase = Phase::Over(reason);
        self.emit(EventKind::End(reason));
    }

    pub(super) fn update_speed(&mut self) {
        let progress = Progress {
            now: self.now,
            level: self.level(),
            lines: self.since_restart.lines,
            pieces: self.since_restart.pieces,
            pile_height: self.board().pile_height(),
        };
        let per_row = self.rules.speed.per_row(progress, self.per_row);
        if per_row != std::mem::replace(&mut self.per_row, per_row) {
            self.emit(EventKind::Speed(per_row));
        }
    }
}
