//! Trains the versus bot's network by self-play, and compares two networks or searches.

use std::{fs, path::PathBuf, str::FromStr, time::Instant};

use anyhow::{Context, Result};
use clap::Parser;
use fourfive_blocks::{
    Duel, Rng,
    tuning::{Learner, Player, SelfPlay},
};

#[derive(Parser)]
enum Command {
    /// Play and learn by turns
    Train(Train),
    /// Play games between two players, each WEIGHTS,WIDTH[,TRUST[,GREED]]
    Compare {
        first: Entrant,
        second: Entrant,
        #[arg(long, default_value_t = 200)]
        games: u64,
    },
}

#[derive(clap::Args)]
struct Train {
    /// Where to write the weights
    out: PathBuf,
    /// Weights to start from [default: random]
    #[arg(long)]
    from: Option<PathBuf>,
    /// How many pieces to play, in millions
    #[arg(long)]
    millions: f64,
    #[arg(long, default_value_t = 1)]
    width: usize,
    #[arg(long, default_value_t = 1)]
    depth: usize,
    /// How often a sample is learned from, on average
    #[arg(long, default_value_t = 2)]
    reuse: usize,
    /// How many recent samples are kept
    #[arg(long, default_value_t = 500_000)]
    memory: usize,
    /// The first learning rate; it falls to a tenth
    #[arg(long, default_value_t = 0.001)]
    rate: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone)]
struct Entrant(Player);

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<_> = text.split(',').collect();
        let number = |index: usize| parts.get(index).map(|part| part.parse::<f32>()).transpose();
        let width = number(1)?.context("the width is missing")? as usize;
        let player = Player::new(&fs::read(parts[0])?, width, 12);
        Ok(Self(player.with(number(2)?, number(3)?)))
    }
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Train(args) => train(&args)?,
        Command::Compare {
            first,
            second,
            games,
        } => compare(&[first.0, second.0], games),
    }
    Ok(())
}

fn train(args: &Train) -> Result<()> {
    let mut rng = Rng::new(args.seed);
    let from = args.from.as_ref().map(fs::read).transpose()?;
    let mut learner = Learner::new(from.as_deref(), &mut rng);
    let (mut games, start) = (SelfPlay::default(), Instant::now());
    let total = (args.millions * 1e6) as u64;
    let mut reported = (0, 0, 0);
    while games.pieces < total {
        let (player, before) = (
            Player::new(&learner.weights(), args.width, args.depth),
            games.pieces,
        );
        while games.pieces < before + 4096 {
            games.play(&player, &mut rng, args.memory);
        }
        // A trained network would only learn a small memory by heart.
        if from.is_some() && games.pieces < args.memory as u64 / 5 {
            continue;
        }
        let rate = args.rate * (1.0 - 0.9 * before as f64 / total as f64);
        let count = args.reuse * (games.pieces - before) as usize;
        let error = learner.learn(&games, count, rate as f32, &mut rng);
        let pieces = (games.pieces - reported.0) as f64;
        if pieces >= total as f64 / 15.0 || games.pieces >= total {
            println!(
                "{:.0} s, {} pieces: {:.3} attack per piece, {:.0} pieces a game, error {error:.2}",
                start.elapsed().as_secs_f64(),
                games.pieces,
                (games.attack - reported.1) as f64 / pieces,
                pieces / 2.0 / (games.games - reported.2) as f64,
            );
            reported = (games.pieces, games.attack, games.games);
            fs::write(&args.out, learner.weights())?;
        }
    }
    Ok(())
}

fn compare(players: &[Player; 2], games: u64) {
    let (mut wins, mut attack, mut rounds, mut nodes) = ([0; 2], [0; 2], 0, 0);
    let start = Instant::now();
    for seed in 0..games {
        let mut duel = Duel::new(seed);
        let mut lost = [false; 2];
        while lost == [false; 2] && duel.rounds() < 1000 {
            for (side, player) in players.iter().enumerate() {
                let mut search = player.search(duel.position(side));
                let best = search.finish().expect("the current piece has room");
                attack[side] += duel.play_unchecked(side, best.first).attack();
                nodes += search.nodes();
            }
            lost = duel.end_round();
        }
        rounds += duel.rounds();
        for side in 0..2 {
            wins[side] += u32::from(lost[1 - side] && !lost[side]);
        }
    }
    println!(
        "wins {wins:?} of {games}; attack per piece {:.3?}; {} pieces a game; {:.1} million nodes/s",
        attack.map(|rows| f64::from(rows) / f64::from(rounds)),
        u64::from(rounds) / games,
        nodes as f64 / start.elapsed().as_secs_f64() / 1e6,
    );
}
