//! Where the Super Rotation System tries a turned piece, in order.

use crate::{Piece, Turn};

/// Columns to the right and rows **up**.
pub(crate) type Kick = (i8, i8);

pub(crate) const IN_PLACE: &[Kick] = &[(0, 0)];

/// For J, L, S, T and Z: by the orientation before the turn, clockwise and then anticlockwise.
#[rustfmt::skip]
pub(crate) const JLSTZ_KICKS: [[[Kick; 5]; 2]; 4] = [
    [[(0, 0), (-1, 0), (-1,  1), (0, -2), (-1, -2)], [(0, 0), ( 1, 0), ( 1,  1), (0, -2), ( 1, -2)]],
    [[(0, 0), ( 1, 0), ( 1, -1), (0,  2), ( 1,  2)], [(0, 0), ( 1, 0), ( 1, -1), (0,  2), ( 1,  2)]],
    [[(0, 0), ( 1, 0), ( 1,  1), (0, -2), ( 1, -2)], [(0, 0), (-1, 0), (-1,  1), (0, -2), (-1, -2)]],
    [[(0, 0), (-1, 0), (-1, -1), (0,  2), (-1,  2)], [(0, 0), (-1, 0), (-1, -1), (0,  2), (-1,  2)]],
];

/// For I, laid out as [`JLSTZ_KICKS`].
#[rustfmt::skip]
pub(crate) const I_KICKS: [[[Kick; 5]; 2]; 4] = [
    [[(0, 0), (-2, 0), ( 1, 0), (-2, -1), ( 1,  2)], [(0, 0), (-1, 0), ( 2, 0), (-1,  2), ( 2, -1)]],
    [[(0, 0), (-1, 0), ( 2, 0), (-1,  2), ( 2, -1)], [(0, 0), ( 2, 0), (-1, 0), ( 2,  1), (-1, -2)]],
    [[(0, 0), ( 2, 0), (-1, 0), ( 2,  1), (-1, -2)], [(0, 0), ( 1, 0), (-2, 0), ( 1, -2), (-2,  1)]],
    [[(0, 0), ( 1, 0), (-2, 0), ( 1, -2), (-2,  1)], [(0, 0), (-2, 0), ( 1, 0), (-2, -1), ( 1,  2)]],
];

/// By the orientation before the turn. SRS has no half turn; these are the kicks usual online.
#[rustfmt::skip]
const HALF_KICKS: [[Kick; 6]; 4] = [
    [(0, 0), ( 0,  1), ( 1,  1), (-1,  1), ( 1, 0), (-1, 0)],
    [(0, 0), ( 1,  0), ( 1,  2), ( 1,  1), ( 0, 2), ( 0, 1)],
    [(0, 0), ( 0, -1), (-1, -1), ( 1, -1), (-1, 0), ( 1, 0)],
    [(0, 0), (-1,  0), (-1,  2), (-1,  1), ( 0, 2), ( 0, 1)],
];

/// The offsets of the piece's box to try when it turns from `orientation`.
pub(crate) const fn srs_kicks(piece: Piece, orientation: u8, turn: Turn) -> &'static [Kick] {
    let from = orientation as usize;
    match (piece, turn) {
        (Piece::O, _) => IN_PLACE,
        (_, Turn::Half) => &HALF_KICKS[from],
        (Piece::I, Turn::Clockwise) => &I_KICKS[from][0],
        (Piece::I, Turn::Anticlockwise) => &I_KICKS[from][1],
        (_, Turn::Clockwise) => &JLSTZ_KICKS[from][0],
        (_, Turn::Anticlockwise) => &JLSTZ_KICKS[from][1],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// SRS in its other usual form: each kick is the difference of two orientations' offsets.
    #[test]
    fn the_kicks_follow_from_the_offset_tables() {
        let t_offsets = [
            [(0, 0); 5],
            [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            [(0, 0); 5],
            [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ];
        let i_offsets = [
            [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        ];
        let minus = |a: Kick, b: Kick| (a.0 - b.0, a.1 - b.1);
        for (piece, offsets) in [(Piece::T, t_offsets), (Piece::I, i_offsets)] {
            for from in 0..4 {
                for (turn, steps) in [(Turn::Clockwise, 1), (Turn::Anticlockwise, 3)] {
                    let shift = |i: usize| minus(offsets[from][i], offsets[(from + steps) % 4][i]);
                    let expected = [0, 1, 2, 3, 4].map(|i| minus(shift(i), shift(0)));
                    assert_eq!(srs_kicks(piece, from as u8, turn), expected);
                }
            }
        }
    }
}
