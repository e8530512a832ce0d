//! `fourfive study ...`

mod run;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Sit a session of the Pytris study, or let a bot play one
    Run(run::Args),
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Run(args) => run::run(args),
    }
}
