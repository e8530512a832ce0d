//! The value of a well: the attack that is to be expected from it, less the risk of a top-out.
//!
//! The inputs that are on add up their rows of whole numbers; two small layers follow. No step
//! depends on the instruction set, so a search gives the same move on every machine.

use std::sync::LazyLock;

use fearless_simd::{f32x16, prelude::*};

use super::{
    inputs::{self, INPUTS},
    well::Well,
};
use crate::{Piece, PieceSet};

pub(super) const FIRST: usize = 64;
pub(super) const SECOND: usize = 16;
/// A weight of the first layer is this many times its value.
pub(super) const ONE: i16 = 128;
/// The output, times this, is in rows of garbage.
pub(super) const ROWS_PER_UNIT: f32 = 8.0;
/// The second layer's weights and biases, and the output's.
pub(super) const DENSE: usize = (FIRST + 2) * SECOND + 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums([i16; FIRST]);

pub(super) struct Network {
    first: Vec<Sums>,
    second: [[f32; SECOND]; FIRST],
    biases: [f32; SECOND],
    output: [f32; SECOND],
    offset: f32,
}

pub(super) static BUILT_IN: LazyLock<std::sync::Arc<Network>> =
    LazyLock::new(|| Network::read(include_bytes!("weights.bin")).into());

impl Network {
    /// A byte for each weight of the first layer, then the rest as little-endian floats.
    pub(super) fn read(bytes: &[u8]) -> Self {
        let (first, dense) = bytes.split_at(INPUTS * FIRST);
        let row = |row: &[u8; FIRST]| Sums(row.map(|byte| (byte as i8).into()));
        let dense: Vec<f32> = (dense.as_chunks().0.iter().copied())
            .map(f32::from_le_bytes)
            .collect();
        let (rows, _) = dense.as_chunks::<SECOND>();
        Self {
            first: first.as_chunks().0.iter().map(row).collect(),
            second: std::array::from_fn(|i| rows[i].map(|weight| weight / f32::from(ONE))),
            biases: rows[FIRST],
            output: rows[FIRST + 1],
            offset: dense[DENSE - 1],
        }
    }

    #[inline(always)]
    fn add(&self, sums: &mut Sums, input: u32) {
        for (sum, weight) in sums.0.iter_mut().zip(&self.first[input as usize].0) {
            *sum = sum.wrapping_add(*weight);
        }
    }

    /// What the pieces to come add, which is the same for all wells of one depth.
    pub(super) fn context(&self, queue: &[Piece], bag: Option<PieceSet>) -> Sums {
        let mut sums = Sums([0; FIRST]);
        inputs::of_pieces(queue, bag, |input| self.add(&mut sums, input));
        sums
    }

    #[inline(always)]
    pub(super) fn value<S: Simd>(&self, simd: S, well: &Well, context: &Sums) -> f32 {
        // Listed first, so that the sums stay in registers.
        let (mut active, mut count) = ([0_u16; 128], 0);
        inputs::of_well(
            well,
            #[inline(always)]
            |input| {
                active[count % 128] = input as u16;
                count += 1;
            },
        );
        let mut sums = *context;
        for &input in &active[..count] {
            self.add(&mut sums, input.into());
        }
        let mut first = [0.0; FIRST];
        for (out, sum) in first.iter_mut().zip(sums.0) {
            *out = f32::from(sum.max(0));
        }
        // Four sums, so that one addition need not wait for the last.
        let load = |row: &[f32; SECOND]| f32x16::load_array_ref(simd, row);
        let zero = f32x16::splat(simd, 0.0);
        let mut parts = [load(&self.biases), zero, zero, zero];
        for (values, rows) in first
            .as_chunks::<4>()
            .0
            .iter()
            .zip(self.second.as_chunks::<4>().0)
        {
            for part in 0..4 {
                parts[part] += load(&rows[part]) * values[part];
            }
        }
        let sums = (parts[0] + parts[1]) + (parts[2] + parts[3]);
        let second = (sums.max(zero) * load(&self.output)).to_array();
        let second: [f32; 4] =
            std::array::from_fn(|j| (second[j] + second[j + 8]) + (second[j + 4] + second[j + 12]));
        (second.iter().sum::<f32>() + self.offset) * ROWS_PER_UNIT
    }
}
