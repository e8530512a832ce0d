//! `fourfive gomoku ...`

mod inspect;
mod solve;
mod source;

use anyhow::Result;

use crate::window;

#[derive(clap::Args)]
#[command(after_help = "Without a command, the window opens.\n\nExample:\n  fourfive gomoku")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Draw a record's board, with its result and forbidden points
    Inspect(inspect::Args),
    /// Look for a forced win for the side to move
    Solve(solve::Args),
}

pub(crate) fn run(args: Args) -> Result<()> {
    match args.command {
        None => window::open(window::Start::Gomoku),
        Some(Command::Inspect(args)) => inspect::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
    }
}
