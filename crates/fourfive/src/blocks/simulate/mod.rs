//! `fourfive blocks simulate`

mod choices;
mod monitor;
mod output;
mod report;

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use fourfive_blocks::{Batch, GameEnd, Simulation};

use self::{
    choices::{NamedDealer, NamedPolicy},
    monitor::{TerminalMonitor, was_interrupted},
    output::Output,
    report::Report,
};
use super::script_file::SettingArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Game k depends only on the seed and k: any number of threads, and any split by \
--first-game, gives the same games.

Examples:
  fourfive blocks simulate --policy bcts --dealer nicetris,bust-head --height 10 --games 100
  fourfive blocks simulate --policy dt10 --dealer skewed-random:40 --json"
)]
pub(crate) struct Args {
    /// The bot: dellacherie, bcts, dt10, dt20 or a file of weights; several with commas
    #[arg(long, value_name = "P", value_delimiter = ',', default_value = "bcts")]
    policy: Vec<NamedPolicy>,
    /// Who chooses the pieces: nicetris, grab-bag, true-random, skewed-random, bust-head, nes or a script such as mine.rhai; several with commas. A setting
    /// follows a colon: skewed-random:40, bust-head:SZ, sequence:IOT
    #[arg(
        long,
        value_name = "D",
        value_delimiter = ',',
        default_value = "true-random"
    )]
    dealer: Vec<NamedDealer>,
    #[command(flatten)]
    dealer_settings: SettingArgs,
    /// The board's rows, 4 to 64. On 20, one game of bcts takes tens of millions of pieces
    #[arg(long, value_name = "H", default_value_t = 10)]
    height: u8,
    /// Games per policy and dealer
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// The seed of the whole run
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once, up to 1024 [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Cut each game short after this many pieces
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000_000))]
    max_pieces: Option<u64>,
    /// The number of the first game, for splitting a run
    #[arg(long, value_name = "K", default_value_t = 0)]
    first_game: u64,
    /// Print a line of JSON per policy and dealer instead of the table
    #[arg(long)]
    json: bool,
    /// Also write a row per game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a page that compares the dealers in figures
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl Args {
    pub(crate) fn with_dealer_settings(mut self) -> Result<Self> {
        let scripts = self.dealer.iter_mut().filter_map(NamedDealer::script_mut);
        self.dealer_settings.apply(scripts)?;
        Ok(self)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let simulation = Simulation::new(args.height, args.seed)?
        .with_max_pieces(args.max_pieces.unwrap_or(u64::MAX));
    let end = args
        .first_game
        .checked_add(args.games)
        .context("--first-game plus --games is too large")?;
    let mut batch = Batch::new(simulation, args.first_game..end);
    if let Some(threads) = args.threads {
        batch = batch.with_threads(usize::from(threads).try_into()?);
    }
    let mut report = Report::new(args)?;
    let mut output = Output::new(args)?;
    let pairs = (args.policy.len() * args.dealer.len()) as u64;
    let monitor = TerminalMonitor::new(args.games.saturating_mul(pairs))?;
    for policy in &args.policy {
        for dealer in &args.dealer {
            let started = Instant::now();
            let summary = batch.play_weights(
                &policy.weights,
                || Ok(report.counting(dealer.build()?)),
                &monitor,
                |game| match game.end {
                    GameEnd::DealerFailed => Err(dealer.failure(&simulation, policy, game.number)),
                    _ => {
                        report.game(game);
                        output.game(policy, dealer, game)
                    }
                },
            )?;
            let seconds = started.elapsed().as_secs_f64();
            report.summary(policy, dealer, &summary);
            monitor
                .bar
                .suspend(|| output.summary(policy, dealer, &summary, seconds))?;
        }
    }
    drop(monitor);
    output.finish()?;
    report.finish(was_interrupted())?;
    ensure!(
        !was_interrupted(),
        "interrupted; the results cover only the games that had begun"
    );
    Ok(())
}
