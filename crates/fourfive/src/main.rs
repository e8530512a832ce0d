//! The `fourfive` program: one module per command.

#![cfg_attr(
    not(feature = "window"),
    allow(unused, reason = "what is made ready for the window has no taker")
)]

mod address;
mod blocks;
mod collection;
mod completions;
#[cfg(windows)]
mod console;
mod gomoku;
#[cfg(test)]
mod help_tests;
#[cfg(feature = "window")]
mod host;
#[cfg(feature = "window")]
mod lab;
mod new_file;
mod packed;
mod progress;
mod replay;
mod report_file;
mod serve;
mod start;
mod study;
mod verify;
mod window;

use std::{io::ErrorKind, process::ExitCode};

use clap::{Parser, Subcommand};

/// Blocks (Tetris-style) and Gomoku, for players and for studies whose logs replay exactly.
#[derive(Parser)]
#[command(
    name = "fourfive",
    version,
    after_help = "Without a command, the window opens at the home screen; a program from `study pack` opens its \
study. Each command has its own --help.

Examples:
  fourfive
  fourfive blocks --rules modern
  fourfive gomoku --level 3
  fourfive study run --bot dellacherie --data pilot"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Blocks, or let bots rate its dealers
    #[command(visible_alias = "tetris")]
    Blocks(Box<blocks::Args>),
    /// Play Gomoku, or inspect and solve its records
    Gomoku(gomoku::Args),
    /// Write, run, pack and analyse a study
    #[command(subcommand)]
    Study(study::Command),
    /// Test the equipment of an EEG, scanner or eye-tracking room
    #[cfg(feature = "window")]
    #[command(subcommand)]
    Lab(lab::Command),
    /// Serve studies by link, the games in the browser, and rooms for two
    Serve(serve::Args),
    /// Watch a logged game: play, pause, scrub and step by piece
    Replay(replay::Args),
    /// Check that logs are whole and agree with a replay of their games
    Verify(verify::Args),
    /// Print a script that lets a shell complete fourfive's commands
    Completions(completions::Args),
}

fn main() -> ExitCode {
    #[cfg(windows)]
    let double_clicked = std::env::args_os().len() == 1 && console::close_if_ours();

    let result = match Cli::parse().command {
        None => start::run(),
        Some(Command::Blocks(args)) => blocks::run(*args),
        Some(Command::Gomoku(args)) => gomoku::run(args),
        Some(Command::Study(command)) => study::run(command),
        #[cfg(feature = "window")]
        Some(Command::Lab(command)) => lab::run(&command),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    #[cfg(windows)]
    if double_clicked {
        console::show_error(&format!("{error:#}"));
    }
    // A reader that has left, as `head` does, needs no message.
    if error
        .downcast_ref::<std::io::Error>()
        .is_none_or(|e| e.kind() != ErrorKind::BrokenPipe)
    {
        eprintln!("error: {error:#}");
    }
    ExitCode::FAILURE
}
