//! Piles that are too high for [`bound`](super::bound): every move is rated exactly, on columns of
//! 32 rows. Even under a hard dealer few pieces meet such a pile, so no bound is worth its code.

use fearless_simd::{i32x8, prelude::*, u16x16, u16x32, u32x16};

use super::{
    WIDTH,
    columns::weigh,
    moves::{LANES, Move, Moves},
};
use crate::{Board, Weights};

/// The highest pile that this module takes, so that a piece on it stays within 32 rows.
pub(super) const HIGHEST_PILE: usize = 28;

const WALLS: [u32; 16] = [!0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0];

/// The place among [`Board::drops`] of the first of the best moves.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    board: &Board,
    moves: &Moves,
    weights: &Weights,
) -> Option<usize> {
    let mut lanes = WALLS;
    for (y, row) in board.rows().iter().take(HIGHEST_PILE).enumerate() {
        (0..usize::from(WIDTH)).for_each(|x| lanes[x + 1] |= u32::from(row >> x & 1) << y);
    }
    let (columns, heights) = (u32x16::load_array(simd, lanes), heights(lanes));
    let mut best = None;
    for (index, piece) in moves
        .each
        .iter()
        .take_while(|piece| piece.height > 0)
        .enumerate()
    {
        let (batch, lane) = (&moves.batches[index / LANES], index % LANES);
        let under = &heights[usize::from(batch.left[lane]) + 1..][..4];
        let floors = under.iter().zip(&batch.bottoms);
        let y = floors.fold(0, |y, (height, bottoms)| {
            y.max(height.saturating_sub(bottoms[lane]))
        });
        if y + piece.height <= board.height() {
            let rating = rate_move(columns, board, piece, y, weights);
            if best.is_none_or(|(_, best)| rating > best) {
                best = Some((index, rating));
            }
        }
    }
    best.map(|(index, _)| index)
}

#[inline(always)]
fn heights(lanes: [u32; 16]) -> [u8; 16] {
    lanes.map(|column| 32 - column.leading_zeros() as u8)
}

/// In two-hundredths, less an amount that is the same for all moves on a board.
#[inline(always)]
fn rate_move<S: Simd>(
    columns: u32x16<S>,
    board: &Board,
    piece: &Move,
    y: u8,
    weights: &Weights,
) -> i64 {
    let simd = columns.simd;
    let mut after =
        columns | u32x16::load_array(simd, piece.columns.map(u32::from)) << u32::from(y);
    let (mut cleared, mut own) = (0, 0);
    for row in (0..piece.height).rev() {
        let cells = piece.rows[usize::from(row)];
        if board.rows()[usize::from(y + row)] | cells == board.full_row() {
            let below = (1 << (y + row)) - 1;
            after = (after & below) | ((after >> 1) & !below) | u32x16::load_array(simd, WALLS);
            (cleared, own) = (cleared + 1, own + cells.count_ones() as i32);
        }
    }
    let mut rest = cleared * own * weights.eroded_cells;
    if weights.diversity != 0 {
        let heights = heights(after.to_array());
        let steps =
            (1..usize::from(WIDTH)).map(|x| (heights[x + 1] + 2).wrapping_sub(heights[x]).min(5));
        rest += (steps.fold(0_u8, |seen, step| seen | 1 << step) & 31).count_ones() as i32
            * weights.diversity;
    }
    let landing = i32::from(2 * y + piece.height - 1) * weights.landing_height;
    2 * i64::from(rate(after, weights) + rest) + i64::from(landing)
}

/// As [`Columns::rate`](super::columns::Columns::rate).
#[inline(always)]
fn rate<S: Simd>(filled: u32x16<S>, weights: &Weights) -> i32 {
    let (left, right) = (
        filled.rotate_elements_right::<1>(),
        filled.rotate_elements_left::<1>(),
    );
    let holes = flood_down(filled, u32x16::splat(filled.simd, !0)) ^ filled;
    let wells = left & right & !filled;
    let mut sum: i32x8<S> = weigh(count(filled ^ right), weights.row_transitions);
    let roofs = count(filled & !((filled << 1) | 1));
    sum += weigh(roofs + roofs, weights.column_transitions);
    sum += weigh(count(holes), weights.holes);
    sum += weigh(count(filled & (filled + 1)), weights.hole_depth);
    if weights.wells != 0 {
        sum += weigh(depths(wells, !filled), weights.wells);
    }
    if weights.well_runs != 0 {
        sum += weigh(
            depths(flood_down(wells, !filled), !filled),
            weights.well_runs,
        );
    }
    let holed_rows = holes
        .to_array()
        .into_iter()
        .fold(0, |all, holes| all | holes);
    sum.reduce_sum() + holed_rows.count_ones() as i32 * weights.rows_with_holes
}

/// Counts that add up to the number of `cells`.
#[inline(always)]
fn count<S: Simd>(cells: u32x16<S>) -> u16x16<S> {
    let (low, high) = cells.bitcast::<u16x32<S>>().split();
    low.count_ones() + high.count_ones()
}

/// For each of `cells`, 1 plus the run of empty cells beneath it.
#[inline(always)]
fn depths<S: Simd>(mut cells: u32x16<S>, empty: u32x16<S>) -> u16x16<S> {
    let mut counts = u16x16::splat(cells.simd, 0);
    while !cells.simd_eq(0).all_true() {
        counts += count(cells);
        cells = (cells >> 1) & empty;
    }
    counts
}

/// `cells` and the runs of `open` cells beneath them.
#[inline(always)]
fn flood_down<S: Simd>(mut cells: u32x16<S>, mut open: u32x16<S>) -> u32x16<S> {
    for step in [1, 2, 4, 8, 16] {
        cells |= (cells >> step) & open;
        open &= open >> step;
    }
    cells
}
