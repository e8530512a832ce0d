//! Another program as the brain of the opponent in a timed game.

use std::{
    sync::mpsc::{Receiver, Sender, TryRecvError, channel},
    task::Poll,
    thread,
    time::Duration,
};

use fourfive_blocks::{Brain, Move, Position};

use crate::{BotCommand, BotProcess};

const THINKING: Duration = Duration::from_millis(120);
const PATIENCE: Duration = Duration::from_secs(3);

/// A thread talks to the program, so the game never waits for it. Dropping it ends both.
#[derive(Debug)]
pub struct ProgramBrain {
    positions: Sender<Position>,
    moves: Receiver<Move>,
    /// How many positions have not been answered. Only the answer to the last one counts.
    open: usize,
}

impl ProgramBrain {
    /// Starts the program. If it forfeits, `tell` hears why, and the brain gives up.
    pub fn launch(command: BotCommand, tell: impl Fn(String) + Send + 'static) -> Self {
        let ((positions, asked), (answers, moves)) = (channel(), channel());
        thread::spawn(move || {
            let play = || -> Result<(), Box<dyn std::error::Error>> {
                let mut bot = BotProcess::launch(&command)?;
                bot.greet()?;
                for position in &asked {
                    _ = answers.send(bot.think(&position, THINKING, PATIENCE)?);
                }
                Ok(())
            };
            play().unwrap_or_else(|fault| tell(fault.to_string()));
        });
        Self {
            positions,
            moves,
            open: 0,
        }
    }
}

impl Brain for ProgramBrain {
    fn begin(&mut self, position: &Position) {
        self.open += 1;
        _ = self.positions.send(position.clone());
    }

    fn poll(&mut self) -> Poll<Option<Move>> {
        match self.moves.try_recv() {
            Ok(mv) => {
                self.open -= 1;
                if self.open == 0 {
                    Poll::Ready(Some(mv))
                } else {
                    Poll::Pending
                }
            }
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
        }
    }
}
