//! The program, run as a user runs it.

mod bots;
mod crash;
mod dealer_report;
mod downloads;
mod export;
mod gomoku;
mod gomoku_text;
mod help;
mod lab;
mod names;
mod pack;
mod pack_for_hosts;
mod perft;
mod pilot;
mod program;
mod replay;
mod report;
#[cfg(unix)]
mod serve;
mod simulate;
mod study_file;
mod templates;
