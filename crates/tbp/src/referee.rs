//! Games between two bots.

use std::{
    io,
    time::{Duration, Instant},
};

use fourfive_blocks::Duel;

use crate::{BotCommand, BotProcess, Fault};

/// What one side did in a game.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Its name, if it got so far as to give one.
    pub name: Option<String>,
    /// The pieces that it locked.
    pub pieces: u32,
    /// The rows that those sent or cancelled.
    pub attack: u32,
    /// The time that it had for them, its answers included.
    pub time: Duration,
    /// Whether it topped out or forfeited.
    pub lost: bool,
    /// Why it forfeited, if it did.
    pub fault: Option<Fault>,
}

/// How a game went. It is a draw if both or neither lost.
pub type GameOutcome = [Tally; 2];

/// Plays games between two programs, of which only one runs at a time. One that has forfeited is
/// started afresh for the next game.
#[derive(Debug)]
pub struct Referee {
    commands: [BotCommand; 2],
    bots: [Option<BotProcess>; 2],
    move_time: Duration,
    patience: Duration,
}

impl Referee {
    /// Each bot thinks for `move_time`, and then has `patience` to answer.
    pub const fn new(commands: [BotCommand; 2], move_time: Duration, patience: Duration) -> Self {
        Self {
            commands,
            bots: [None, None],
            move_time,
            patience,
        }
    }

    /// Plays a game for as long as `goes_on` agrees, which is asked with the number of rounds
    /// played. It fails only if a program cannot be started.
    pub fn play(&mut self, seed: u64, goes_on: impl Fn(u32) -> bool) -> io::Result<GameOutcome> {
        let mut tallies = GameOutcome::default();
        let mut bots = Vec::new();
        for (side, tally) in tallies.iter_mut().enumerate() {
            let kept = self.bots[side].take();
            let mut bot = kept.map_or_else(|| BotProcess::launch(&self.commands[side]), Ok)?;
            match bot.greet() {
                Ok(name) => tally.name = Some(name.to_owned()),
                Err(fault) => (tally.lost, tally.fault) = (true, Some(fault)),
            }
            bot.set_running(false);
            bots.push(bot);
        }
        let mut duel = Duel::new(seed);
        while tallies.iter().all(|tally| !tally.lost) && goes_on(duel.rounds()) {
            for (side, (bot, tally)) in bots.iter_mut().zip(&mut tallies).enumerate() {
                let start = Instant::now();
                match bot.think(duel.position(side), self.move_time, self.patience) {
                    Ok(mv) => {
                        tally.time += start.elapsed();
                        tally.pieces += 1;
                        tally.attack += duel.play_unchecked(side, mv).attack();
                    }
                    Err(fault) => {
                        bot.set_running(false);
                        tally.fault = Some(fault);
                    }
                }
            }
            for (tally, topped_out) in tallies.iter_mut().zip(duel.end_round()) {
                tally.lost = topped_out || tally.fault.is_some();
            }
        }
        for ((kept, bot), tally) in self.bots.iter_mut().zip(bots).zip(&tallies) {
            *kept = tally.fault.is_none().then_some(bot);
        }
        Ok(tallies)
    }
}
