//! One game of Blocks on the platform's clock.

use std::time::Duration;

use fourfive_blocks::{EventKind, Game, Input};

pub(super) struct Round {
    pub(super) game: Game,
    /// The platform's time at which the game's clock read zero; `None` during a pause.
    origin: Option<Duration>,
    /// The rows last cleared, and when on the game's clock.
    pub(super) cleared: Option<(Vec<u8>, Duration)>,
}

impl Round {
    pub(super) fn new(game: Game, now: Duration) -> Self {
        Self {
            game,
            origin: Some(now),
            cleared: None,
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.origin.is_none()
    }

    pub(super) fn is_running(&self) -> bool {
        !self.is_paused() && self.game.ended().is_none()
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if let Some(origin) = self.origin {
            self.game.advance(now.saturating_sub(origin));
        }
        for event in self.game.take_events() {
            if let EventKind::Lock(lock) = event.kind
                && !lock.rows.is_empty()
            {
                self.cleared = Some((lock.rows, event.at));
            }
        }
    }

    /// A release counts during a pause too, or the key would stick.
    pub(super) fn apply(&mut self, input: Input, now: Duration) {
        self.advance(now);
        if self.is_running() || !input.down {
            self.game.apply(input, self.game.now());
        }
    }

    pub(super) fn toggle_pause(&mut self, now: Duration) {
        self.advance(now);
        if self.game.ended().is_none() {
            self.origin = self
                .is_paused()
                .then(|| now.saturating_sub(self.game.now()));
        }
    }

    /// When time alone next changes the game, on the platform's clock.
    pub(super) fn deadline(&self) -> Option<Duration> {
        Some(self.origin? + self.game.next_change()?)
    }
}
