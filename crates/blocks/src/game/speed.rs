//! The speed of gravity: what the rules give, unless the dealer or a command overrides it.

use std::time::Duration;

use super::{Game, Phase};
use crate::{Command, EventKind, RulesError, speed::Progress};

impl Game {
    /// Advances to `at`, then obeys `command`, and reports it as [`EventKind::Command`]. To replay
    /// a game, give it the reported commands and its inputs, in their order and at their times.
    ///
    /// A command from the past is obeyed now, and one after the game's end is ignored.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use fourfive_blocks::{Command, DealerSpec, EventKind, Game, Rules};
    /// let mut game = Game::new(Rules::classic(), &DealerSpec::GrabBag, 7)?;
    /// game.take_events();
    /// let per_row = Duration::from_millis(250);
    /// game.steer(Command::SetSpeed { per_row }, Duration::from_secs(1))?;
    ///
    /// let events = game.take_events();
    /// assert_eq!(events[0].kind, EventKind::Command(Command::SetSpeed { per_row }));
    /// assert_eq!(events[1].kind, EventKind::Speed(per_row));
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// If a value is out of its range. The game and its clock are then as they were.
    pub fn steer(&mut self, command: Command, at: Duration) -> Result<(), RulesError> {
        let command = command.checked()?;
        self.advance(at);
        if self.ended().is_none() {
            self.emit(EventKind::Command(command));
            match command {
                Command::SetSpeed { per_row } => self.override_speed(Some(per_row)),
                Command::ResetSpeed => self.override_speed(None),
            }
        }
        Ok(())
    }

    fn override_speed(&mut self, per_row: Option<Duration>) {
        self.commanded_per_row = per_row;
        self.apply_speed();
        // A step is never put off, or a stream of commands would keep the piece aloft.
        if let Phase::Falling(falling) = &mut self.phase
            && let Some(fall_at) = &mut falling.fall_at
        {
            *fall_at = (*fall_at).min(self.now + self.per_row);
        }
    }

    pub(super) fn update_speed(&mut self) {
        let progress = Progress {
            now: self.now,
            level: self.level(),
            lines: self.since_restart.lines,
            pieces: self.since_restart.pieces,
            pile_height: self.board().pile_height(),
        };
        self.rules_per_row = self.rules.speed.per_row(progress, self.rules_per_row);
        self.apply_speed();
    }

    pub(super) fn apply_speed(&mut self) {
        let per_row = self
            .commanded_per_row
            .or(self.supply.per_row)
            .unwrap_or(self.rules_per_row);
        if per_row != std::mem::replace(&mut self.per_row, per_row) {
            self.emit(EventKind::Speed(per_row));
        }
    }
}
