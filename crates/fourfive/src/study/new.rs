//! `fourfive study new`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::Result;
use fourfive_study::Template;

use crate::new_file;

#[derive(clap::Args)]
#[command(after_help = "Templates:
  pytris     ten timed games under five dealers
  flow       too slow, adaptive and too fast
  workload   three speeds, each rated on the NASA-TLX
  gomoku     five in a row against a weak and a stronger computer

Example:
  fourfive study new --from flow flow.toml")]
pub(crate) struct Args {
    /// The template to copy
    #[arg(long, value_name = "TEMPLATE", default_value = "pytris")]
    from: Template,
    /// The file to write; it must not exist yet
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let path = args.file.display();
    new_file::write(&args.file, args.from.text.as_bytes())?;
    writeln!(
        stdout(),
        "Wrote {path} from the template {}. Edit it in any text editor, then run:\n  fourfive study check \"{path}\"",
        args.from.name
    )?;
    Ok(())
}
