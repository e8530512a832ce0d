//! A game's clock against the platform's.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The platform's time at which it read `reading`. Before then it waits.
    since: Duration,
    reading: Duration,
    /// In quarters of real time.
    rate: u32,
}

impl Clock {
    pub(super) const REAL_TIME: u32 = 4;

    pub(super) const fn new(since: Duration, reading: Duration, rate: u32) -> Self {
        Self {
            since,
            reading,
            rate,
        }
    }

    pub(super) fn read(self, now: Duration) -> Duration {
        self.reading + now.saturating_sub(self.since) * self.rate / Self::REAL_TIME
    }

    /// The platform's time by which it reads `reading`.
    pub(super) fn when(self, reading: Duration) -> Duration {
        self.since + reading.saturating_sub(self.reading) * Self::REAL_TIME / self.rate
    }

    /// How long it has yet to wait.
    pub(super) const fn wait(self, now: Duration) -> Duration {
        self.since.saturating_sub(now)
    }
}
