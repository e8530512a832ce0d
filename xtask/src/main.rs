//! Tasks for fourfive's developers: `cargo run -p xtask -- --help`.

mod key_timing;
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
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::KeyTiming { program } => key_timing::run(&program),
    }
}
