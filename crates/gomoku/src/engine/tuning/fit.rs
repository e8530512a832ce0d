//! Fits the weights by logistic regression: values to chances, and ranks to the moves chosen.
//!
//! A code's weight is a sum of terms for its patterns, for their pairs and for itself, so that a
//! rare code takes after its relatives.

use super::{
    Dice,
    games::{Lesson, has_value},
};
use crate::engine::{
    pattern::{CODES, COMBINATIONS},
    weights::{Part, SITUATIONS, WEIGHTS},
};

const TERMS_PER_PART: usize = 14 + 14 * 14 + CODES;
const BATCH: usize = 512;
const EPOCHS: usize = 8;

/// The terms that add up to each weight, in log odds.
fn terms() -> Vec<Vec<usize>> {
    let of_code = |part: usize, code: usize| {
        let four = COMBINATIONS[code].map(|pattern| pattern as usize);
        let pairs = (0..4).flat_map(|a| (a + 1..4).map(move |b| 14 + 14 * four[a] + four[b]));
        let all = four.into_iter().chain(pairs).chain([14 + 14 * 14 + code]);
        let counts = part >= Part::Attack as usize || has_value(code);
        all.filter(|_| counts)
            .map(|term| part * TERMS_PER_PART + term)
            .collect()
    };
    let situations = (0..SITUATIONS).map(|index| vec![4 * TERMS_PER_PART + index]);
    (0..4 * CODES)
        .map(|index| of_code(index / CODES, index % CODES))
        .chain(situations)
        .collect()
}

/// A guess by pattern, good enough to begin self-play with.
fn first_terms() -> Vec<f32> {
    const WORTH: [f32; 14] = [
        0., 0., 0., 0., 0.005, 0.02, 0.03, 0.04, 0.04, 0.12, 0.15, 0.12, 0.5, 1.,
    ];
    let mut values = vec![0.0; 4 * TERMS_PER_PART + SITUATIONS];
    for (part, factor) in [1.2, -0.8, 16.0, 12.0].into_iter().enumerate() {
        for (pattern, worth) in WORTH.into_iter().enumerate() {
            values[part * TERMS_PER_PART + pattern] = factor * worth;
        }
    }
    values
}

fn sums(terms: &[Vec<usize>], values: &[f32]) -> Vec<f32> {
    terms
        .iter()
        .map(|terms| terms.iter().map(|term| values[*term]).sum())
        .collect()
}

fn bytes(weights: &[f32]) -> Vec<u8> {
    weights
        .iter()
        .flat_map(|weight| ((weight * 200.0).round() as i16).to_le_bytes())
        .collect()
}

/// The file of weights that training from nothing starts with.
pub fn first_weights() -> Vec<u8> {
    bytes(&sums(&terms(), &first_terms()))
}

/// A file of weights, and the mean losses of value and move order on the last twentieth of the
/// lessons, which is kept out of the fit.
pub fn fit(lessons: &[Lesson]) -> (Vec<u8>, [f32; 2]) {
    let (taught, held_out) = lessons.split_at(lessons.len() - lessons.len() / 20);
    let (terms, mut values, mut dice) = (terms(), first_terms(), Dice::new(0));
    let mut moments = vec![[0.0f32; 2]; values.len()];
    let steps = EPOCHS * taught.len() / BATCH;
    for step in 0..steps {
        let (weights, mut slopes) = (sums(&terms, &values), vec![0.0; WEIGHTS]);
        for _ in 0..BATCH {
            learn(&taught[dice.below(taught.len())], &weights, &mut slopes);
        }
        let mut term_slopes = vec![0.0; values.len()];
        for (terms, slope) in terms.iter().zip(slopes) {
            terms.iter().for_each(|term| term_slopes[*term] += slope);
        }
        // Adam, with a rate that falls to nothing and a pull towards zero.
        let pace = (1.0 - step as f32 / steps as f32) * (step as f32 / 50.0).min(1.0);
        for (index, ((value, [mean, square]), slope)) in values
            .iter_mut()
            .zip(&mut moments)
            .zip(term_slopes)
            .enumerate()
        {
            let (rate, pull) = if index < 2 * TERMS_PER_PART {
                (0.002, 0.3)
            } else {
                (0.02, 0.01)
            };
            let slope = slope + pull * *value;
            (*mean, *square) = (
                0.9 * *mean + 0.1 * slope,
                0.99 * *square + 0.01 * slope * slope,
            );
            *value -= pace * rate * *mean / (square.sqrt() + 0.05);
        }
    }
    let (weights, mut unused) = (sums(&terms, &values), vec![0.0; WEIGHTS]);
    let losses = held_out
        .iter()
        .map(|lesson| learn(lesson, &weights, &mut unused));
    (
        bytes(&weights),
        losses.fold([0.0; 2], |sum, loss| {
            [0, 1].map(|index| sum[index] + loss[index] / held_out.len() as f32)
        }),
    )
}

/// Adds the slopes of the lesson's two losses to `slopes`, and returns those losses.
fn learn(lesson: &Lesson, weights: &[f32], slopes: &mut [f32]) -> [f32; 2] {
    let index = |part: Part, code: u16| part as usize * CODES + usize::from(code);
    let parts = [Part::MoverValue, Part::WaiterValue]
        .into_iter()
        .zip(&lesson.codes);
    let used = parts
        .flat_map(|(part, codes)| codes.iter().map(move |code| index(part, *code)))
        .chain([4 * CODES + lesson.situation]);
    let chance = (1.0 / (1.0 + (-used.clone().map(|index| weights[index]).sum::<f32>()).exp()))
        .clamp(1e-6, 1.0 - 1e-6);
    used.for_each(|index| slopes[index] += chance - lesson.chance);
    let value_loss = -lesson.chance * chance.ln() - (1.0 - lesson.chance) * (1.0 - chance).ln();

    let moves = lesson
        .moves
        .iter()
        .map(|[own, other]| [index(Part::Attack, *own), index(Part::Defence, *other)]);
    let odds: Vec<f32> = moves
        .clone()
        .map(|[own, other]| (weights[own] + weights[other]).min(60.0).exp())
        .collect();
    let total: f32 = odds.iter().sum();
    for (place, (pair, odds)) in moves.zip(&odds).enumerate() {
        pair.into_iter()
            .for_each(|index| slopes[index] += odds / total - f32::from(place == 0));
    }
    [
        value_loss,
        odds.first().map_or(0.0, |chosen| -(chosen / total).ln()),
    ]
}
