//! `fourfive blocks perft`

use std::{
    io::{IsTerminal, Write, stderr, stdout},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use fourfive_blocks::{Piece, perft};

#[derive(clap::Args)]
#[command(
    after_help = "The board is empty and 10 wide. Pieces move left, right, down and by SRS quarter turns; \
resting places that cover the same cells count once, and full rows clear. It runs on one thread. \
Seven pieces take seconds, and each further one up to 40 times as long.

Example:
  fourfive blocks perft IOLJSZT"
)]
pub(crate) struct Args {
    /// The pieces in order, as 1 to 12 of the letters I, J, L, O, S, T and Z
    queue: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let queue = Piece::parse_list(&args.queue).context("cannot read the queue")?;
    ensure!(
        !queue.is_empty(),
        "the queue is empty; give the pieces' letters, such as IOLJ"
    );
    let start = Instant::now();
    let count = perft(&queue)?;
    let seconds = start.elapsed().as_secs_f64();
    writeln!(stdout(), "{count}")?;
    // A shorter time says nothing about the rate.
    if stderr().is_terminal() && seconds >= 0.01 {
        let millions = count as f64 / seconds / 1e6;
        writeln!(stderr(), "{seconds:.2} s, {millions:.0} million nodes/s")?;
    }
    Ok(())
}
