//! What a match came to, as text and as JSON.

use std::{fmt, time::Duration};

use fourfive_statistics::wilson_interval;
use fourfive_tbp::{BotCommand, GameOutcome};
use serde::Serialize;
use serde_json::{Value, json};

use super::Args;

/// The most forfeits whose reasons the text lists.
const LISTED: usize = 10;

pub(super) struct Report {
    sides: [Side; 2],
    games: u32,
    move_ms: u64,
    seed: u64,
    reasons: Vec<Forfeit>,
}

#[derive(Default)]
struct Side {
    name: String,
    wins: u32,
    forfeits: u32,
    pieces: u64,
    attack: u64,
    time: Duration,
}

#[derive(Serialize)]
struct Forfeit {
    game: u32,
    /// 1 or 2.
    bot: usize,
    reason: String,
}

impl Side {
    fn per_piece(&self, total: f64) -> f64 {
        total / self.pieces.max(1) as f64
    }

    fn attack_per_piece(&self) -> f64 {
        self.per_piece(self.attack as f64)
    }

    fn ms_per_move(&self) -> f64 {
        self.per_piece(self.time.as_secs_f64() * 1e3)
    }
}

impl Report {
    pub(super) fn new(commands: &[BotCommand; 2], args: &Args) -> Self {
        Self {
            sides: commands.each_ref().map(|command| Side {
                name: command.to_string(),
                ..Side::default()
            }),
            games: 0,
            move_ms: args.move_ms,
            seed: args.seed,
            reasons: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, game: u32, outcome: GameOutcome) {
        self.games += 1;
        let is_decided = outcome[0].lost != outcome[1].lost;
        for ((bot, side), tally) in (1..).zip(&mut self.sides).zip(outcome) {
            side.wins += u32::from(is_decided && !tally.lost);
            side.pieces += u64::from(tally.pieces);
            side.attack += u64::from(tally.attack);
            side.time += tally.time;
            if let Some(name) = tally.name.filter(|name| !name.is_empty()) {
                side.name = name;
            }
            if let Some(fault) = tally.fault {
                side.forfeits += 1;
                let reason = fault.to_string();
                self.reasons.push(Forfeit { game, bot, reason });
            }
        }
    }

    fn draws(&self) -> u32 {
        self.games - self.sides[0].wins - self.sides[1].wins
    }

    /// The first bot's share of the points, and its interval. A draw is half a point.
    fn score(&self) -> Option<(f64, [f64; 2])> {
        let points = f64::from(self.sides[0].wins) + f64::from(self.draws()) / 2.0;
        let share = points / f64::from(self.games);
        (self.games > 0).then(|| (share, wilson_interval(share, self.games)))
    }

    pub(super) fn standing(&self) -> String {
        format!("({} to {})", self.sides[0].wins, self.sides[1].wins)
    }

    pub(super) fn json(&self) -> Value {
        let sides = self.sides.each_ref();
        json!({
            "bots": sides.map(|side| &side.name),
            "games": self.games,
            "move_ms": self.move_ms,
            "seed": self.seed.to_string(),
            "wins": sides.map(|side| side.wins),
            "draws": self.draws(),
            "forfeits": sides.map(|side| side.forfeits),
            "score": self.score().map(|(share, _)| share),
            "interval": self.score().map(|(_, interval)| interval),
            "pieces": sides.map(|side| side.pieces),
            "attack_per_piece": sides.map(Side::attack_per_piece),
            "ms_per_move": sides.map(Side::ms_per_move),
            "forfeit_reasons": self.reasons,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "bot   wins  forfeits  attack per piece  ms per move")?;
        for (number, side) in (1..).zip(&self.sides) {
            let (attack, ms) = (side.attack_per_piece(), side.ms_per_move());
            let Side {
                name,
                wins,
                forfeits,
                ..
            } = side;
            writeln!(
                f,
                "{number:<3} {wins:>6} {forfeits:>9} {attack:>17.3} {ms:>12.1}  {name}"
            )?;
        }
        writeln!(f, "games: {}, draws: {}", self.games, self.draws())?;
        if let Some((share, [low, high])) = self.score() {
            let [share, low, high] = [share, low, high].map(|share| share * 100.0);
            writeln!(
                f,
                "bot 1 scores {share:.1}% (95% interval {low:.1}% to {high:.1}%)"
            )?;
        }
        for Forfeit { game, bot, reason } in self.reasons.iter().take(LISTED) {
            writeln!(f, "bot {bot} forfeited game {game}: {reason}")?;
        }
        match self.reasons.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => writeln!(f, "--json lists the other {more} forfeits"),
        }
    }
}
