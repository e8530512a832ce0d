//! The simulator.

use std::num::NonZeroUsize;

use fourfive_blocks::{Batch, GameEnd, Monitor, Simulation, Weights};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{
    bad_value,
    dealer::{AnyDealer, DealerArgument, Failure},
    interrupt::interruptible,
};

struct Stopping<'a>(&'a (dyn Fn() -> bool + Sync));

impl Monitor for Stopping<'_> {
    fn should_stop(&self) -> bool {
        self.0()
    }
}

/// The mean lines and half of their interval, and each game's lines, placements and top-out.
type Results = (Option<f64>, Option<f64>, Vec<(u64, u64, bool)>);

/// `policy` is the name of a published one or, if it has `=`, weights as their file gives them.
#[pyfunction]
pub(crate) fn simulate(
    py: Python<'_>,
    policy: &str,
    dealer: &str,
    game: (u8, u64, Option<u64>),
    numbers: (u64, u64),
    threads: NonZeroUsize,
) -> PyResult<Results> {
    let ((height, seed, max_pieces), (first, end)) = (game, numbers);
    let weights = match policy.contains('=') {
        true => policy.parse().map_err(|error| {
            let words = format!("{error}");
            bad_value(
                words
                    .split_once(": ")
                    .map_or(&*words, |(_line, cause)| cause),
            )
        })?,
        false => Weights::named(policy).map_err(bad_value)?,
    };
    let dealer: serde_json::Value = serde_json::from_str(dealer).map_err(bad_value)?;
    let dealer =
        AnyDealer::try_from(serde_json::from_value::<DealerArgument>(dealer).map_err(bad_value)?)?;
    let simulation = Simulation::new(height, seed).map_err(bad_value)?;
    let batch = Batch::new(
        simulation.with_max_pieces(max_pieces.unwrap_or(u64::MAX)),
        first..end,
    );
    let (failure, mut games) = (Failure::default(), Vec::new());
    let summary = interruptible(py, |stop| {
        batch.with_threads(threads).play_weights(
            &weights,
            || dealer.build(&failure),
            &Stopping(stop),
            |game| {
                if game.end == GameEnd::DealerFailed {
                    return Err(PyRuntimeError::new_err(
                        failure.get().cloned().unwrap_or_default(),
                    ));
                }
                games.push((
                    game.played.lines,
                    game.played.placements,
                    game.played.topped_out,
                ));
                Ok(())
            },
        )
    })??;
    Ok((summary.mean_lines(), summary.ci95(), games))
}
