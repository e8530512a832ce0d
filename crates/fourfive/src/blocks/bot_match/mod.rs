//! `fourfive blocks match`

mod report;

use std::{
    io::{Write, stdout},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use fourfive_blocks::Rng;
use fourfive_tbp::{BotCommand, Referee};

use self::report::Report;
use crate::progress;

#[derive(clap::Args)]
#[command(
    after_help = "Both bots get the same pieces, and lock one each per round. Only one of them runs at a time. A bot that \
hangs, dies or plays an illegal move forfeits that game. Ctrl+C reports the games that have ended.

Example:
  fourfive blocks match --bot 'fourfive blocks bot' --bot ./cold-clear-2 --games 20 --move-ms 50"
)]
pub(crate) struct Args {
    /// A program that speaks the Tetris Bot Protocol, with its arguments; give two
    #[arg(long = "bot", value_name = "CMD", required = true)]
    bots: Vec<BotCommand>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// How long each bot thinks before it is asked for a move
    #[arg(long, value_name = "T", default_value_t = 50, value_parser = value_parser!(u64).range(0..=600_000))]
    move_ms: u64,
    /// How long a bot may then take to answer
    #[arg(long, value_name = "T", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=600_000))]
    answer_ms: u64,
    /// Chooses the pieces and the holes of the garbage
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// After so many pieces each, a game is a draw
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    max_pieces: u32,
    /// How many games to play at once; each needs a core of its own
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    jobs: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn run(args: &Args) -> Result<()> {
    let commands: [BotCommand; 2] = (args.bots.clone().try_into()).map_err(|bots: Vec<_>| {
        anyhow!(
            "a match needs --bot twice, for two bots, and has {}",
            bots.len()
        )
    })?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?;
    let mut rng = Rng::new(args.seed);
    let mut half = move || u64::from(rng.below(u32::MAX));
    let games = Mutex::new((1..=args.games).map(move |number| (number, half() << 32 | half())));
    let report = Mutex::new(Report::new(&commands, args));
    let bar = progress::bar(args.games.into());
    let work = || -> Result<()> {
        let [move_time, patience] = [args.move_ms, args.answer_ms].map(Duration::from_millis);
        let mut referee = Referee::new(commands.clone(), move_time, patience);
        let next = || games.lock().ok()?.next();
        while let Some((number, seed)) = next() {
            let goes_on = |rounds| rounds < args.max_pieces && !INTERRUPTED.load(Relaxed);
            let outcome = referee.play(seed, goes_on)?;
            if INTERRUPTED.load(Relaxed) {
                break;
            }
            let mut report = report.lock().expect("no thread panics");
            report.add(number, outcome);
            bar.set_message(report.standing());
            bar.inc(1);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..args.jobs).map(|_| scope.spawn(work)).collect();
        (threads.into_iter()).try_for_each(|thread| thread.join().expect("no thread panics"))
    })?;
    drop(bar);
    let report = report.into_inner().expect("no thread panics");
    match args.json {
        true => writeln!(stdout(), "{}", report.json())?,
        false => write!(stdout(), "{report}")?,
    }
    ensure!(!INTERRUPTED.load(Relaxed), "the match was interrupted");
    Ok(())
}
