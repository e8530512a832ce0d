//! Commands in, answers out.

use std::{
    io::{self, BufRead, Write},
    time::Instant,
};

use crate::{brain::Brain, command::Command, input::Input};

/// Answers each command, until `END`, the end of `from`, or the reader of `to` leaves.
pub fn hold(from: impl BufRead + Send + 'static, mut to: impl Write) -> anyhow::Result<()> {
    let mut input = Input::listen(from)?;
    let mut brain = Brain::new(input.ending());
    let mut answered = Instant::now();
    while let Some((command, arrived)) = Command::read(&mut input) {
        // A script sends commands ahead of the answers; each still has its whole time.
        let answer = command.and_then(|command| brain.obey(command, arrived.max(answered)));
        if let Some(line) = answer.unwrap_or_else(|error| Some(format!("ERROR {error:#}"))) {
            answered = Instant::now();
            match writeln!(to, "{line}").and_then(|()| to.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                written => written?,
            }
        }
    }
    input.finish()
}
