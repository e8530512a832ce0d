//! Self-play, the trainer and matches between settings, for the example `tune`. No part of this
//! module is promised to stay.

#![allow(missing_debug_implementations, clippy::missing_errors_doc)]

mod fit;
mod games;

use std::num::NonZeroUsize;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng as _, SeedableRng},
};

pub use self::{
    fit::{first_weights, fit},
    games::{Lesson, opening, play},
};
use super::{Engine, weights::Weights};
use crate::Rule;

/// An engine from a description such as `weights=new.bin,futility=80`. What it leaves out is as
/// in the built-in engine.
pub fn engine(rule: Rule, description: &str) -> Result<Engine, String> {
    let mut engine = Engine::new(rule, 1 << 20);
    for (name, value) in description
        .split(',')
        .filter_map(|setting| setting.split_once('='))
    {
        let shape = &mut engine.shape;
        let setting = match name {
            "weights" => {
                let bytes = std::fs::read(value).map_err(|error| format!("{value}: {error}"))?;
                let weights =
                    Weights::from_bytes(&bytes).ok_or(format!("{value} is no file of weights"))?;
                engine = Engine {
                    shape: *shape,
                    ..Engine::with_weights(rule, 1 << 20, &weights)
                };
                continue;
            }
            "futility" => &mut shape.futility,
            "hopeless" => &mut shape.hopeless,
            "breadth" => &mut shape.breadth[0],
            "widening" => &mut shape.breadth[1],
            "reduction" => &mut shape.reduction,
            "reply" => &mut shape.reply,
            "fours" => &mut shape.fours,
            _ => return Err(format!("unknown setting {name:?}")),
        };
        *setting = value
            .parse()
            .map_err(|_| format!("{name} needs a whole number"))?;
    }
    Ok(engine)
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u64() as usize % NonZeroUsize::new(bound).unwrap_or(NonZeroUsize::MIN)
    }
}
