//! Many simulated games, on all cores.

mod summary;

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::Range,
    panic::resume_unwind,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

pub use self::summary::{BatchGame, GameEnd, Summary};
use crate::{Dealer, Played, Policy, Simulation, Weights};

/// A range of a [`Simulation`]'s games, played on several threads. It needs the feature `batch`.
///
/// Any number of threads, and any split of the range, gives the same games.
///
/// ```
/// use fourfive_blocks::{Batch, DealerSpec, Simulation, Weights};
///
/// let batch = Batch::new(Simulation::new(6, 1)?, 0..20);
/// let mut numbers = Vec::new();
/// let dealer = || DealerSpec::TrueRandom.build();
/// let summary = batch.play_weights(&Weights::BCTS, dealer, &(), |game| {
///     numbers.push(game.number);
///     Ok(())
/// })?;
/// assert_eq!(numbers, Vec::from_iter(0..20));
/// assert!(summary.mean_lines() > Some(1.0));
/// # Ok::<(), fourfive_blocks::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    simulation: Simulation,
    games: Range<u64>,
    threads: NonZeroUsize,
}

/// Follows a [`Batch`] from the threads that play it, and may stop it. `()` does neither.
pub trait Monitor: Sync {
    /// Whether to begin no more games, and to interrupt those that weights are playing.
    fn should_stop(&self) -> bool {
        false
    }

    /// How a game of weights stands, every few milliseconds.
    fn playing(&self, _number: u64, _so_far: Played) {}

    /// A game has just ended, perhaps before one with a lower number.
    fn finished(&self, _game: BatchGame) {}
}

impl Monitor for () {}

impl Batch {
    /// The games with these numbers, on as many threads as the machine has cores.
    pub fn new(simulation: Simulation, games: Range<u64>) -> Self {
        Self {
            simulation,
            games,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }

    /// Plays at most this many games at once.
    #[must_use]
    pub const fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Plays each game with a fresh `policy` and a fresh `dealer`, and gives it to `report` in the
    /// order of the games' numbers. For [`Weights`], [`play_weights`](Self::play_weights) is far
    /// faster.
    ///
    /// # Errors
    /// One that `dealer` or `report` gave. It stops the batch.
    pub fn play<P: Policy, E: Send>(
        &self,
        policy: impl Fn() -> P + Sync,
        dealer: impl Fn() -> Result<Box<dyn Dealer + Send>, E> + Sync,
        monitor: &dyn Monitor,
        report: impl FnMut(BatchGame) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        self.run(monitor, report, |number, _| {
            let played = self.simulation.play(number, &mut policy(), &mut *dealer()?);
            Ok(BatchGame::new(number, played, false))
        })
    }

    /// The same games as [`play`](Self::play) with `weights` as the policy, many times faster.
    ///
    /// # Errors
    /// One that `dealer` or `report` gave. It stops the batch.
    pub fn play_weights<E: Send>(
        &self,
        weights: &Weights,
        dealer: impl Fn() -> Result<Box<dyn Dealer + Send>, E> + Sync,
        monitor: &dyn Monitor,
        report: impl FnMut(BatchGame) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        self.run(monitor, report, |number, stopped| {
            let mut interrupted = false;
            let mut go_on = |so_far| {
                monitor.playing(number, so_far);
                interrupted = stopped();
                !interrupted
            };
            let simulation = &self.simulation;
            let played = simulation.play_weights(number, weights, &mut *dealer()?, &mut go_on);
            Ok(BatchGame::new(number, played, interrupted))
        })
    }

    /// Threads take games one by one in rising order, so those that have begun at any moment are
    /// the first ones, and a long game holds no other back.
    fn run<E: Send>(
        &self,
        monitor: &dyn Monitor,
        report: impl FnMut(BatchGame) -> Result<(), E> + Send,
        play: impl Fn(u64, &dyn Fn() -> bool) -> Result<BatchGame, E> + Sync,
    ) -> Result<Summary, E> {
        let (taken, failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let results = Mutex::new(InOrder {
            next: self.games.start,
            early: BTreeMap::new(),
            summary: Summary::default(),
            report,
        });
        let stopped = || monitor.should_stop() || failed.load(Relaxed);
        let play_games = || -> Result<(), E> {
            while !stopped()
                && let Some(number) = self.games.start.checked_add(taken.fetch_add(1, Relaxed))
                && self.games.contains(&number)
            {
                let game = play(number, &stopped)?;
                monitor.finished(game);
                // If `report` has panicked, the thread on which it did passes that on.
                let Ok(mut results) = results.lock() else {
                    break;
                };
                results.add(game)?;
            }
            Ok(())
        };
        let work = || play_games().inspect_err(|_| failed.store(true, Relaxed));
        thread::scope(|scope| {
            // A thread that the system refuses only makes the run slower.
            let others: Vec<_> = (1..self.threads.get())
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, work))
                .collect();
            others.into_iter().fold(work(), |all, other| {
                all.and(other.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        })?;
        let results = results.into_inner();
        Ok(results.unwrap_or_else(PoisonError::into_inner).summary)
    }
}

/// Games finish in any order, and are reported in the order of their numbers.
struct InOrder<F> {
    next: u64,
    early: BTreeMap<u64, BatchGame>,
    summary: Summary,
    report: F,
}

impl<F> InOrder<F> {
    fn add<E>(&mut self, game: BatchGame) -> Result<(), E>
    where
        F: FnMut(BatchGame) -> Result<(), E>,
    {
        self.early.insert(game.number, game);
        while let Some(game) = self.early.remove(&self.next) {
            // After an error no later game is reported, so the threads cannot change which it is.
            (self.report)(game)?;
            self.summary.add(game);
            self.next += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DealerSpec;

    fn batch(games: Range<u64>, threads: usize) -> Batch {
        let simulation = Simulation::new(6, 3).unwrap().with_max_pieces(60);
        Batch::new(simulation, games).with_threads(threads.try_into().unwrap())
    }

    #[test]
    fn neither_the_threads_nor_the_fast_path_change_a_game() {
        let (mut plain, mut fast) = (Vec::new(), Vec::new());
        let dealer = || DealerSpec::TrueRandom.build();
        let one = batch(5..35, 1).play(
            || Weights::BCTS,
            dealer,
            &(),
            |game| {
                plain.push(game);
                Ok(())
            },
        );
        let four = batch(5..35, 4).play_weights(&Weights::BCTS, dealer, &(), |game| {
            fast.push(game);
            Ok(())
        });
        assert_eq!((plain.len(), plain[0].number), (30, 5));
        assert_eq!((one, plain), (four, fast));
    }

    #[test]
    fn an_error_stops_a_batch_that_would_never_end() {
        let dealer = || DealerSpec::TrueRandom.build().map_err(drop);
        let report = |game: BatchGame| (game.number != 3).then_some(()).ok_or(());
        let played = batch(0..u64::MAX, 3).play_weights(&Weights::BCTS, dealer, &(), report);
        assert_eq!(played, Err(()));
    }
}
