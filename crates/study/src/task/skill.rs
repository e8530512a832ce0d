//! How well and how quickly a bot plays.

use std::ops::Range;

use fourfive_blocks::{Rng, Weights};

#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub(crate) name: &'static str,
    pub(crate) weights: Weights,
    /// The most by which it misjudges a place, in the units of [`Weights::rate`].
    pub(crate) noise: u32,
    /// Whether it tucks, spins, holds and allows for gravity.
    pub(crate) nimble: bool,
    /// From a piece's appearance to the first key.
    pub(crate) reaction_ms: Range<u32>,
    pub(crate) key_held_ms: Range<u32>,
    pub(crate) between_keys_ms: Range<u32>,
    /// The percentage of pieces at which it hesitates, which gives latencies their long tail.
    hesitations: u32,
    /// By how many percent one bot's noise and times may differ from those above.
    spread: u32,
}

/// From the worst to the best.
pub(crate) const LEVELS: [Skill; 4] = [
    Skill::level("novice", 16, false, 550..1100, 130..300, 20),
    Skill::level("casual", 10, false, 380..720, 80..190, 12),
    Skill::level("skilled", 6, true, 250..460, 40..110, 6),
    Skill::level("expert", 2, true, 150..280, 15..55, 2),
];

pub(crate) const POLICIES: [Skill; 4] = [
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
    pub(crate) fn individual(mut self, rng: &mut Rng) -> Self {
        let spread = self.spread;
        let mut percent = || 100 - spread + rng.below(2 * spread + 1);
        self.noise = self.noise * percent() / 100;
        for times in [&mut self.reaction_ms, &mut self.between_keys_ms] {
            scale(times, percent());
        }
        self
    }

    /// How long it may look before it acts.
    pub(crate) fn reaction_ms(&self, rng: &mut Rng) -> Range<u32> {
        let Range { start, end } = self.reaction_ms;
        if self.hesitations > 0 && rng.below(100) < self.hesitations {
            end..3 * end
        } else {
            start..end
        }
    }
}

pub(crate) fn scale(times: &mut Range<u32>, percent: u32) {
    *times = times.start * percent / 100..times.end * percent / 100;
}
