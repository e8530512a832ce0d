//! `fourfive blocks ...`

mod perft;
mod play;
mod script_file;
mod simulate;

use anyhow::Result;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Without a command, the window opens at the game.

Examples:
  fourfive blocks --rules modern --mode sprint
  fourfive blocks simulate --dealer nicetris,bust-head --games 20"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Let bots play many simplified games, to see how hard a dealer is
    Simulate(simulate::Args),
    /// Count the ways to lock a queue of pieces, to check and time the SRS move generator
    Perft(perft::Args),
}

pub(crate) fn run(args: Args) -> Result<()> {
    match args.command {
        None => play::run(args.play),
        Some(Command::Simulate(args)) => simulate::run(&args.with_dealer_settings()?),
        Some(Command::Perft(args)) => perft::run(&args),
    }
}
