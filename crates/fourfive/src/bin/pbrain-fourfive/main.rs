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

use self::{brain::Brain, command::Command, input::Input};

fn main() -> anyhow::Result<()> {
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
