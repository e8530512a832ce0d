//! Where a replay stands, and how that moves with the platform's clock.

use std::time::Duration;

/// In eighths of real time.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const REAL_TIME: usize = 3;

pub(super) struct Playhead {
    position: Duration,
    end: Duration,
    /// While it plays, the platform's time at which it stood at `position`.
    since: Option<Duration>,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl Playhead {
    /// Paused at the start.
    pub(super) const fn new(end: Duration) -> Self {
        Self {
            position: Duration::ZERO,
            end,
            since: None,
            speed: REAL_TIME,
        }
    }

    pub(super) const fn position(&self) -> Duration {
        self.position
    }

    /// While it plays, when on the platform's clock it last moved.
    pub(super) const fn playing_since(&self) -> Option<Duration> {
        self.since
    }

    pub(super) const fn is_playing(&self) -> bool {
        self.since.is_some()
    }

    pub(super) fn at_end(&self) -> bool {
        self.position == self.end
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if let Some(since) = self.since {
            let played = now.saturating_sub(since) * SPEEDS[self.speed] / SPEEDS[REAL_TIME];
            self.position = (self.position + played).min(self.end);
            self.since = (!self.at_end()).then_some(now.max(since));
        }
    }

    /// Plays on, or from the start if there is nothing left.
    pub(super) fn play(&mut self, now: Duration) {
        if self.at_end() {
            self.position = Duration::ZERO;
        }
        self.since = Some(now);
    }

    pub(super) fn pause_at(&mut self, position: Duration) {
        (self.position, self.since) = (position.min(self.end), None);
    }

    /// As a multiple of real time.
    pub(super) fn speed(&self) -> f64 {
        f64::from(SPEEDS[self.speed]) / f64::from(SPEEDS[REAL_TIME])
    }

    pub(super) fn can_change_speed(&self, steps: isize) -> bool {
        self.speed.wrapping_add_signed(steps) < SPEEDS.len()
    }

    pub(super) fn change_speed(&mut self, steps: isize) {
        self.speed = self
            .speed
            .saturating_add_signed(steps)
            .min(SPEEDS.len() - 1);
    }
}
