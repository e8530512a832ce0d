use crate::{Board, Cell, Features, UnknownName};

/// A linear policy: the weight of each of the [`Features`], in hundredths.
///
/// Take a published one, or [parse](#impl-FromStr-for-Weights) your own from text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    pub(crate) landing_height: i32,
    pub(crate) eroded_cells: i32,
    pub(crate) row_transitions: i32,
    pub(crate) column_transitions: i32,
    pub(crate) holes: i32,
    pub(crate) wells: i32,
    pub(crate) well_runs: i32,
    pub(crate) hole_depth: i32,
    pub(crate) rows_with_holes: i32,
    pub(crate) diversity: i32,
}

impl Weights {
    /// A rating is this many times the published score, which makes it a whole number.
    pub const SCALE: i64 = 200;

    /// Pierre Dellacherie's policy.
    pub const DELLACHERIE: Self = Self::new([-100, 100, -100, -100, -400, -100, 0, 0, 0, 0]);
    /// Thiery and Scherrer's "Building Controllers for Tetris".
    pub const BCTS: Self = Self::new([-1263, 660, -922, -1977, -1308, -1049, 0, -161, -2404, 0]);

    /// Gabillon, Ghavamzadeh and Scherrer's policy for 10 rows.
    pub const DT10: Self = Self::new([-218, 242, -217, -331, 95, 0, -222, -81, -965, 127]);
    /// Their policy for 20 rows.
    pub const DT20: Self = Self::new([-268, 138, -241, -632, 203, 0, -271, -43, -948, 89]);

    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("dellacherie", Self::DELLACHERIE),
        ("bcts", Self::BCTS),
        ("dt10", Self::DT10),
        ("dt20", Self::DT20),
    ];
    /// No weight is further from 0, so that vectors can multiply in 16 bits.
    pub(crate) const LARGEST: i32 = 30_000;

    /// The published policy `dellacherie`, `bcts`, `dt10` or `dt20`.
    ///
    /// # Errors
    /// If the name is none of these.
    pub fn named(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("policy", name, &Self::NAMED)
    }

    pub(crate) const fn new(weights: [i32; 10]) -> Self {
        Self {
            landing_height: weights[0],
            eroded_cells: weights[1],
            row_transitions: weights[2],
            column_transitions: weights[3],
            holes: weights[4],
            wells: weights[5],
            well_runs: weights[6],
            hole_depth: weights[7],
            rows_with_holes: weights[8],
            diversity: weights[9],
        }
    }

    /// How good it is to lock a piece in `cells`, higher being better; `None` if it has no room.
    pub fn rate(&self, board: &Board, cells: [Cell; 4]) -> Option<i64> {
        let features = Features::of_move(board, cells)?;
        let terms = [
            (self.landing_height, features.landing_height_twice),
            (self.eroded_cells, 2 * features.eroded_cells),
            (self.row_transitions, 2 * features.row_transitions),
            (self.column_transitions, 2 * features.column_transitions),
            (self.holes, 2 * features.holes),
            (self.wells, 2 * features.wells),
            (self.well_runs, 2 * features.well_runs),
            (self.hole_depth, 2 * features.hole_depth),
            (self.rows_with_holes, 2 * features.rows_with_holes),
            (self.diversity, 2 * features.diversity),
        ];
        Some(
            terms
                .into_iter()
                .map(|(weight, value)| i64::from(weight) * i64::from(value))
                .sum(),
        )
    }
}
