//! When a client sends, and how late its answers came.

use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};

/// How long a client goes on trying to reach the server.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) struct Timetable<'a> {
    pub(super) start: Instant,
    pub(super) length: Duration,
    /// Where in each interval this client's turn lies, from 0 to 1.
    pub(super) phase: f64,
    /// Set by the first client that fails, which stops the others.
    pub(super) failed: &'a AtomicBool,
}

impl Timetable<'_> {
    /// Calls `send` once an interval, and times those calls that say that they sent something.
    /// Each is timed from when it was due, so a stall counts against all that it holds up.
    pub(super) fn run(
        self,
        interval: Duration,
        mut send: impl FnMut(u32) -> Result<bool>,
    ) -> Result<Vec<Duration>> {
        let mut latencies = Vec::new();
        for turn in 0..self.length.div_duration_f64(interval) as u32 {
            if self.failed.load(Ordering::Relaxed) {
                break;
            }
            let due = self.start + interval.mul_f64(self.phase) + interval * turn;
            sleep_until(due);
            if send(turn).inspect_err(|_| self.failed.store(true, Ordering::Relaxed))? {
                latencies.push(due.elapsed());
            }
        }
        Ok(latencies)
    }
}

pub(super) fn sleep_until(time: Instant) {
    sleep(time.saturating_duration_since(Instant::now()));
}

/// Why an exchange with the server came to nothing.
pub(super) enum ExchangeError {
    /// The server is down or busy.
    Passing(anyhow::Error),
    /// Its answer is wrong.
    Fault(anyhow::Error),
}

impl ExchangeError {
    pub(super) fn passing(cause: impl fmt::Display) -> Self {
        Self::Passing(anyhow::anyhow!("{cause}"))
    }

    pub(super) fn fault(cause: impl fmt::Display) -> Self {
        Self::Fault(anyhow::anyhow!("{cause}"))
    }
}

/// Tries again after each passing error.
pub(super) fn persist<T>(mut attempt: impl FnMut() -> Result<T, ExchangeError>) -> Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(done) => return Ok(done),
            Err(ExchangeError::Passing(_)) if start.elapsed() < PATIENCE => sleep(RETRY_INTERVAL),
            Err(ExchangeError::Passing(cause)) => bail!("no answer for {PATIENCE:?}: {cause}"),
            Err(ExchangeError::Fault(fault)) => return Err(fault),
        }
    }
}

/// In rising order.
pub(super) struct Latencies(Vec<Duration>);

impl Latencies {
    pub(super) fn new(mut latencies: Vec<Duration>) -> Self {
        latencies.sort_unstable();
        Self(latencies)
    }

    /// By the nearest rank.
    pub(super) fn percentile(&self, percent: usize) -> Duration {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0[..rank].last().copied().unwrap_or_default()
    }
}

impl fmt::Display for Latencies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p50, p99, max] = [50, 99, 100].map(|at| self.percentile(at).as_secs_f64() * 1000.0);
        let count = self.0.len();
        write!(
            f,
            "{count}, p50 {p50:.1} ms, p99 {p99:.1} ms, max {max:.1} ms"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_nearest_rank() {
        let latencies = Latencies::new((1..=150).rev().map(Duration::from_millis).collect());
        let words = "150, p50 75.0 ms, p99 149.0 ms, max 150.0 ms";
        assert_eq!(latencies.to_string(), words);
    }
}
