//! The Gomoku engine behind the Gomocup (Piskvork) protocol, on standard input and output.

mod brain;
mod command;
mod input;
mod limits;
mod stones;
mod swap2;
mod thinker;

use std::{
    io::{self, Write},
    time::Instant,
};

use clap::Parser;

use self::{brain::Brain, command::Command, input::Input};

/// The Gomoku engine of fourfive, for Piskvork and other managers that speak the Gomocup protocol
#[derive(Parser)]
#[command(
    name = "pbrain-fourfive",
    version,
    after_help = "It reads commands on standard input, and answers on standard output. The manager sets the \
rule, the time and the memory with INFO.

Example:
  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | pbrain-fourfive"
)]
struct Cli;

fn main() -> anyhow::Result<()> {
    Cli::parse();
    let mut input = Input::listen()?;
    let mut brain = Brain::new(input.ending());
    let mut output = io::stdout().lock();
    let mut answered = Instant::now();
    while let Some((command, arrived)) = Command::read(&mut input) {
        // A script sends commands ahead of the answers; each still has its whole time.
        let answer = command.and_then(|command| brain.obey(command, arrived.max(answered)));
        if let Some(line) = answer.unwrap_or_else(|error| Some(format!("ERROR {error:#}"))) {
            answered = Instant::now();
            match writeln!(output, "{line}").and_then(|()| output.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
    }
    Ok(())
}
