//! Tasks for fourfive's developers: `cargo run -p xtask -- --help`.

mod key_timing;
mod simulator;
mod virtual_desktop;

use std::path::PathBuf;

use clap::Parser;

/// Tasks for fourfive's developers
#[derive(Parser)]
enum Task {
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
        Task::KeyTiming { program } => key_timing::run(&program),
        Task::Simulator {
            program,
            peer,
            pieces,
        } => simulator::run(&program, &peer, &pieces),
    }
}
