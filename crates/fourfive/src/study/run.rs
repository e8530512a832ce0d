//! `fourfive study run`

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use fourfive_store::{Folder, StoreError, Writer, default_data_folder};
use fourfive_study::{Bot, Enrolment, Moment, ParticipantId, Session, Study};

use crate::window::{self, Start};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  fourfive study run --participant P01 --no-music
  fourfive study run --bot dellacherie --data pilot")]
pub(crate) struct Args {
    /// The participant's ID: letters, digits, '-' and '_' [default: asked for; bot-1 for a bot]
    #[arg(long, value_name = "ID")]
    participant: Option<ParticipantId>,
    /// Where participants' folders go [default: fourfive-data in your documents or home folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The study's seed, which with the ID gives the order and the pieces
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play music during the games [default: asked for]
    #[arg(long, conflicts_with = "no_music")]
    music: bool,
    /// Play no music
    #[arg(long)]
    no_music: bool,
    /// Let a bot (dellacherie) play the session, with no window, on a simulated clock
    #[arg(long, value_name = "NAME")]
    bot: Option<Bot>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut study = Study::pytris();
    study.seed = args.seed.unwrap_or(study.seed);
    let Args {
        participant, data, ..
    } = args;
    match args.bot {
        Some(bot) => {
            let data = data.unwrap_or_else(default_data_folder);
            let (folder, participant) = bot_folder(&data, participant)?;
            let enrolment = Enrolment {
                participant,
                bot: Some(bot.name().into()),
                music: args.music,
            };
            play(bot, study, enrolment, &folder)
        }
        None => {
            let music = (args.music || args.no_music).then_some(args.music);
            window::open(Start::Study {
                study,
                participant,
                data,
                music,
            })
        }
    }
}

/// The folder for `id`, or else for the first of `bot-1`, `bot-2`... that is free.
fn bot_folder(data: &Path, id: Option<ParticipantId>) -> Result<(Folder, ParticipantId)> {
    if let Some(id) = id {
        return Ok((Folder::create(data, &id)?, id));
    }
    let mut number = 0;
    loop {
        number += 1;
        let id = format!("bot-{number}").parse()?;
        match Folder::create(data, &id) {
            Err(StoreError::Taken(_)) => {}
            created => return Ok((created?, id)),
        }
    }
}

fn play(mut bot: Bot, study: Study, enrolment: Enrolment, folder: &Folder) -> Result<()> {
    let mut moment = Moment {
        clock: Duration::ZERO,
        wall: jiff::ZonedDateTime::now(),
        sound: false,
    };
    let mut session = Session::new(study, enrolment, &moment)?;
    let writer = Writer::start(folder, || {});
    while writer.failure().is_none() && bot.act(&mut session, &mut moment) {
        writer.send(session.take_output());
    }
    writer.finish()?;
    let zip = folder.pack()?;
    writeln!(
        stdout(),
        "{} played a session of {} simulated minutes.\nLogs:   {}\nPacked: {}",
        bot.name(),
        moment.clock.as_secs().div_ceil(60),
        folder.path().display(),
        zip.display()
    )?;
    Ok(())
}
