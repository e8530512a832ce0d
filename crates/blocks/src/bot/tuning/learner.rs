//! The network in floating point, fitted to samples by Adam.

use super::self_play::{Sample, SelfPlay};
use crate::{
    Piece, Rng,
    bot::{
        inputs::{self, INPUTS},
        network::{DENSE, FIRST, ONE, ROWS_PER_UNIT, SECOND},
    },
};

const SPARSE: usize = INPUTS * FIRST;
const BATCH: usize = 512;
const LARGEST: f32 = 127.0 / ONE as f32;

/// Weights in the order of their file, and the optimiser's state.
#[derive(Debug)]
pub struct Learner {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Learner {
    /// Starts from a file of weights, or else from random ones.
    pub fn new(file: Option<&[u8]>, rng: &mut Rng) -> Self {
        let weights = match file.map(|file| file.split_at(SPARSE)) {
            Some((first, dense)) => (first
                .iter()
                .map(|byte| f32::from(*byte as i8) / f32::from(ONE)))
            .chain(dense.as_chunks().0.iter().copied().map(f32::from_le_bytes))
            .collect(),
            None => (0..SPARSE + DENSE)
                .map(|i| {
                    (rng.below(2001) as f32 / 1000.0 - 1.0) * if i < SPARSE { 0.03 } else { 0.2 }
                })
                .collect(),
        };
        Self {
            weights,
            gradient: vec![0.0; SPARSE + DENSE],
            moments: vec![[0.0; 2]; SPARSE + DENSE],
            steps: 0,
        }
    }

    /// The file that the bot reads.
    pub fn weights(&self) -> Vec<u8> {
        let (first, dense) = self.weights.split_at(SPARSE);
        let first = first
            .iter()
            .map(|weight| (weight * f32::from(ONE)).round() as i8 as u8);
        first
            .chain(dense.iter().flat_map(|weight| weight.to_le_bytes()))
            .collect()
    }

    /// Learns from `count` samples drawn from `games`, and returns their mean error in rows.
    pub fn learn(&mut self, games: &SelfPlay, count: usize, rate: f32, rng: &mut Rng) -> f32 {
        let (batches, mut squares) = (count.div_ceil(BATCH), 0.0);
        for _ in 0..batches {
            for _ in 0..BATCH {
                let sample = games.samples[rng.below(games.samples.len() as u32) as usize];
                let sample = if rng.below(2) == 0 {
                    mirrored(sample)
                } else {
                    sample
                };
                // Deep in a search few pieces are left to see.
                let seen = (rng.below(8) as usize).saturating_sub(2);
                squares += self.add_gradient(&sample, seen).powi(2);
            }
            self.descend(rate);
        }
        (squares / (batches * BATCH) as f32).sqrt() * ROWS_PER_UNIT
    }

    fn add_gradient(&mut self, sample: &Sample, seen: usize) -> f32 {
        let mut active = Vec::with_capacity(128);
        let bag = Some(sample.bags[seen]);
        inputs::of_pieces(&sample.queue[..seen], bag, |input| {
            active.push(input as usize)
        });
        inputs::of_well(&sample.well, |input| active.push(input as usize));
        let (sparse, dense) = self.weights.split_at(SPARSE);
        let (sparse, (rows, offset)) = (sparse.as_chunks::<FIRST>().0, dense.as_chunks::<SECOND>());
        let mut first = [0.0; FIRST];
        active
            .iter()
            .for_each(|&input| add(&mut first, &sparse[input], 1.0));
        let first = first.map(|sum| sum.max(0.0));
        let mut second = rows[FIRST];
        (0..FIRST).for_each(|i| add(&mut second, &rows[i], first[i]));
        let second = second.map(|sum| sum.max(0.0));
        let error = dot(&second, &rows[FIRST + 1]) + offset[0] - sample.target / ROWS_PER_UNIT;

        let (to_sparse, to_dense) = self.gradient.split_at_mut(SPARSE);
        let (to_rows, to_offset) = to_dense.as_chunks_mut::<SECOND>();
        to_offset[0] += error;
        add(&mut to_rows[FIRST + 1], &second, error);
        let to_second: [f32; SECOND] = std::array::from_fn(|j| {
            if second[j] > 0.0 {
                error * rows[FIRST + 1][j]
            } else {
                0.0
            }
        });
        add(&mut to_rows[FIRST], &to_second, 1.0);
        let mut to_first = [0.0; FIRST];
        for i in 0..FIRST {
            add(&mut to_rows[i], &to_second, first[i]);
            to_first[i] = dot(&rows[i], &to_second) * f32::from(u8::from(first[i] > 0.0));
        }
        let to_sparse = to_sparse.as_chunks_mut::<FIRST>().0;
        active
            .iter()
            .for_each(|&input| add(&mut to_sparse[input], &to_first, 1.0));
        error
    }

    fn descend(&mut self, rate: f32) {
        self.steps += 1;
        let step =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() * (self.steps as f32 / 200.0).min(1.0);
        let all = self
            .weights
            .iter_mut()
            .zip(&mut self.gradient)
            .zip(&mut self.moments);
        for ((weight, gradient), [mean, square]) in all {
            // The small terms keep unused inputs from decaying into slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-9;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.001 * (gradient * gradient - *square);
            *weight -= step * (*mean / (square.sqrt() + 1e-3) + 0.01 * *weight);
        }
        for weight in &mut self.weights[..SPARSE] {
            *weight = weight.clamp(-LARGEST, LARGEST);
        }
    }
}

fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

fn dot(a: &[f32; SECOND], b: &[f32; SECOND]) -> f32 {
    let half: [f32; 8] = std::array::from_fn(|i| a[i] * b[i] + a[i + 8] * b[i + 8]);
    (0..4).map(|i| half[i] + half[i + 4]).sum()
}

fn mirrored(mut sample: Sample) -> Sample {
    let twin = |piece| match piece {
        Piece::J => Piece::L,
        Piece::L => Piece::J,
        Piece::S => Piece::Z,
        Piece::Z => Piece::S,
        same => same,
    };
    sample.well.columns.reverse();
    sample.well.reserve = twin(sample.well.reserve);
    sample.queue = sample.queue.map(twin);
    sample.bags = sample.bags.map(|bag| bag.iter().map(twin).collect());
    sample
}
