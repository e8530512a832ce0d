//! `fourfive blocks ...`

mod bot;
mod bot_match;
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
    /// Run the versus bot, which speaks the Tetris Bot Protocol on standard input and output
    Bot(bot::Args),
    /// Referee versus games between two bots of the Tetris Bot Protocol
    Match(bot_match::Args),
    /// Count the ways to lock a queue of pieces, to check and time the SRS move generator
    Perft(perft::Args),
}

pub(crate) fn run(args: Args) -> Result<()> {
    match args.command {
        None => play::run(args.play),
        Some(Command::Simulate(args)) => simulate::run(&args.with_dealer_settings()?),
        Some(Command::Bot(args)) => bot::run(&args),
        Some(Command::Match(args)) => bot_match::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
    }
}
