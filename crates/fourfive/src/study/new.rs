//! `fourfive study new`

use std::{
    fs::File,
    io::{ErrorKind, Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use fourfive_study::Template;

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
    let written =
        File::create_new(&args.file).and_then(|mut file| file.write_all(args.from.text.as_bytes()));
    if written
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
    {
        bail!("{path} already exists; choose another name");
    }
    written.with_context(|| format!("cannot write {path}"))?;
    writeln!(
        stdout(),
        "Wrote {path} from the template {}. Edit it in any text editor, then run:\n  fourfive study check \"{path}\"",
        args.from.name
    )?;
    Ok(())
}
