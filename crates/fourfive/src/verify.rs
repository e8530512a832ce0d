//! `fourfive verify`

use std::{
    fs::File,
    io::{BufReader, Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use fourfive_store::{LogPath, find_logs};
use fourfive_study::log::{Checked, read_game, read_session};
use rayon::prelude::*;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if all logs agree with their replay, and with 1 if not.

Example:
  fourfive verify fourfive-data/P01"
)]
pub(crate) struct Args {
    /// A log, or a folder with logs at any depth
    path: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let logs = find_logs(&args.path)?;
    ensure!(
        !logs.is_empty(),
        "{} holds no game-*.jsonl or session.jsonl",
        args.path.display()
    );
    let results: Vec<_> = logs.par_iter().map(check).collect();
    let mut out = stdout().lock();
    let (mut interrupted, mut failed) = (0, 0);
    for (path, result) in results {
        match result {
            Ok(checked) => {
                interrupted += usize::from(!checked.complete);
                writeln!(out, "{}: {}", path.display(), describe(checked))?;
            }
            Err(fault) => {
                failed += 1;
                eprintln!("{}:{fault}", path.display());
            }
        }
    }
    ensure!(
        failed == 0,
        "{failed} of {} logs failed the check",
        logs.len()
    );
    let cut_short = if interrupted > 0 {
        format!(" ({interrupted} interrupted)")
    } else {
        String::new()
    };
    writeln!(out, "All {} logs agree{cut_short}.", logs.len())?;
    Ok(())
}

fn check(log: &LogPath) -> (&Path, Result<Checked, String>) {
    let (LogPath::Session(path) | LogPath::Game(path)) = log;
    let input = File::open(path)
        .map(BufReader::new)
        .map_err(|error| format!(" cannot be read: {error}"));
    let checked = input.and_then(|input| {
        match log {
            LogPath::Session(_) => read_session(input, |_, _| {}),
            LogPath::Game(_) => read_game(input, |_, _| {}),
        }
        .map_err(|fault| fault.to_string())
    });
    (path, checked)
}

fn describe(checked: Checked) -> String {
    let state = if checked.complete {
        "ok"
    } else {
        "interrupted; agrees as far as it goes"
    };
    let torn: String = checked
        .torn_lines
        .iter()
        .map(|line| format!("; line {line} is torn and was skipped"))
        .collect();
    format!("{state} ({} records){torn}", checked.records)
}
