//! An upper bound on the rating of 32 moves at once, from little more than the columns' heights.
//!
//! For a move that clears nothing, the change in landing height, holes, column transitions, hole
//! depth and rows with holes follows exactly from the heights. The rest is bounded in the move's
//! favour: neighbouring columns are taken to be solid, the wells under the piece to vanish, and
//! no new one to appear.

use fearless_simd::{i16x16, prelude::*, u8x32, u16x16};

use super::{
    columns::{Columns, any_lane, both_halves},
    moves::Batch,
};
use crate::{Board, Weights};

/// The highest pile that this module takes: every row that it looks up must be below 16.
pub(super) const HIGHEST_PILE: usize = 12;

/// The most that each term of [`Surface::screen`] can be.
const LARGEST_TERMS: [i64; 7] = [27, 16, 3, 40, 4, 14, 255];

/// The weights of those terms, divided by a power of two so that any sum fits 16 bits.
pub(super) struct Scale {
    /// Rounded up, which keeps the sum an upper bound.
    weights: [i16; 7],
    shift: u32,
    /// What the terms leave out.
    constant: i64,
}

impl Scale {
    pub(super) fn new(weights: &Weights) -> Self {
        let exact = [
            weights.landing_height,
            -4 * weights.row_transitions,
            4 * weights.column_transitions,
            2 * weights.holes,
            2 * weights.hole_depth,
            2 * weights.rows_with_holes,
            -2 * (weights.wells + weights.well_runs),
        ]
        .map(i64::from);
        let largest: i64 = exact
            .iter()
            .zip(LARGEST_TERMS)
            .map(|(weight, most)| weight.abs() * most)
            .sum();
        let shift = (largest / 32_000 + 1)
            .cast_unsigned()
            .next_power_of_two()
            .ilog2();
        // A policy that likes row transitions or wells has no such bound: all its moves are rated.
        let bounded = weights.row_transitions <= 0 && weights.wells <= 0 && weights.well_runs <= 0;
        let constant = 16 * weights.row_transitions + 10 * weights.diversity.max(0);
        Self {
            weights: exact.map(|weight| -(-weight >> shift) as i16),
            shift,
            constant: if bounded {
                constant.into()
            } else {
                i32::MAX.into()
            },
        }
    }

    /// The least bound that a move needs to raise a rating by `gain`, in two-hundredths.
    #[inline(always)]
    pub(super) fn needed(&self, gain: i32) -> i16 {
        (-((self.constant - i64::from(gain)) >> self.shift)).clamp(i16::MIN.into(), i16::MAX.into())
            as i16
    }
}

/// Lookup tables that describe a board, by column lane or by row.
pub(super) struct Surface<S: Simd> {
    heights: u8x32<S>,
    /// 255 for a column with a hole.
    holed: u8x32<S>,
    /// The most that the well above a column can count.
    wells: u8x32<S>,
    /// How many rows below each row have no hole.
    whole_rows_below: u8x32<S>,
    cells_in_row: u8x32<S>,
    board_height: u8,
}

/// What is known of a batch of moves. The masks have a bit per move.
pub(super) struct Screened<S: Simd> {
    /// The lowest row of each where it lands.
    pub(super) rows: u8x32<S>,
    /// Those that stay on the board and clear rows. They have no bound.
    pub(super) clearing: u64,
    /// The others that stay on the board.
    pub(super) bounded: u64,
    /// The least possible value for all moves that are not `bounded`.
    bounds: [i16x16<S>; 2],
}

impl<S: Simd> Screened<S> {
    #[inline(always)]
    pub(super) fn highest_bound(&self) -> i16 {
        self.bounds[0].max(self.bounds[1]).reduce_max()
    }

    #[inline(always)]
    pub(super) fn reaching(&self, bound: i16) -> u64 {
        let [low, high] = self.bounds;
        (low.simd_ge(bound).to_bitmask() | high.simd_ge(bound).to_bitmask() << 16) & self.bounded
    }
}

#[inline(always)]
fn table<S: Simd>(values: u16x16<S>) -> u8x32<S> {
    values.simd.relaxed_narrow_u16x16(values, values)
}

