//! A whole board in one vector, and its exact rating.

use fearless_simd::{i16x16, i32x8, prelude::*, u8x32, u16x16, u64x4};

use super::{WIDTH, moves::Move};
use crate::{Board, Weights};

const WALLS: [u16; 16] = [!0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0];

/// The lowest 16 rows: lane x + 1 holds column x, with bit y for row y, between full walls.
#[derive(Clone, Copy)]
pub(super) struct Columns<S: Simd>(pub(super) u16x16<S>);

impl<S: Simd> Columns<S> {
    #[inline(always)]
    pub(super) fn of(simd: S, board: &Board) -> Self {
        let mut lanes = WALLS;
        for (y, row) in board.low_rows().iter().enumerate() {
            (0..usize::from(WIDTH)).for_each(|x| lanes[x + 1] |= (row >> x & 1) << y);
        }
        Self(u16x16::load_array(simd, lanes))
    }

    #[inline(always)]
    pub(super) fn with(self, piece: &Move, y: u8) -> Self {
        Self(self.0 | u16x16::load_array_ref(self.0.simd, &piece.columns) << u32::from(y))
    }

    /// The full rows, as a mask.
    #[inline(always)]
    pub(super) fn full_rows(self) -> u16 {
        !any_lane(!self.0)
    }

    #[inline(always)]
    pub(super) fn without(mut self, mut rows: u16) -> Self {
        let walls = u16x16::load_array(self.0.simd, WALLS);
        while rows != 0 {
            let below = (1 << rows.ilog2()) - 1;
            self.0 = (self.0 & below) | ((self.0 >> 1) & !below) | walls;
            rows &= below;
        }
        self
    }

    /// Every cell up to each column's top.
    #[inline(always)]
    pub(super) fn silhouette(self) -> u16x16<S> {
        let mut cells = self.0;
        for step in [1, 2, 4, 8] {
            cells |= cells >> step;
        }
        cells
    }

    /// The weighted features of the board but for diversity, in hundredths. It differs from
    /// [`Weights::rate`] by an amount that is the same for all boards of a height.
    #[inline(always)]
    pub(super) fn rate(self, weights: &Weights) -> i32 {
        let filled = self.0;
        let (left, right) = (
            filled.rotate_elements_right::<1>(),
            filled.rotate_elements_left::<1>(),
        );
        let holes = self.silhouette() ^ filled;
        // Each filled cell on an empty one adds two column transitions.
        let roofs = (filled & !((filled << 1) | 1)).count_ones();
        let mut sum = weigh((filled ^ right).count_ones(), weights.row_transitions)
            + weigh(roofs + roofs, weights.column_transitions)
            + weigh(holes.count_ones(), weights.holes)
            // Adding one carries through the cells that have no empty one beneath them.
            + weigh((filled & (filled + 1)).count_ones(), weights.hole_depth);
        let wells = left & right & !filled;
        if weights.wells != 0 {
            sum += weigh(depths(wells, !filled), weights.wells);
        }
        if weights.well_runs != 0 {
            sum += weigh(
                depths(flood_down(wells, !filled), !filled),
                weights.well_runs,
            );
        }
        sum.reduce_sum() + any_lane(holes).count_ones() as i32 * weights.rows_with_holes
    }

    #[inline(always)]
    pub(super) fn diversity(self) -> i32 {
        const STEP_BITS: [u8; 32] = both_halves([1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        const PAIRS: [u16; 16] = [0, 31, 31, 31, 31, 31, 31, 31, 31, 31, 0, 0, 0, 0, 0, 0];
        let (simd, heights) = (self.0.simd, self.silhouette().count_ones());
        let steps = (heights.rotate_elements_left::<1>() - heights + 2).min(5);
        let bits = u8x32::load_array(simd, STEP_BITS).swizzle_dyn_within_blocks(steps.to_bytes());
        any_lane(bits.bitcast::<u16x16<S>>() & u16x16::load_array(simd, PAIRS)).count_ones() as i32
    }
}

/// A lookup table for `swizzle_dyn_within_blocks`, which looks in each half on its own.
pub(super) const fn both_halves(table: [u8; 16]) -> [u8; 32] {
    let (mut both, mut index) = ([0; 32], 0);
    while index < 32 {
        both[index] = table[index % 16];
        index += 1;
    }
    both
}

/// The bits that are set in any lane.
#[inline(always)]
pub(super) fn any_lane<S: Simd>(lanes: u16x16<S>) -> u16 {
    let (low, high) = lanes.bitcast::<u64x4<S>>().split();
    let [a, b] = (low | high).to_array();
    let half = (a | b) | (a | b) >> 32;
    (half | half >> 16) as u16
}

#[inline(always)]
pub(super) fn weigh<S: Simd>(counts: u16x16<S>, weight: i32) -> i32x8<S> {
    let simd = counts.simd;
    simd.pairwise_dot_product_i16x16(counts.bitcast(), i16x16::splat(simd, weight as i16))
}

/// For each of `cells`, 1 plus the run of empty cells beneath it: they sink in step, and each is
/// counted until it meets a filled cell.
#[inline(always)]
fn depths<S: Simd>(mut cells: u16x16<S>, empty: u16x16<S>) -> u16x16<S> {
    let mut counts = u8x32::splat(cells.simd, 0);
    loop {
        // Three steps at a time keep the branch predictable: few wells are deeper.
        for _ in 0..3 {
            counts += cells.to_bytes().count_ones();
            cells = (cells >> 1) & empty;
        }
        if cells.simd_eq(0).all_true() {
            return cells.simd.pairwise_widening_add_u8x32(counts);
        }
    }
}

/// `cells` and the runs of empty cells beneath them.
#[inline(always)]
fn flood_down<S: Simd>(mut cells: u16x16<S>, mut open: u16x16<S>) -> u16x16<S> {
    for step in [1, 2, 4, 8] {
        cells |= (cells >> step) & open;
        open &= open >> step;
    }
    cells
}
