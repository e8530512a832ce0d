//! What the network is told: a few dozen of about two thousand yes-or-no facts.

use super::well::Well;
use crate::{Piece, PieceSet};

/// Declares where each group of inputs begins, given their sizes.
macro_rules! groups {
    ($start:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: u32 = $start;
        groups!($name + $size; $($rest)*);
    };
    ($end:expr;) => {
        pub(super) const INPUTS: usize = $end as usize;
    };
}

groups! {
    0;
    /// For each piece, when it comes next.
    WAIT: 7 * 13,
    RESERVE: 7 * 2,
    COMBO: 10,
    RAISED: 14,
    HEIGHT: 10 * 22,
    /// The two steps between three neighbouring columns.
    STEPS: 8 * 81,
    /// A column's highest hole: its cover, its depth, and how its neighbours stand to it.
    TOP_HOLE: 4 * 3 * 25,
    /// For each of the four highest rows with a roofed hole: depth and cover; column; gaps.
    ROOF_COVER: 4 * 4 * 8,
    ROOF_COLUMN: 4 * 10,
    ROOF_GAPS: 4 * 5,
    ROOFS: 14,
    HOLES: 24,
    /// The gaps in each of the six rows from the lowest column's top.
    ROW_GAPS: 6 * 10,
    /// The lowest column, and how many rows wait only for it.
    WELL: 10 * 7,
    NEARLY_FULL: 18,
    TRANSITIONS: 30,
    /// The cells and height of a pile that is low enough for a perfect clear.
    LOW_PILE: 5 * 20,
    /// A place for a T that points down: its roof, what lies under it, and its rows' gaps.
    FLAT_SLOT: 3 * 2 * 3 * 4,
    /// A place for a T that points sideways: its roof and its rows' gaps.
    SIDE_SLOT: 2 * 27,
}

/// Calls `on` with the inputs for the pieces to come: `queue`, and then the rest of `bag`.
pub(super) fn of_pieces(queue: &[Piece], bag: Option<PieceSet>, mut on: impl FnMut(u32)) {
    for piece in Piece::ALL {
        let bag = bag.unwrap_or(PieceSet::ALL);
        // Twice the number of pieces that are expected before it.
        let unseen = 2 * queue.len()
            + bag.len()
            + if bag.contains(piece) {
                0
            } else {
                bag.len() + 7
            }
            - 1;
        let seen = queue.iter().position(|other| *other == piece);
        let wait = seen.map_or(6 + (unseen / 3).min(6), |place| place.min(5));
        on(WAIT + piece as u32 * 13 + wait as u32);
    }
}

/// Calls `on` with the inputs for a well.
#[inline(always)]
pub(super) fn of_well(well: &Well, mut on: impl FnMut(u32)) {
    let raised = u32::from(well.raised);
    on(RESERVE + 2 * well.reserve as u32 + u32::from(well.back_to_back));
    on(COMBO + u32::from(well.combo).min(9));
    on(RAISED + raised.min(13));
    let pile = Pile::new(&well.columns);
    pile.surface(raised, &mut on);
    pile.holes(&mut on);
    pile.rows(raised, &mut on);
    pile.flat_slots(&mut on);
    pile.side_slots(&mut on);
}

/// Columns 1 to 10 are the well's, between two walls.
struct Pile {
    columns: [u32; 12],
    heights: [u32; 12],
    /// Bit y of entry i is bit i of the number of gaps in row y.
    gaps: [u32; 4],
}