impl<S: Simd> Surface<S> {
    #[inline(always)]
    pub(super) fn new(columns: Columns<S>, board: &Board) -> Self {
        const TRIANGLES: [u8; 32] =
            both_halves([0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120]);
        let (simd, silhouette) = (columns.0.simd, columns.silhouette());
        let (heights, holes) = (table(silhouette.count_ones()), silhouette ^ columns.0);
        let sides = heights
            .slide_within_blocks::<1>(heights)
            .min(heights.slide_within_blocks::<15>(heights));
        let rows_below = u16x16::from_fn(simd, |row| (1 << row) - 1);
        Self {
            heights,
            holed: table(holes.min(1) * 255),
            wells: u8x32::load_array(simd, TRIANGLES)
                .swizzle_dyn_within_blocks(sides.saturating_sub(heights)),
            whole_rows_below: table((rows_below & !any_lane(holes)).count_ones()),
            cells_in_row: table(u16x16::load_array_ref(simd, board.low_rows()).count_ones()),
            board_height: board.height(),
        }
    }

    /// `SIDE` is the most columns or rows that the piece spans.
    #[inline(always)]
    pub(super) fn screen<const SIDE: usize>(&self, batch: &Batch, scale: &Scale) -> Screened<S> {
        let simd = self.heights.simd;
        let (zero, left) = (
            u8x32::splat(simd, 0),
            u8x32::load_array_ref(simd, &batch.left),
        );
        // From the column left of the piece to the one right of its widest form.
        let mut heights = [zero; 6];
        for (offset, height) in (0..).zip(&mut heights) {
            *height = self.heights.swizzle_dyn_within_blocks(left + offset);
        }
        let mut y = zero;
        for (height, bottoms) in heights[1..=SIDE].iter().zip(&batch.bottoms) {
            y = y.max(height.saturating_sub(*bottoms));
        }

        let [
            mut contacts,
            mut roofs,
            mut holes,
            mut hole_depth,
            mut wells,
            mut clears,
        ] = [zero; 6];
        // A piece's gaps always cover one unbroken span of rows.
        let (mut gaps_from, mut gaps_to) = (zero + 15, zero);
        for k in 0..SIDE {
            let (cells, spans) = (
                u8x32::load_array_ref(simd, &batch.cells[k]),
                u8x32::load_array_ref(simd, &batch.spans[k]),
            );
            let (lane, bottom) = (
                left + (k as u8 + 1),
                y + u8x32::load_array_ref(simd, &batch.bottoms[k]),
            );
            let gap = (bottom - heights[k + 1]) & spans;
            let gapped = gap.simd_ne(0).to_vector().to_bytes();
            contacts += heights[k].saturating_sub(bottom).min(cells)
                + heights[k + 2].saturating_sub(bottom).min(cells);
            roofs -= gapped;
            holes += gap;
            hole_depth += cells & (gapped | self.holed.swizzle_dyn_within_blocks(lane));
            wells += self.wells.swizzle_dyn_within_blocks(lane) & spans;
            gaps_from = gaps_from.min(heights[k + 1] | !gapped);
            gaps_to = gaps_to.max(bottom & gapped);
            clears |= self
                .cells_in_row
                .swizzle_dyn_within_blocks(y + k as u8)
                .simd_eq(batch.fills[k])
                .to_vector()
                .to_bytes();
        }
        let whole_below = self.whole_rows_below;
        let holed_rows = whole_below
            .swizzle_dyn_within_blocks(gaps_to)
            .saturating_sub(whole_below.swizzle_dyn_within_blocks(gaps_from));

        let height = u8x32::load_array_ref(simd, &batch.height);
        let stays = (y + height).simd_le(self.board_height);
        let bounded = stays & clears.simd_eq(0);
        // Each of the piece's rows adds two row transitions, and each contact takes two away.
        let terms = [
            y + y + height - 1,
            contacts + 4 - height,
            roofs,
            holes,
            hole_depth,
            holed_rows,
            wells,
        ];
        let mut bounds = [i16x16::splat(simd, 0); 2];
        for (term, weight) in terms.into_iter().zip(scale.weights) {
            let (low, high) = simd.widen_u8x32(term);
            bounds[0] += low.bitcast::<i16x16<S>>() * weight;
            bounds[1] += high.bitcast::<i16x16<S>>() * weight;
        }
        let ((low, high), least) = (simd.widen_mask8x32(bounded), i16x16::splat(simd, i16::MIN));
        Screened {
            rows: y,
            clearing: stays.to_bitmask() & !bounded.to_bitmask(),
            bounded: bounded.to_bitmask(),
            bounds: [low.select(bounds[0], least), high.select(bounds[1], least)],
        }
    }
}
