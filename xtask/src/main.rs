//! Tasks for fourfive's developers: `cargo run -p xtask -- --help`.

mod gomoku_match;
mod key_timing;
#[cfg(unix)]
mod perft;
mod simulator;
mod virtual_desktop;

use std::path::PathBuf;

use clap::Parser;

/// Tasks for fourfive's developers
#[derive(Parser)]
enum Task {
    /// Time the move generator and cobra-movegen's side by side
    #[cfg(unix)]
    Perft {
        /// The fourfive program to measure: a release build
        program: PathBuf,
        /// cobra-movegen's bin/bench
        peer: PathBuf,
        /// The pieces to count
        #[arg(long, default_value = "IOLJSZT")]
        queue: String,
        /// How often to run each
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
        rounds: u16,
    },
    /// Play Gomoku against another Gomocup engine, refereed by c-gomoku-cli
    GomokuMatch(gomoku_match::Match),
    /// Measure how well a study's log times keys (Linux, with Xvfb and openbox)
    KeyTiming {
        /// The fourfive program to measure
        program: PathBuf,
    },
    /// Measure the simulator beside mdptetris
    Simulator {
        /// The fourfive program to measure
        program: PathBuf,
        /// A built mdptetris_play_games
        peer: PathBuf,
        /// Its data/pieces4.dat
        pieces: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        #[cfg(unix)]
        Task::Perft {
            program,
            peer,
            queue,
            rounds,
        } => perft::run(&program, &peer, &queue, rounds),
        Task::GomokuMatch(games) => games.run(),
        Task::KeyTiming { program } => key_timing::run(&program),
        Task::Simulator {
            program,
            peer,
            pieces,
        } => simulator::run(&program, &peer, &pieces),
    }
}
