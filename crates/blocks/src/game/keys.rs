//! What presses, releases and held keys do.

use std::time::Duration;

use super::{Game, Phase};
use crate::{Action, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Repeat {
    #[default]
    Off,
    At(Duration),
    /// With no time between repeats, the piece goes as far as it can whenever it can.
    Always,
}

impl Repeat {
    fn after(now: Duration, interval: Duration) -> Self {
        if interval.is_zero() {
            Self::Always
        } else {
            Self::At(now + interval)
        }
    }

    pub(super) const fn due(self) -> Option<Duration> {
        match self {
            Self::At(time) => Some(time),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys {
    /// -1 or 1 for the sideways key that is in charge, 0 for none.
    pub(super) direction: i8,
    /// Whether the other sideways key is held too, and takes over at a release.
    other_held: bool,
    pub(super) shift: Repeat,
    pub(super) soft_drop: Repeat,
    /// The turn whose key was pressed last, while that is down.
    pub(super) turning: Option<Turn>,
    /// Whether the key for hold is down.
    pub(super) holding: bool,
}

impl Game {
    pub(super) fn press(&mut self, action: Action) {
        let steers = !matches!(action, Action::SoftDrop | Action::HardDrop | Action::Hold);
        if let Phase::Falling(falling) = &mut self.phase {
            falling.presses = falling.presses.saturating_add(steers.into());
        }
        self.keys.turning = action.turn().or(self.keys.turning);
        match action {
            Action::Left => self.press_sideways(-1),
            Action::Right => self.press_sideways(1),
            Action::RotateAnticlockwise => self.turn(Turn::Anticlockwise),
            Action::RotateClockwise => self.turn(Turn::Clockwise),
            Action::RotateHalf => self.turn(Turn::Half),
            Action::SoftDrop => self.soft_drop_step(),
            Action::HardDrop => self.hard_drop(),
            Action::Hold => {
                self.keys.holding = true;
                self.hold();
            }
        }
    }

    pub(super) fn release(&mut self, action: Action) {
        match action {
            Action::Left => self.release_sideways(-1),
            Action::Right => self.release_sideways(1),
            Action::SoftDrop => self.stop_soft_drop(),
            Action::Hold => self.keys.holding = false,
            _ => {
                _ = self
                    .keys
                    .turning
                    .take_if(|turn| Some(*turn) == action.turn())
            }
        }
    }

    fn press_sideways(&mut self, direction: i8) {
        self.keys.other_held |= self.keys.direction == -direction;
        self.start_repeat(direction);
        self.shift();
    }

    fn release_sideways(&mut self, direction: i8) {
        let other_held = std::mem::take(&mut self.keys.other_held);
        if self.keys.direction == direction {
            self.start_repeat(if other_held { -direction } else { 0 });
            self.settle();
        }
    }

    fn start_repeat(&mut self, direction: i8) {
        self.keys.direction = direction;
        self.keys.shift = match self.rules.first_repeat() {
            Some(delay) if direction != 0 => Repeat::after(self.now, delay),
            _ => Repeat::Off,
        };
    }

    pub(super) fn repeat_shift(&mut self) {
        self.keys.shift = Repeat::after(self.now, self.rules.arr);
        self.shift();
    }

    /// Makes a held sideways key wait out the DAS cut.
    pub(super) fn cut_repeat(&mut self) {
        if !self.rules.das_cut.is_zero() && self.keys.shift != Repeat::Off {
            let due = self.keys.shift.due().unwrap_or_default();
            self.keys.shift = Repeat::At(due.max(self.now + self.rules.das_cut));
        }
    }

    /// In whole milliseconds under a factor, so that less than one is instant.
    fn soft_drop_interval(&self) -> Duration {
        let millis =
            (self.per_row.as_millis() as u64).checked_div(self.rules.soft_drop_factor.into());
        millis.map_or(self.rules.soft_drop, Duration::from_millis)
    }

    pub(super) fn soft_drop_step(&mut self) {
        self.keys.soft_drop = Repeat::after(self.now, self.soft_drop_interval());
        if self.rules.soft_drop_replaces_gravity {
            self.restart_gravity();
        }
        self.step_down();
    }

    fn stop_soft_drop(&mut self) {
        self.keys.soft_drop = Repeat::Off;
        if let Phase::Falling(falling) = &mut self.phase {
            falling.pushed = 0;
        }
    }

    pub(super) fn gravity_step(&mut self) {
        if self.rules.soft_drop_replaces_gravity && self.keys.soft_drop != Repeat::Off {
            self.keys.soft_drop = Repeat::after(self.now, self.soft_drop_interval());
        }
        self.restart_gravity();
        self.step_down();
    }
}
