//! Tasks for fourfive's developers: `cargo xtask --help`.

mod cargo;
mod dist;
mod gomoku_match;
mod key_timing;
mod load;
#[cfg(unix)]
mod perft;
mod simulator;
mod virtual_desktop;
mod web;

use std::path::PathBuf;

use clap::Parser;

/// Tasks for fourfive's developers
#[derive(Parser)]
enum Task {
    /// Build the browser's bundle, in web/ of the target folder
    Web(web::Bundle),
    /// Build the browser's bundle, and serve it with `fourfive serve`
    Serve {
        #[command(flatten)]
        bundle: web::Bundle,
        /// Studies and options for `fourfive serve`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Build a release archive, in dist/ of the target folder
    Dist(dist::Dist),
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
    /// Measure the server under load, and check that killing it loses nothing
    Load(load::Load),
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
        Task::Web(bundle) => bundle.build().map(drop),
        Task::Serve { bundle, arguments } => bundle.serve(&arguments),
        Task::Dist(dist) => dist.run(),
        #[cfg(unix)]
        Task::Perft {
            program,
            peer,
            queue,
            rounds,
        } => perft::run(&program, &peer, &queue, rounds),
        Task::GomokuMatch(games) => games.run(),
        Task::KeyTiming { program } => key_timing::run(&program),
        Task::Load(load) => load.run(),
        Task::Simulator {
            program,
            peer,
            pieces,
        } => simulator::run(&program, &peer, &pieces),
    }
}
