//! `fourfive study pack`

mod archive;
mod layout;
mod program;

use std::{
    env,
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use fourfive_store::StoreError;

use self::program::Program;
use crate::{new_file, progress};

#[derive(clap::Args)]
#[command(
    after_help = "A participant unpacks the zip and double-clicks the program, which starts this study and \
nothing else. At the end it shows the file to send back. Each participant's group and order \
are drawn from their ID. For groups of exactly equal size, first make a roster with `fourfive study \
assign`.

Examples:
  fourfive study pack flow.toml
  fourfive study pack flow.toml --program windows/fourfive.exe --out for-windows.zip"
)]
pub(crate) struct Args {
    /// The study file, or `pytris` for the built-in study
    file: PathBuf,
    /// The fourfive program for the participants' system: Windows, macOS or Linux [default: this one]
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// The zip to write; it must not exist yet [default: the study's name and the system, such as
    /// flow-windows.zip]
    #[arg(long, value_name = "ZIP")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let file = super::open(&args.file)?;
    file.admit_newcomers()?;
    if let Some(why) = file.study.needs_browser() {
        anyhow::bail!("{}: {why}", args.file.display());
    }
    ensure!(file.study.allocation.is_none(), StoreError::BlocksInPack);
    let path = args.program.map_or_else(env::current_exe, Ok);
    let program = Program::read(&path.context("cannot find this program; give --program")?)?;
    let (study, system) = (&file.study, program.system);
    let usual = || format!("{}-{system}.zip", study.name).to_lowercase().into();
    let out = args.out.unwrap_or_else(usual);
    new_file::check(&out)?;

    let entries = layout::entries(&file, &program)?;
    let spinner = progress::spinner("Packing");
    new_file::write(&out, &archive::zip(&entries)?)?;
    drop(spinner);

    for doubt in program.doubts() {
        eprintln!("warning: {doubt}");
    }
    Ok(writeln!(
        stdout(),
        "Wrote {}, for {system}. Participants unpack it and double-click {}.\nHash: {}",
        out.display(),
        layout::icon(system),
        study.hash()
    )?)
}
