//! The `fourfive` program: one module per command.

mod blocks;
mod collection;
mod gomoku;
mod progress;
mod replay;
mod serve;
mod study;
mod verify;
mod window;

use std::{io::ErrorKind, process::ExitCode};

use clap::{Parser, Subcommand};

/// Blocks (Tetris-style) and Gomoku, for players and for studies whose logs replay exactly.
///
/// Without a command, the window opens at the home screen.
#[derive(Parser)]
#[command(name = "fourfive", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Blocks
    #[command(visible_alias = "tetris")]
    Blocks(blocks::Args),
    /// Play Gomoku, or inspect and solve its records
    Gomoku(gomoku::Args),
    /// Run a study
    #[command(subcommand)]
    Study(study::Command),
    /// Serve studies by link, the games in the browser, and Gomoku rooms
    Serve(serve::Args),
    /// Watch a logged game: play, pause, scrub and step by piece
    Replay(replay::Args),
    /// Replay logs and compare every derived record
    Verify(verify::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => window::open(window::Start::Home),
        Some(Command::Blocks(args)) => blocks::run(args),
        Some(Command::Gomoku(args)) => gomoku::run(args),
        Some(Command::Study(command)) => study::run(command),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    // A reader that has left, as `head` does, needs no message.
    if error
        .downcast_ref::<std::io::Error>()
        .is_none_or(|e| e.kind() != ErrorKind::BrokenPipe)
    {
        eprintln!("error: {error:#}");
    }
    ExitCode::FAILURE
}