impl Pile {
    #[inline(always)]
    fn new(inner: &[u32; 10]) -> Self {
        let (mut columns, mut heights, mut gaps) = ([!0; 12], [32; 12], [0; 4]);
        for (x, &column) in inner.iter().enumerate() {
            columns[x + 1] = column;
            heights[x + 1] = 32 - column.leading_zeros();
            let mut carry = !column;
            for bit in &mut gaps {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
        }
        Self {
            columns,
            heights,
            gaps,
        }
    }

    /// No row is full, so there is at least one.
    #[inline(always)]
    fn gaps(&self, y: u32) -> u32 {
        let bit = |i: usize| (self.gaps[i].wrapping_shr(y) & 1) << i;
        (bit(0) | bit(1) | bit(2) | bit(3)).max(1)
    }

    #[inline(always)]
    fn surface(&self, raised: u32, on: &mut impl FnMut(u32)) {
        let step = |x: usize| {
            (self.heights[x + 1] + 4)
                .saturating_sub(self.heights[x])
                .min(8)
        };
        for x in 0..10 {
            on(HEIGHT + x as u32 * 22 + (self.heights[x + 1] + raised).min(21));
        }
        for x in 0..8 {
            on(STEPS + x as u32 * 81 + step(x + 1) * 9 + step(x + 2));
        }
    }

    #[inline(always)]
    fn holes(&self, on: &mut impl FnMut(u32)) {
        // The empty cells in a column from row y down, without a break.
        let depth = |x: usize, y: u32| (self.columns[x] << (31 - y)).leading_zeros().min(y + 1);
        let (mut roofed, mut all_roofed, mut holes) = ([0; 10], 0, 0);
        for x in 1..=10 {
            let column = self.columns[x];
            roofed[x - 1] = !column & column >> 1;
            if roofed[x - 1] == 0 {
                continue;
            }
            all_roofed |= roofed[x - 1];
            holes += self.heights[x] - column.count_ones();
            let y = roofed[x - 1].ilog2();
            let beside = |x: usize| match x {
                0 | 11 => 4,
                _ => (self.heights[x] + 1).saturating_sub(y).min(3),
            };
            let (cover, depth) = ((self.heights[x] - y - 2).min(3), depth(x, y).min(3) - 1);
            on(TOP_HOLE + (cover * 3 + depth) * 25 + beside(x - 1) * 5 + beside(x + 1));
        }
        on(ROOFS + all_roofed.count_ones().min(13));
        on(HOLES + holes.min(23));
        for rank in 0..4 {
            let Some(y) = all_roofed.checked_ilog2() else {
                break;
            };
            all_roofed ^= 1 << y;
            let cells = roofed.iter().enumerate();
            let row = cells.fold(0, |row, (x, roofed)| row | (roofed >> y & 1) << x);
            let x = row.trailing_zeros() as usize % 10 + 1;
            let cover = (self.columns[x] >> y).count_ones().min(8) - 1;
            on(ROOF_COVER + (rank * 4 + depth(x, y).min(4) - 1) * 8 + cover);
            on(ROOF_COLUMN + rank * 10 + x as u32 - 1);
            on(ROOF_GAPS + rank * 5 + self.gaps(y).min(5) - 1);
        }
    }

    #[inline(always)]
    fn rows(&self, raised: u32, on: &mut impl FnMut(u32)) {
        let (mut lowest, mut top, mut cells) = (u32::MAX, 0, 0);
        for x in 1..=10 {
            lowest = lowest.min(self.heights[x] * 16 + x as u32 - 1);
            top = top.max(self.heights[x]);
            cells += self.columns[x].count_ones();
        }
        let floor = (lowest / 16).min(26);
        for row in 0..6 {
            on(ROW_GAPS + row * 10 + self.gaps(floor + row) - 1);
        }
        let one_gap = self.gaps[0] & !(self.gaps[1] | self.gaps[2] | self.gaps[3]);
        on(WELL + lowest % 16 * 7 + (one_gap >> floor).trailing_ones().min(6));
        on(NEARLY_FULL + one_gap.count_ones().min(17));
        let changes = self
            .columns
            .windows(2)
            .map(|pair| (pair[0] ^ pair[1]).count_ones());
        on(TRANSITIONS + ((changes.sum::<u32>() / 2).saturating_sub(32)).min(29));
        if top <= 4 && raised == 0 {
            on(LOW_PILE + top * 20 + cells / 2);
        }
    }

    #[inline(always)]
    fn flat_slots(&self, on: &mut impl FnMut(u32)) {
        for x in 2..=9 {
            let [left, middle, right] = [x - 1, x, x + 1].map(|x| self.columns[x]);
            // Bit y is for a T whose stem is in row y.
            let slots = left & right & !middle & !((left | middle | right) >> 1 | middle >> 2);
            let Some(y) = slots.checked_ilog2().filter(|y| *y < 28) else {
                continue;
            };
            let is_open = |x: usize| self.heights[x] <= y + 1;
            let roof = match (left | right) >> (y + 2) & 1 {
                0 => 0,
                _ if is_open(x) && (is_open(x - 1) || is_open(x + 1)) => 1,
                _ => 2,
            };
            let hollow = u32::from(y > 0 && middle >> (y - 1) & 1 == 0);
            let (lower, upper) = (self.gaps(y).min(3) - 1, self.gaps(y + 1).clamp(3, 6) - 3);
            on(FLAT_SLOT + ((roof * 2 + hollow) * 3 + lower) * 4 + upper);
        }
    }

    #[inline(always)]
    fn side_slots(&self, on: &mut impl FnMut(u32)) {
        for x in 2..=9 {
            // The T's stem would lie under this column's top cell.
            let Some(y) = self.heights[x].checked_sub(3).filter(|y| *y < 26) else {
                continue;
            };
            if self.columns[x] >> y != 0b101 {
                continue;
            }
            for (back, front) in [(x - 1, x + 1), (x + 1, x - 1)] {
                let above = self.columns[back] >> y;
                if above & 0b1111 == 0 && self.heights[front] <= y + 3 {
                    let extra =
                        |row: u32, needed: u32| self.gaps(y + row).saturating_sub(needed).min(2);
                    on(SIDE_SLOT
                        + (above >> 4 & 1) * 27
                        + extra(0, 1) * 9
                        + extra(1, 2) * 3
                        + extra(2, 1));
                }
            }
        }
    }
}
