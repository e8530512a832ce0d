//! Trains the engine's weights by self-play, and plays matches between settings.
//!
//! `cargo run --release -p fourfive-gomoku --features tuning --example tune -- --help`

use std::{fs, path::PathBuf, time::Instant};

use anyhow::{Context, Error, Result};
use clap::{Args, Parser, Subcommand};
use fourfive_gomoku::{Colour, Rule, tuning};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use rayon::prelude::*;

/// An engine is a list of settings such as weights=new.bin,futility=80; "-" is the built-in one
#[derive(Parser)]
struct Options {
    /// freestyle, standard or renju
    #[arg(long, global = true, default_value = "freestyle")]
    rule: Rule,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Play rounds of games, and after each fit weights to the last three rounds
    Train {
        /// The file to write, which each later round plays with
        out: PathBuf,
        /// Who plays the first round [default: a guess, for training from nothing]
        #[arg(long)]
        from: Option<String>,
        /// The games of each round
        #[arg(long, value_delimiter = ',', required = true)]
        games: Vec<u64>,
        /// Nodes per move
        #[arg(long, default_value_t = 3000)]
        nodes: u64,
        /// The number of the first opening
        #[arg(long, default_value_t = 1 << 32)]
        seed: u64,
    },
    /// Play each opening with both colours, and print each challenger's score
    Match {
        /// The engine to beat
        champion: String,
        /// The engines that try
        challengers: Vec<String>,
        #[command(flatten)]
        length: Length,
    },
    /// Try several settings in one match: in each pair of games, a coin decides for each setting which engine has which value
    Survey {
        /// Settings with two values each, such as futility=50:70
        #[arg(required = true, num_args = 1..=32, value_parser = parse_factor)]
        factors: Vec<[String; 2]>,
        /// What both engines share
        #[arg(long, default_value = "-")]
        base: String,
        #[command(flatten)]
        length: Length,
    },
    /// Print balanced openings, one per line, as offsets from the centre
    Openings {
        /// How many
        count: u64,
    },
}

