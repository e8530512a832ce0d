//! How well and how quickly a bot plays.

use std::{ops::Range, time::Duration};

use fourfive_blocks::{Autopilot, Game, Rng, Weights};
use fourfive_gomoku::Level;

#[derive(Clone, Debug)]
pub(super) struct Skill {
    pub(super) name: &'static str,
    weights: Weights,
    /// The most by which it misjudges a place, in the units of [`Weights::rate`].
    noise: u32,
    /// Whether it tucks, spins, holds and allows for gravity.
    nimble: bool,
    /// From a piece's appearance to the first key.
    reaction_ms: Range<u32>,
    pub(super) key_held_ms: Range<u32>,
    pub(super) between_keys_ms: Range<u32>,
    /// The percentage of pieces at which it hesitates, which gives latencies their long tail.
    hesitations: u32,
    /// By how many percent one bot's noise and times may differ from those above.
    spread: u32,
}

/// The time per row at and below which a nimble bot hurries.
const FAST: Duration = Duration::from_millis(100);

/// From the worst to the best.
pub(super) const LEVELS: [Skill; 4] = [
    Skill::level("novice", 16, false, 550..1100, 130..300, 20),
    Skill::level("casual", 10, false, 380..720, 80..190, 12),
    Skill::level("skilled", 6, true, 250..460, 40..110, 6),
    Skill::level("expert", 2, true, 150..280, 15..55, 2),
];

pub(super) const POLICIES: [Skill; 4] = [
    Skill::policy("dellacherie", Weights::DELLACHERIE),
    Skill::policy("bcts", Weights::BCTS),
    Skill::policy("dt10", Weights::DT10),
    Skill::policy("dt20", Weights::DT20),
];

impl Skill {
    const fn policy(name: &'static str, weights: Weights) -> Self {
        Self {
            name,
            weights,
            noise: 0,
            nimble: false,
            reaction_ms: 180..340,
            key_held_ms: 40..80,
            between_keys_ms: 40..100,
            hesitations: 0,
            spread: 0,
        }
    }

    const fn level(
        name: &'static str,
        noise: u32,
        nimble: bool,
        reaction_ms: Range<u32>,
        between_keys_ms: Range<u32>,
        hesitations: u32,
    ) -> Self {
        Self {
            noise: noise * Weights::SCALE as u32,
            nimble,
            reaction_ms,
            between_keys_ms,
            hesitations,
            spread: 20,
            ..Self::policy(name, Weights::DELLACHERIE)
        }
    }

    /// One player of this skill: a little quicker or slower, and more or less careful.
    pub(super) fn individual(mut self, rng: &mut Rng) -> Self {
        let spread = self.spread;
        let mut percent = || 100 - spread + rng.below(2 * spread + 1);
        self.noise = self.noise * percent() / 100;
        for times in [&mut self.reaction_ms, &mut self.between_keys_ms] {
            scale(times, percent());
        }
        self
    }

    /// Its times, suited to the present gravity and key repeat of `game`.
    pub(super) fn suited_to(mut self, game: &Game) -> Self {
        if self.nimble && game.time_per_row() <= FAST {
            scale(&mut self.key_held_ms, 60);
            scale(&mut self.between_keys_ms, 60);
            if game.rules().previews > 0 {
                // It has made its plan from the preview.
                scale(&mut self.reaction_ms, 25);
            }
        }
        let repeat_ms = game
            .rules()
            .first_repeat()
            .map(|wait| wait.as_millis() as u32);
        if let Some(limit) = repeat_ms.filter(|limit| *limit < self.key_held_ms.end) {
            self.key_held_ms = limit / 2..limit;
        }
        self
    }

    /// How long it may look at the next piece.
    pub(super) fn reaction_ms(&self, rng: &mut Rng) -> Range<u32> {
        let Range { start, end } = self.reaction_ms;
        if self.hesitations > 0 && rng.below(100) < self.hesitations {
            end..3 * end
        } else {
            start..end
        }
    }

    /// How long it may think about a move of Gomoku.
    pub(super) fn thinking_ms(&self, rng: &mut Rng) -> Range<u32> {
        let mut times = self.reaction_ms(rng);
        scale(&mut times, 600);
        times
    }

    /// The computer's level that chooses its moves of Gomoku: 1 for a novice, up to 4 for an
    /// expert, and 2 for a policy.
    pub(super) fn gomoku_level(&self) -> Level {
        let place = LEVELS.iter().position(|level| level.name == self.name);
        Level::new(place.map_or(2, |place| place as u8 + 1))
            .expect("there are more than four levels")
    }

    pub(super) fn autopilot(&self, seed: u64) -> Autopilot {
        let autopilot = Autopilot::new(self.weights).with_noise(self.noise, seed);
        if self.nimble {
            autopilot
        } else {
            autopilot.with_straight_drops()
        }
    }
}

fn scale(times: &mut Range<u32>, percent: u32) {
    *times = times.start * percent / 100..times.end * percent / 100;
}
