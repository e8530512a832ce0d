//! Trains the engine's weights by self-play, and plays matches between settings.
//!
//! `cargo run --release -p fourfive-gomoku --features tuning --example tune -- --help`

use std::{fs, path::PathBuf, time::Instant};

use anyhow::{Error, Result};
use clap::Parser;
use fourfive_gomoku::{Colour, tuning};
use rayon::prelude::*;

/// An engine is a list of settings such as weights=new.bin,futility=80; "-" is the built-in one
#[derive(Parser)]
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
        /// Openings
        #[arg(long, default_value_t = 150)]
        pairs: u64,
        /// Nodes per move
        #[arg(long, default_value_t = 5000)]
        nodes: u64,
    },
    /// Print balanced openings, one per line, as offsets from the centre
    Openings {
        /// How many
        count: u64,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Train {
            out,
            from,
            games,
            nodes,
            seed,
        } => train(&out, from, &games, nodes, seed),
        Task::Match {
            champion,
            challengers,
            pairs,
            nodes,
        } => challengers
            .iter()
            .try_for_each(|challenger| play_match(challenger, &champion, pairs, nodes)),
        Task::Openings { count } => {
            let lines: Vec<String> = (0..count)
                .into_par_iter()
                .map_init(
                    || engine("-"),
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

fn engine(description: &str) -> fourfive_gomoku::Engine {
    tuning::engine(description).expect("the description was checked")
}

fn train(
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
        tuning::engine(&player).map_err(Error::msg)?;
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
                .map_init(|| [engine(&player), engine(&player)], play)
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

fn play_match(challenger: &str, champion: &str, pairs: u64, nodes: u64) -> Result<()> {
    [challenger, champion]
        .into_iter()
        .try_for_each(|text| tuning::engine(text).map(drop).map_err(Error::msg))?;
    let play_pair = |[ours, theirs]: &mut [_; 2], seed| {
        let opening = tuning::opening(theirs, seed, nodes, 100);
        let points = |winner: Option<Colour>, colour| {
            winner.map_or(0.5, |winner| f64::from(winner == colour))
        };
        let as_black = points(
            tuning::play(opening.clone(), [ours, theirs], nodes).0,
            Colour::Black,
        );
        (as_black
            + points(
                tuning::play(opening, [theirs, ours], nodes).0,
                Colour::White,
            ))
            / 2.0
    };
    let scores: Vec<f64> = (0..pairs)
        .into_par_iter()
        .map_init(|| [engine(challenger), engine(champion)], play_pair)
        .collect();
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let error = (scores
        .iter()
        .map(|score| (score - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0)
        / count)
        .sqrt();
    println!(
        "{challenger}: {:.1}% +-{:.1} over {} games",
        100.0 * mean,
        196.0 * error,
        2 * pairs
    );
    Ok(())
}