#[derive(Args, Clone, Copy)]
struct Length {
    /// Openings
    #[arg(long, default_value_t = 150)]
    pairs: u64,
    /// Nodes per move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// The number of the first opening
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn parse_factor(text: &str) -> Result<[String; 2]> {
    let (name, values) = text.split_once('=').context("write NAME=OLD:NEW")?;
    let values: [&str; 2] = values.split_once(':').context("write NAME=OLD:NEW")?.into();
    Ok(values.map(|value| format!("{name}={value}")))
}

fn main() -> Result<()> {
    let Options { rule, task } = Options::parse();
    match task {
        Task::Train {
            out,
            from,
            games,
            nodes,
            seed,
        } => train(rule, &out, from, &games, nodes, seed),
        Task::Match {
            champion,
            challengers,
            length,
        } => challengers
            .iter()
            .try_for_each(|challenger| play_match(rule, challenger, &champion, length)),
        Task::Survey {
            factors,
            base,
            length,
        } => survey(rule, &factors, &base, length),
        Task::Openings { count } => {
            let lines: Vec<String> = (0..count)
                .into_par_iter()
                .map_init(
                    || engine(rule, "-"),
                    |judge, seed| {
                        let game = tuning::opening(judge, 1 << 48 | seed, 100_000, 60);
                        let offsets = game.moves().iter().map(|point| {
                            format!(
                                "{},{}",
                                i32::from(point.column()) - 7,
                                i32::from(point.row()) - 7
                            )
                        });
                        offsets.collect::<Vec<_>>().join(", ")
                    },
                )
                .collect();
            println!("{}", lines.join("\n"));
            Ok(())
        }
    }
}

fn engine(rule: Rule, description: &str) -> fourfive_gomoku::Engine {
    tuning::engine(rule, description).expect("the description was checked")
}

fn train(
    rule: Rule,
    out: &PathBuf,
    from: Option<String>,
    rounds: &[u64],
    nodes: u64,
    mut seed: u64,
) -> Result<()> {
    let trained = format!(
        "{},weights={}",
        from.as_deref().unwrap_or("-"),
        out.display()
    );
    if from.is_none() {
        fs::write(out, tuning::first_weights())?;
    }
    let mut player = from.unwrap_or_else(|| trained.clone());
    let (mut lessons, mut sizes) = (Vec::new(), Vec::new());
    for games in rounds {
        tuning::engine(rule, &player).map_err(Error::msg)?;
        let (started, before) = (Instant::now(), lessons.len());
        let play = |[black, white]: &mut [_; 2], seed| {
            tuning::play(
                tuning::opening(black, seed, nodes, 300),
                [black, white],
                nodes,
            )
            .1
        };
        lessons.par_extend(
            (seed..seed + games)
                .into_par_iter()
                .map_init(|| [engine(rule, &player), engine(rule, &player)], play)
                .flatten(),
        );
        seed += games;
        sizes.push(lessons.len() - before);
        if sizes.len() > 3 {
            lessons.drain(..sizes.remove(0));
        }
        let (weights, [value, order]) = tuning::fit(&lessons);
        fs::write(out, weights)?;
        println!(
            "{} positions; held-out loss of value {value:.4}, of move order {order:.4}; {:.0?}",
            lessons.len(),
            started.elapsed()
        );
        player.clone_from(&trained);
    }
    Ok(())
}

fn play_match(rule: Rule, challenger: &str, champion: &str, length: Length) -> Result<()> {
    let scores = play_pairs(rule, length, |_| [challenger, champion].map(str::to_owned))?;
    print_score(challenger, &scores);
    Ok(())
}

fn survey(rule: Rule, factors: &[[String; 2]], base: &str, length: Length) -> Result<()> {
    let coin = |seed: u64, factor: usize| {
        (ChaCha8Rng::seed_from_u64(!seed).next_u32() >> factor & 1) as usize
    };
    let scores = play_pairs(rule, length, |seed| {
        [0, 1].map(|side| {
            let values = factors
                .iter()
                .enumerate()
                .map(|(factor, values)| values[coin(seed, factor) ^ side].as_str());
            [base]
                .into_iter()
                .chain(values)
                .collect::<Vec<_>>()
                .join(",")
        })
    })?;
    for (factor, [old, new]) in factors.iter().enumerate() {
        let of_new = |(seed, score): (u64, &f64)| [1.0 - score, *score][coin(seed, factor)];
        let scores: Vec<f64> = (length.seed..).zip(&scores).map(of_new).collect();
        print_score(&format!("{new} against {old}"), &scores);
    }
    Ok(())
}

/// The first engine's share of the points from each opening, played with both colours.
fn play_pairs(
    rule: Rule,
    length: Length,
    engines: impl Fn(u64) -> [String; 2] + Sync,
) -> Result<Vec<f64>> {
    let Length { pairs, nodes, seed } = length;
    let play_pair = |seed| {
        let [ours, theirs] =
            engines(seed).map(|text| tuning::engine(rule, &text).map_err(Error::msg));
        let (ours, theirs) = (&mut ours?, &mut theirs?);
        let opening = tuning::opening(theirs, seed, nodes, 100);
        let points = |winner: Option<Colour>, colour| {
            winner.map_or(0.5, |winner| f64::from(winner == colour))
        };
        let as_black = tuning::play(opening.clone(), [ours, theirs], nodes).0;
        let as_white = tuning::play(opening, [theirs, ours], nodes).0;
        Ok(points(as_black, Colour::Black).midpoint(points(as_white, Colour::White)))
    };
    (seed..seed + pairs)
        .into_par_iter()
        .map(play_pair)
        .collect()
}

fn print_score(name: &str, scores: &[f64]) {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    println!(
        "{name}: {:.1}% +-{:.1} over {} games",
        100.0 * mean,
        196.0 * error,
        2 * scores.len()
    );
}
