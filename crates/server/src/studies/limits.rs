//! Limits on sizes, counts and rates. None is per address, since a class may share one.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::Instant,
};

use fourfive_protocol::Refusal;

/// Of all the requests that are being received or stored.
pub(super) const BUFFERED_BYTES: usize = 48 << 20;

/// Requests that may come at once, and how many a second after that.
const BURST: f64 = 2000.0;
const PER_SECOND: f64 = 20.0;

/// The most that there may be of something, and its name in a refusal.
pub(super) struct Limit(i64, &'static str);

pub(super) const PARTICIPANTS: Limit = Limit(20_000, "20,000 participants per study");
pub(super) const CHUNKS: Limit = Limit(100_000, "100,000 chunks per participant");
pub(super) const LOGS: Limit = Limit(1000, "1,000 logs per participant");
pub(super) const BYTES: Limit = Limit(100 << 20, "100 MiB per participant");
pub(super) const PARTS: Limit = Limit(
    fourfive_protocol::Chunk::MOST_PARTS as i64,
    "1,000 parts per chunk",
);
pub(super) const REQUEST: Limit = Limit(
    fourfive_protocol::Chunk::LARGEST_REQUEST as i64,
    "8 MiB per request",
);

impl Limit {
    pub(super) fn allows(&self, amount: impl TryInto<i64>) -> Result<(), Refusal> {
        let within = amount.try_into().is_ok_and(|amount| amount <= self.0);
        within.then_some(()).ok_or_else(|| Refusal::Limit {
            limit: self.1.to_owned(),
        })
    }
}

/// Whose requests are counted together.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Sender {
    /// Those who enrol in a study, by the hash of its version.
    Newcomers(String),
    /// By their key, once their secret has been checked: nobody can use up another's share.
    Participant(i64),
}

/// For each sender, how many requests were left, and when.
#[derive(Default)]
pub(super) struct Rates(Mutex<HashMap<Sender, (f64, Instant)>>);

impl Rates {
    pub(super) fn allows(&self, sender: Sender, now: Instant) -> Result<(), Refusal> {
        let cause = match sender {
            Sender::Newcomers(_) => "more than 20 people a second are enrolling",
            Sender::Participant(_) => "this session sends more than 20 requests a second",
        };
        let mut senders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (left, then) = senders.entry(sender).or_insert((BURST, now));
        *left = BURST.min(*left + now.duration_since(*then).as_secs_f64() * PER_SECOND);
        *then = now;
        if *left < 1.0 {
            let cause = cause.to_owned();
            return Err(Refusal::Busy { cause });
        }
        *left -= 1.0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_sender_gets_2000_at_once_then_20_a_second_and_slows_nobody_else() {
        let (rates, start) = (Rates::default(), Instant::now());
        let allowed = |key, seconds| {
            let now = start + Duration::from_secs(seconds);
            let tries = (0..3000).map(|_| rates.allows(Sender::Participant(key), now));
            tries.filter(Result::is_ok).count()
        };
        let counts = [(1, 0), (1, 1), (2, 1), (1, 3600)].map(|(key, at)| allowed(key, at));
        assert_eq!(counts, [2000, 20, 2000, 2000]);
    }
}
