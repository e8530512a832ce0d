//! How many rows of garbage a clear sends.

use crate::{Lock, Spin};

/// What a combo adds, by the number of clears directly before. The last holds from there on.
const COMBO: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_CLEAR: u32 = 10;

#[inline(always)]
pub(crate) fn attack(
    rows: u32,
    spin: Option<Spin>,
    back_to_back: bool,
    combo: u32,
    perfect_clear: bool,
) -> u32 {
    let base = match (rows, spin) {
        (0, _) => return 0,
        _ if perfect_clear => return PERFECT_CLEAR,
        (_, Some(Spin::Full)) => 2 * rows,
        (4, _) => 4,
        _ => rows - 1,
    };
    base + u32::from(back_to_back) + COMBO[(combo as usize).min(COMBO.len() - 1)]
}

impl Lock {
    /// The rows of garbage that it is worth in versus, before any are spent on cancelling.
    ///
    /// | Clear | Rows |
    /// |---|---|
    /// | 1, 2, 3 or 4 rows | 0, 1, 2, 4 |
    /// | T-spin of 1, 2 or 3 rows | 2, 4, 6 |
    /// | Mini T-spin of 1 or 2 rows | 0, 1 |
    /// | Back-to-back | 1 more |
    /// | Combo, from its first clear | 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, then 5 more |
    /// | Perfect clear | 10 in all |
    pub fn attack(&self) -> u32 {
        attack(
            self.rows.len() as u32,
            self.spin,
            self.back_to_back,
            self.combo,
            self.perfect_clear,
        )
    }
}
