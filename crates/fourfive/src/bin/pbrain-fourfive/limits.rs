//! What `INFO` sets, and what that leaves for one answer.

use std::{
    num::NonZero,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use fourfive_gomoku::{Progress, Rule};

const MIB: u64 = 1 << 20;
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// A move may take this fraction of the game's remaining time.
const MOVES_AHEAD: u32 = 15;

#[derive(Default)]
pub struct Limits {
    pub rule: Rule,
    turn: Option<Duration>,
    /// Zero is no limit.
    game: Option<Duration>,
    left: Option<Duration>,
    /// Since `left` was given, or else since the game began.
    spent: Duration,
    memory: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u64>,
    more_threads: usize,
}

/// The limits of one search.
#[derive(Clone, Copy)]
pub struct Budget {
    began: Instant,
    time: Duration,
    nodes: u64,
    depth: u64,
}

impl Limits {
    /// Keys that it does not know are ignored, as the protocol asks.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let wrong = || format!("INFO {key} needs a whole number, not {value:?}");
        let number = || -> Result<u64> {
            let number: i128 = value.parse().ok().with_context(wrong)?;
            Ok(number.clamp(0, u64::MAX.into()) as u64)
        };
        let time = || number().map(|ms| Some(Duration::from_millis(ms)));
        let cap = || number().map(|cap| (cap > 0).then_some(cap));
        match key {
            "timeout_turn" => self.turn = time()?,
            "timeout_match" => self.game = time()?,
            "time_left" => (self.left, self.spent) = (time()?, Duration::ZERO),
            "max_memory" => self.memory = cap()?,
            "max_node" => self.nodes = cap()?,
            "max_depth" => self.depth = cap()?,
            "thread_num" => {
                let cores = thread::available_parallelism().map_or(1, NonZero::get);
                self.more_threads = number()?.clamp(1, cores as u64) as usize - 1;
            }
            "rule" => {
                self.rule = match value.parse() {
                    Ok(0u8) => Rule::Freestyle,
                    Ok(1) => Rule::Standard,
                    Ok(4 | 5) => Rule::Renju,
                    _ => bail!("rule {value:?} is not 0 (freestyle), 1 (standard) or 4 (renju)"),
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    /// A `time_left` that no move has drawn on was meant for the new game.
    pub fn new_game(&mut self) {
        if !self.spent.is_zero() {
            (self.left, self.spent) = (None, Duration::ZERO);
        }
    }

    pub const fn threads(&self) -> usize {
        1 + self.more_threads
    }

    /// The bytes that the hash table may take, after the program itself and its threads' stacks.
    pub fn room(&self) -> u64 {
        let rest = (6 + self.threads() as u64) * MIB;
        let room = self.memory.unwrap_or(u64::MAX).saturating_sub(rest);
        room.min(256 * MIB)
    }

    pub fn budget(&self, began: Instant) -> Budget {
        let left = match self.game {
            Some(Duration::ZERO) => None,
            game => self.left.or(game),
        };
        let share = left.map(|left| left.saturating_sub(self.spent) / MOVES_AHEAD);
        let turn = self.turn.or(share).unwrap_or(DEFAULT_TURN);
        let time = share.map_or(turn, |share| share.min(turn));
        // For the pipe, and for a system that is slow to run us.
        let margin = (time / 10).clamp(Duration::from_millis(5), Duration::from_millis(250));
        Budget {
            began,
            time: time.saturating_sub(margin),
            nodes: self.nodes.unwrap_or(u64::MAX),
            depth: self.depth.unwrap_or(u64::MAX),
        }
    }
}

impl Budget {
    pub fn allows(&self, progress: Progress) -> bool {
        progress.nodes < self.nodes
            && u64::from(progress.depth) < self.depth
            && self.began.elapsed() < self.time
    }

    /// The budget of the next of `searches` that share the time which is left.
    pub fn shared_by(self, searches: u32) -> Self {
        Self {
            began: Instant::now(),
            time: self.time.saturating_sub(self.began.elapsed()) / searches,
            ..self
        }
    }

    /// The bytes of hash table that are of use: so few that setting them up is a small part of the time.
    pub fn table(&self) -> u64 {
        let by_time = self.time.as_millis().min(1 << 20) as u64 * (64 << 10);
        by_time.min(self.nodes.saturating_mul(64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(settings: &[(&str, &str)]) -> Limits {
        let mut limits = Limits::default();
        for (key, value) in settings {
            limits.set(key, value).unwrap();
        }
        limits
    }

    fn ms(limits: &Limits) -> u128 {
        limits.budget(Instant::now()).time.as_millis()
    }

    #[test]
    fn the_tighter_of_the_two_clocks_binds() {
        let turn = ("timeout_turn", "100");
        assert_eq!(ms(&told(&[turn])), 90);
        assert_eq!(ms(&told(&[("timeout_turn", "0")])), 0);
        assert_eq!(ms(&told(&[turn, ("time_left", "750")])), 45);
        assert_eq!(ms(&told(&[turn, ("time_left", "-3")])), 0);
        let unlimited = [turn, ("timeout_match", "0"), ("time_left", "0")];
        assert_eq!(ms(&told(&unlimited)), 90);
    }

    #[test]
    fn the_game_clock_runs_without_time_left_and_restarts_with_the_game() {
        let mut limits = told(&[("timeout_match", "15000")]);
        limits.spend(Duration::from_millis(13_500));
        assert_eq!(ms(&limits), 90);
        limits.new_game();
        assert_eq!(ms(&limits), 900);
    }
}
