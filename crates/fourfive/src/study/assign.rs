//! `fourfive study assign`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::Result;
use fourfive_store::StudyFile;
use fourfive_study::Plan;

#[derive(clap::Args)]
#[command(
    after_help = "Each ID gets a slot, which decides its group and its order of conditions. Only these IDs can \
then take part. IDs that are already in the roster keep their slots.

Example:
  fourfive study assign flow.toml --participants 24"
)]
pub(crate) struct Args {
    /// The study file, which is changed
    file: PathBuf,
    /// How many participants the roster is to have, up to 10000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    participants: u32,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let study = StudyFile::open(&args.file)?
        .assign(args.participants)?
        .study;
    let mut roster: Vec<_> = study.roster.iter().collect();
    roster.sort_by_key(|(_, slot)| **slot);
    let out = &mut stdout().lock();
    writeln!(out, "{:<8} {:>5}  Games", "ID", "Slot")?;
    for (id, slot) in &roster {
        let plan = Plan::new(&study, id, Some(**slot));
        let games: Vec<_> = plan
            .games(0)
            .map(|game| game.condition.name.as_str())
            .collect();
        let group = plan.group.as_ref().map(|group| format!("[{group}] "));
        writeln!(
            out,
            "{id:<8} {slot:>5}  {}{}",
            group.unwrap_or_default(),
            games.join(", ")
        )?;
    }
    let (file, count, cycle) = (args.file.display(), roster.len(), study.cycle());
    writeln!(
        out,
        "\n{file} has a roster of {count}. Pack it or copy it to each machine, and give each person one ID."
    )?;
    if !count.is_multiple_of(cycle) {
        eprintln!("warning: the design is balanced only over a multiple of {cycle} participants");
    }
    Ok(())
}
