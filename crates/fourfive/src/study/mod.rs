//! `fourfive study ...`

mod assign;
mod check;
mod export;
mod new;
mod release;
mod report;
mod run;

use std::path::Path;

use anyhow::Result;
use fourfive_store::StudyFile;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a commented study file to start from
    New(new::Args),
    /// Check a study file, and print its plan and length
    Check(check::Args),
    /// Sit a session, or let a bot play one
    Run(Box<run::Args>),
    /// Write a roster of IDs and slots into a study, for machines that share no folder
    Assign(assign::Args),
    /// Free the slot of a participant who will not finish
    Release(release::Args),
    /// Turn logs into tables: CSV, a workbook or BIDS
    Export(export::Args),
    /// Make one page of figures, data quality and methods from the logs
    Report(report::Args),
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Run(args) => run::run(*args),
        Command::Assign(args) => assign::run(&args),
        Command::Release(args) => release::run(args),
        Command::Export(args) => export::run(&args),
        Command::Report(args) => report::run(&args),
    }
}

/// Reads a study file and prints its warnings.
pub(crate) fn open(path: &Path) -> Result<StudyFile> {
    let file = StudyFile::open(path)?;
    for warning in &file.warnings {
        eprintln!("warning: {}:{warning}", path.display());
    }
    Ok(file)
}
