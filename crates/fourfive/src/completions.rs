//! `fourfive completions`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples, once the folder exists:
  fourfive completions bash > ~/.local/share/bash-completion/completions/fourfive
  fourfive completions fish > ~/.config/fish/completions/fourfive.fish")]
pub(crate) struct Args {
    /// The shell that is to read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    let mut command = crate::Cli::command();
    clap_complete::generate(args.shell, &mut command, "fourfive", &mut script);
    Ok(stdout().write_all(&script)?)
}
