//! `fourfive blocks bot`

use std::io::{stdin, stdout};

use anyhow::{Result, ensure};

#[derive(clap::Args)]
#[command(
    after_help = "It reads and writes one JSON object per line, and thinks on one thread from `start` or `play` until \
`suggest`, so the front end's wait sets its strength.

To have it play another bot, name it in a --bot of `fourfive blocks match`.

Example:
  fourfive blocks bot"
)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> Result<()> {
    let mut faults = 0;
    fourfive_tbp::serve(stdin(), stdout(), |fault| {
        eprintln!("error: {fault}");
        faults += 1;
    })?;
    ensure!(faults == 0, "{faults} of the lines could not be followed");
    Ok(())
}
