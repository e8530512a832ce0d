//! Garbage in a timed game: from an opponent, on a schedule, or to be dug out.

use std::time::Duration;

use super::Game;
use crate::{EndReason, EventKind, Lock, Rules, versus::Garbage};

/// The most rows of a dig race that lie in the well at once.
const DIG_SHOWN: u32 = 10;
/// During a combo no rows are added, unless fewer than these are left.
const DIG_LEAST: u32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Rubble {
    holes: Garbage,
    /// The rows that wait to rise.
    pub(super) incoming: u32,
    received: u32,
    attack: u32,
    sent: u32,
    /// When the schedule next adds rows.
    pub(super) due: Option<Duration>,
    /// The rows of a dig race that lie in the well, those yet to rise, and the lowest one's hole.
    shown: u32,
    hidden: u32,
    last_hole: Option<u8>,
}

impl Rubble {
    pub(super) fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            holes: Garbage::new(seed),
            incoming: 0,
            received: 0,
            attack: 0,
            sent: 0,
            due: (rules.garbage_rows > 0).then_some(rules.garbage_every),
            shown: 0,
            hidden: rules.dig_rows,
            last_hole: None,
        }
    }

    /// Counts a lock in, and spends its attack.
    pub(super) fn follow(&mut self, lock: &mut Lock) {
        lock.cancel(&mut self.incoming);
        self.attack = self.attack.saturating_add(lock.attack());
        self.sent = self.sent.saturating_add(lock.sent);
        let dug = lock.rows.iter().filter(|y| u32::from(**y) < self.shown);
        self.shown -= dug.count() as u32;
    }
}

impl Game {
    /// Advances to `at`, then adds `rows` of garbage to those that wait. Up to ten of them rise
    /// after each lock, unless its [attack](Lock::attack) cancels them.
    ///
    /// ```
    /// # use fourfive_blocks::{Action, DealerSpec, Game, Input, Rules};
    /// let mut game = Game::new(Rules::versus(), &DealerSpec::GrabBag, 7)?;
    /// game.receive(4, game.now());
    /// assert_eq!((game.incoming(), game.board().pile_height()), (4, 0));
    /// game.apply(Input::press(Action::HardDrop), game.now());
    /// assert!(game.incoming() == 0 && game.board().pile_height() > 4);
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    pub fn receive(&mut self, rows: u32, at: Duration) {
        self.advance(at);
        if self.ended().is_none() && rows > 0 {
            self.add_incoming(rows);
        }
    }

    /// The rows of garbage that wait to rise.
    pub const fn incoming(&self) -> u32 {
        self.rubble.incoming
    }

    /// All the rows of garbage that have come to wait, whatever became of them.
    pub const fn received(&self) -> u32 {
        self.rubble.received
    }

    /// The [attack](Lock::attack) of all its locks.
    pub const fn attack(&self) -> u32 {
        self.rubble.attack
    }

    /// The part of that which cancelled nothing, and so goes to an opponent.
    pub const fn sent(&self) -> u32 {
        self.rubble.sent
    }

    /// In a dig race, how many of its rows are left.
    pub fn dig_left(&self) -> Option<u32> {
        (self.rules.dig_rows > 0).then_some(self.rubble.shown + self.rubble.hidden)
    }

    /// Advances to `at`, then ends the game because the opponent is out.
    pub fn win(&mut self, at: Duration) {
        self.advance(at);
        if self.ended().is_none() {
            self.end(EndReason::Won);
        }
    }

    fn add_incoming(&mut self, rows: u32) {
        self.rubble.incoming = self.rubble.incoming.saturating_add(rows);
        self.rubble.received = self.rubble.received.saturating_add(rows);
        self.emit(EventKind::Incoming(rows));
    }

    pub(super) fn add_scheduled_garbage(&mut self) {
        self.rubble.due = Some(self.now + self.rules.garbage_every);
        self.add_incoming(self.rules.garbage_rows.into());
    }

    /// After a lock: raises what is due, and says whether the pile still has room.
    pub(super) fn raise_garbage(&mut self, cleared: bool) -> bool {
        let pile = self.board().pile_height();
        let rubble = &mut self.rubble;
        let mut holes = rubble.holes.rise(&mut rubble.incoming, &mut self.grid);
        if !cleared || rubble.shown < DIG_LEAST {
            holes.extend(self.raise_dig_rows());
        }
        let has_room = pile + holes.len() as u32 <= self.board().height().into();
        if !holes.is_empty() {
            self.emit(EventKind::Garbage(holes));
        }
        has_room
    }

    /// Returns the holes of the new rows, top first. None lies under the one before.
    pub(super) fn raise_dig_rows(&mut self) -> Vec<u8> {
        let most = DIG_SHOWN.min(u32::from(self.rules.height) / 2);
        let (rubble, mut holes) = (&mut self.rubble, Vec::new());
        while rubble.hidden > 0 && rubble.shown < most {
            let hole = rubble.holes.other_hole(self.rules.width, rubble.last_hole);
            self.grid.raise(hole);
            holes.push(hole);
            (rubble.shown, rubble.hidden) = (rubble.shown + 1, rubble.hidden - 1);
            rubble.last_hole = Some(hole);
        }
        holes
    }
}
