//! `fourfive study visits`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use fourfive_store::{default_data_folder, sessions_of};
use fourfive_study::Study;

#[derive(clap::Args)]
#[command(
    after_help = "Those who are due come first. Bots and pilots are not listed.

Example:
  fourfive study visits training.toml --data data"
)]
pub(crate) struct Args {
    /// The study file
    file: PathBuf,
    /// Where participants' folders are [default: fourfive-data in your documents or home folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let study = super::open(&args.file)?.study;
    ensure!(
        !study.visits().is_empty(),
        "{} has no step of type \"visit\"",
        args.file.display()
    );
    let (data, now) = (
        args.data.unwrap_or_else(default_data_folder),
        jiff::Timestamp::now(),
    );
    let mut people = Vec::new();
    for (history, over) in sessions_of(&data, &study)? {
        let header = history.header;
        if header.player == "human" && !header.pilot {
            // Each goes on in the version that they began.
            let visits = serde_json::from_value::<Study>(header.study)?.visits();
            let outlook = history.visits.outlook(&visits, now, over);
            people.push((header.participant.to_string(), visits.len(), outlook));
        }
    }
    let out = &mut stdout().lock();
    if people.is_empty() {
        writeln!(
            out,
            "Nobody has begun {} in {}.",
            study.name,
            data.display()
        )?;
    }
    people.sort_by_key(|(.., outlook)| (!outlook.due, !outlook.awaited));
    let width = people.iter().map(|(id, ..)| id.len()).max().unwrap_or(0);
    for (id, count, outlook) in people {
        let (done, next) = (outlook.done, outlook.next);
        write!(out, "{id:width$}  {done} of {count} done. {next}.")?;
        if !outlook.missed.is_empty() {
            write!(out, " Missed: {}.", outlook.missed.join(", "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
