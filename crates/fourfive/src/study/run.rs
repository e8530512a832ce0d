//! `fourfive study run`

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use fourfive_store::{
    Admission, Applicant, Folder, StoreError, Writer, admit, default_data_folder,
};
use fourfive_study::{Bot, Moment, ParticipantId, Session, Study};

use crate::window;

#[derive(clap::Args)]
#[command(
    after_help = "To resume an interrupted session, run the command again with the same ID.

Examples:
  fourfive study run flow.toml --participant P01 --data data
  fourfive study run flow.toml --bot mixed --data pilot"
)]
pub(crate) struct Args {
    /// The study file, or `pytris` for the built-in study
    #[arg(default_value = "pytris")]
    file: PathBuf,
    /// The participant's ID: letters, digits, '-' and '_' [default: asked for; bot-1 for a bot]
    #[arg(long, value_name = "ID")]
    participant: Option<ParticipantId>,
    /// Where participants' folders go [default: fourfive-data in your documents or home folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Replace the study's seed, which with the ID gives random orders and the pieces
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play the study's music without asking
    #[arg(long, conflicts_with = "no_music")]
    music: bool,
    /// Play no music
    #[arg(long)]
    no_music: bool,
    /// Flag the session as a trial, which leaves the counterbalancing as it is
    #[arg(long)]
    pilot: bool,
    /// Let a bot play the session, with no window, on a simulated clock: novice, casual, skilled,
    /// expert, mixed (one of those, drawn from the ID), or the policy dellacherie, bcts, dt10 or dt20
    #[arg(long, value_name = "NAME")]
    bot: Option<Bot>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut study = super::open(&args.file)?.study;
    study.seed = args.seed.unwrap_or(study.seed);
    let Args {
        participant,
        data,
        pilot,
        ..
    } = args;
    let Some(bot) = args.bot else {
        let music = (args.music || args.no_music).then_some(args.music);
        return window::open!(fourfive_app::Start::Study(fourfive_app::StudyOptions {
            study,
            participant,
            data,
            music,
            pilot,
        }));
    };
    let data = data.unwrap_or_else(default_data_folder);
    let applicant = |participant| Applicant {
        bot: Some(bot.name(&study, &participant).into()),
        participant,
        pilot,
        music: args.music,
    };
    let (folder, admission) = match participant {
        Some(id) => admit(&data, &study, applicant(id))?,
        None => admit_unnamed(&data, &study, applicant)?,
    };
    play(bot, study, &folder, admission)
}

/// Takes the first of `bot-1`, `bot-2`... that is free.
fn admit_unnamed(
    data: &Path,
    study: &Study,
    applicant: impl Fn(ParticipantId) -> Applicant,
) -> Result<(Folder, Admission)> {
    let mut number = 0;
    loop {
        number += 1;
        let id = format!("bot-{number}");
        if data.join(&id).exists() {
            continue;
        }
        match admit(data, study, applicant(id.parse()?)) {
            Err(StoreError::Taken { .. } | StoreError::Busy(_)) => {}
            admitted => return Ok(admitted?),
        }
    }
}

fn play(mut bot: Bot, study: Study, folder: &Folder, admission: Admission) -> Result<()> {
    let mut moment = Moment {
        clock: Duration::ZERO,
        wall: jiff::ZonedDateTime::now(),
        sound: false,
    };
    let (mut session, verb) = match admission {
        Admission::New(enrolment) => (
            Session::new(study, enrolment, &moment)?,
            "played a session of",
        ),
        Admission::Resume(history) => (
            Session::resume(study, *history, &moment)?,
            "resumed a session and finished it in",
        ),
    };
    let writer = Writer::start(folder, || {});
    loop {
        writer.send(session.take_output());
        if writer.failure().is_some() || !bot.act(&mut session, &mut moment) {
            break;
        }
    }
    writer
        .finish()
        .context("the session has stopped; what was written is kept, and the same ID resumes it")?;
    let zip = folder.pack()?;
    writeln!(
        stdout(),
        "{} {verb} {} min on a simulated clock.\nLogs:   {}\nPacked: {}",
        bot.name(session.study(), &session.enrolment().participant),
        moment.clock.as_secs().div_ceil(60),
        folder.path().display(),
        zip.display()
    )?;
    Ok(())
}
