//! `fourfive verify`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use fourfive_store::Log;
use fourfive_study::log::Checked;
use rayon::prelude::*;

use crate::{collection, progress};

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if all logs agree with their replay, and with 1 if not.

Example:
  fourfive verify fourfive-data/P01"
)]
pub(crate) struct Args {
    /// A log, a zip, or a folder with both at any depth
    path: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let collection = collection::scan(&args.path)?;
    let logs: Vec<&Log> = collection.logs().collect();
    let bar = progress::bar(logs.len() as u64);
    let results: Vec<_> = logs
        .par_iter()
        .map(|log| log.verify())
        .inspect(|_| bar.inc(1))
        .collect();
    drop(bar);
    let mut out = stdout().lock();
    let (mut interrupted, mut faults) = (0, Vec::new());
    for (log, result) in logs.iter().zip(results) {
        match result {
            Ok(checked) => {
                interrupted += usize::from(!checked.complete);
                writeln!(out, "{}: {}", log.name(), describe(&checked))?;
            }
            Err(fault) => faults.push(fault),
        }
    }
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    ensure!(
        faults.is_empty(),
        "{} of {} logs failed the check",
        faults.len(),
        logs.len()
    );
    ensure!(
        collection.problems.is_empty(),
        "some logs are missing, unreadable or at odds with others; see the warnings above"
    );
    match logs.len() {
        1 => write!(out, "The log agrees")?,
        count => write!(out, "All {count} logs agree")?,
    }
    if interrupted > 0 {
        write!(out, " ({interrupted} interrupted)")?;
    }
    if collection.copies > 0 {
        write!(out, "; identical copies are counted once")?;
    }
    Ok(writeln!(out, ".")?)
}

fn describe(checked: &Checked) -> String {
    let state = if checked.complete {
        "ok"
    } else if checked.records == 0 {
        "interrupted before its first record"
    } else {
        "interrupted; agrees as far as it goes"
    };
    let torn = checked
        .torn_lines
        .iter()
        .map(|line| format!("; line {line} is torn and was skipped"));
    format!(
        "{state} ({} records){}",
        checked.records,
        torn.collect::<String>()
    )
}
