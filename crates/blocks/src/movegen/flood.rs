//! The flood fill. It is inlined into one function per piece and instruction set.
//!
//! A position is an orientation and the bottom left corner of the piece's bounding box. A set of
//! positions is a bit per column, in a lane per board, in a vector per orientation and row.

use fearless_simd::{Level, dispatch, prelude::*, u16x16, u64x4};

use super::shapes::{Kick, SHAPES, distinct_orientations, orientations, sink};
use crate::{Board, Piece, Placement, Spin};

/// How many boards are filled at once.
pub(crate) const LANES: usize = 16;
const HEIGHT: usize = Board::MAX_HEIGHT as usize;
/// The most rows by which a turn moves the bottom of a piece.
const MARGIN: usize = 4;

/// The same row of each board.
type Row = [u16; LANES];
/// Row y is at `MARGIN + y`, so that a kick may look below the floor and above the ceiling.
type Positions = [[Row; 4]; MARGIN + HEIGHT + MARGIN];

/// Up to [`LANES`] boards of one size.
#[repr(align(32))]
pub(crate) struct Boards {
    rows: [Row; HEIGHT + 3],
    width: u8,
    height: u8,
    len: usize,
    /// The rows from this one up are empty in every board.
    pile: usize,
}

impl Boards {
    pub(crate) const fn new(width: u8, height: u8) -> Self {
        Self {
            rows: [[0; LANES]; _],
            width,
            height,
            len: 0,
            pile: 0,
        }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    /// Adds a board, given as its rows from the floor to the top of its pile.
    #[inline(always)]
    pub(crate) fn push(&mut self, pile: &[u16]) {
        for (row, cells) in self.rows.iter_mut().zip(pile) {
            row[self.len % LANES] = *cells;
        }
        self.pile = self.pile.max(pile.len());
        self.len += 1;
    }

    /// Copies the board in `lane` to `rows`, and returns the height of its pile.
    #[inline(always)]
    pub(crate) fn read(&self, lane: usize, rows: &mut [u16]) -> usize {
        for (cells, row) in rows.iter_mut().zip(&self.rows[..self.pile]) {
            *cells = row[lane];
        }
        let top = rows[..self.pile].iter().rposition(|row| *row != 0);
        top.map_or(0, |y| y + 1)
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.rows[..self.pile].fill([0; LANES]);
        (self.len, self.pile) = (0, 0);
    }
}

/// The working space of a fill, and its result.
#[repr(align(32))]
pub(crate) struct Flood {
    fits: Positions,
    reached: Positions,
    /// The reached positions from which every move has been tried.
    tried: Positions,
    rests: [[Row; 4]; HEIGHT],
    /// The part of `rests` that the last fill wrote.
    rest_rows: usize,
    rest_orientations: usize,
}

impl Flood {
    pub(crate) const fn new() -> Self {
        Self {
            fits: [[[0; LANES]; 4]; _],
            reached: [[[0; LANES]; 4]; _],
            tried: [[[0; LANES]; 4]; _],
            rests: [[[0; LANES]; 4]; _],
            rest_rows: 0,
            rest_orientations: 0,
        }
    }

    /// Finds where a piece that starts at `from` can rest on each of `boards`. Returns the number
    /// of places on all the boards together.
    pub(crate) fn fill(&mut self, level: Level, boards: &Boards, from: Placement) -> u64 {
        // With the piece a constant, so are its shapes and kicks.
        let fill = match from.piece {
            Piece::I => Self::fill_for::<{ Piece::I as usize }>,
            Piece::J => Self::fill_for::<{ Piece::J as usize }>,
            Piece::L => Self::fill_for::<{ Piece::L as usize }>,
            Piece::O => Self::fill_for::<{ Piece::O as usize }>,
            Piece::S => Self::fill_for::<{ Piece::S as usize }>,
            Piece::T => Self::fill_for::<{ Piece::T as usize }>,
            Piece::Z => Self::fill_for::<{ Piece::Z as usize }>,
        };
        fill(self, level, boards, from)
    }

    /// Calls `visit` with the orientation, column and row of each resting place in `lane`.
    #[inline(always)]
    pub(crate) fn each_rest(&self, lane: usize, mut visit: impl FnMut(usize, usize, usize)) {
        for (y, row) in self.rests[..self.rest_rows].iter().enumerate() {
            let sets = row.iter().take(self.rest_orientations).rev();
            let mut rests = sets.fold(0, |all, set| all << 16 | u64::from(set[lane]));
            while rests != 0 {
                let bit = rests.trailing_zeros() as usize;
                visit(bit / 16, bit % 16, y);
                rests &= rests - 1;
            }
        }
    }

    /// After a fill for T: the best spin with which it can come to a resting place in `lane`.
    #[inline(always)]
    pub(crate) fn t_spin(
        &self,
        boards: &Boards,
        lane: usize,
        orientation: usize,
        x: usize,
        y: usize,
    ) -> Option<Spin> {
        let (centre_x, centre_y) = (
            x + usize::from(orientation != 1),
            y + usize::from(orientation != 0),
        );
        // The two corners in a row, as bits 0 and 2. Walls and floor are filled.
        let corners = |y: Option<usize>| {
            let row = y.map_or(!0, |y| {
                u32::from(boards.rows[y][lane]) << 1 | 1 | 2 << boards.width
            });
            row >> centre_x & 0b101
        };
        let (above, below) = (
            corners(Some(centre_y + 1)),
            corners(centre_y.checked_sub(1)),
        );
        if above.count_ones() + below.count_ones() < 3 {
            return None;
        }
        let both = above & below;
        let faces_corners = [above == 5, both & 4 != 0, below == 5, both & 1 != 0][orientation];
        let has = |set: &Positions, orientation: usize, (x, y): (isize, isize)| {
            let row = set.get((MARGIN as isize + y) as usize);
            (0..16).contains(&x) && row.is_some_and(|row| row[orientation][lane] >> x & 1 == 1)
        };
        let mut best = None;
        for (side, from) in [(0, (orientation + 3) % 4), (1, (orientation + 1) % 4)] {
            let kicks = SHAPES[Piece::T as usize][from].kicks[side];
            for (index, kick) in kicks.iter().enumerate() {
                let start = (
                    x as isize - isize::from(kick.dx),
                    y as isize - isize::from(kick.dy),
                );
                let fits = |kick: &Kick| {
                    let to = (
                        start.0 + isize::from(kick.dx),
                        start.1 + isize::from(kick.dy),
                    );
                    has(&self.fits, orientation, to)
                };
                if has(&self.reached, from, start) && !kicks[..index].iter().any(fits) {
                    // The last kick is the one that moves it one column and two rows.
                    if faces_corners || index == 4 {
                        return Some(Spin::Full);
                    }
                    best = Some(Spin::Mini);
                }
            }
        }
        best
    }

    fn fill_for<const P: usize>(&mut self, level: Level, boards: &Boards, from: Placement) -> u64 {
        dispatch!(level, simd => self.fill_with::<_, P>(simd, boards, from))
    }

    #[inline(always)]
    fn fill_with<S: Simd, const P: usize>(
        &mut self,
        simd: S,
        boards: &Boards,
        from: Placement,
    ) -> u64 {
        let (pile, height) = (boards.pile, usize::from(boards.height));
        let (x, y) = SHAPES[P][usize::from(from.orientation)].position(from.corner);
        // A piece with room to turn above the pile reaches every position there. Of those, only
        // the lowest can turn into the pile, so the rows above them are skipped.
        let open = y >= pile + 4 && height >= pile + 6 && boards.width >= 4;
        let rows = if open {
            pile + const { sink(P) }
        } else {
            height
        };
        self.find_room::<S, P>(simd, boards, rows);
        if open {
            self.reached[MARGIN + pile..][..=const { sink(P) }]
                .copy_from_slice(&self.fits[MARGIN + pile..][..=const { sink(P) }]);
        } else {
            let orientation = usize::from(from.orientation) % orientations(P);
            self.reached[MARGIN + y][orientation] =
                self.fits[MARGIN + y][orientation].map(|fits| fits & 1 << x);
        }
        let mut spreading = true;
        while std::mem::take(&mut spreading) {
            for y in (0..rows.min(HEIGHT)).rev() {
                spreading |= self.spread::<S, P, 0>(simd, MARGIN + y);
                if const { orientations(P) > 1 } {
                    spreading |= self.spread::<S, P, 1>(simd, MARGIN + y);
                    spreading |= self.spread::<S, P, 3>(simd, MARGIN + y);
                    spreading |= self.spread::<S, P, 2>(simd, MARGIN + y);
                }
            }
        }
        self.find_rests::<S, P>(simd, height.min(pile + 1))
    }

    /// Sets `fits` and empties the other sets, as far up as a kick from the first `rows` can go.
    #[inline(always)]
    fn find_room<S: Simd, const P: usize>(&mut self, simd: S, boards: &Boards, rows: usize) {
        let zero = u16x16::splat(simd, 0);
        let full = u16::MAX >> (16 - boards.width);
        let in_use = u16x16::from_fn(simd, |lane| if lane < boards.len { full } else { 0 });
        let mut free = [zero; 4];
        for y in 0..rows.min(HEIGHT) + MARGIN + 3 {
            let above = if y < usize::from(boards.height).min(HEIGHT) {
                in_use & !u16x16::load_array_ref(simd, &boards.rows[y])
            } else {
                zero
            };
            free = [free[1], free[2], free[3], above];
            // The window's bottom row is y - 3.
            let index = MARGIN + y - 3;
            for (orientation, shape) in SHAPES[P][..orientations(P)].iter().enumerate() {
                let mut fits = !zero;
                for (dx, dy) in shape.cells {
                    fits &= free[usize::from(dy)] >> u32::from(dx);
                }
                self.fits[index][orientation] = fits.to_array();
                self.reached[index][orientation] = [0; LANES];
                self.tried[index][orientation] = [0; LANES];
            }
        }
    }

    /// Moves into one row of orientation `O` from above, along it, and out of it by turning.
    /// Returns whether anything was new.
    #[inline(always)]
    fn spread<S: Simd, const P: usize, const O: usize>(&mut self, simd: S, y: usize) -> bool {
        let fits = u16x16::load_array_ref(simd, &self.fits[y][O]);
        let fallen = u16x16::load_array_ref(simd, &self.reached[y + 1][O]) & fits;
        let reached = u16x16::load_array_ref(simd, &self.reached[y][O]) | fallen;
        let tried = u16x16::load_array_ref(simd, &self.tried[y][O]);
        let as_words = |set: u16x16<S>| set.bitcast::<u64x4<S>>();
        if as_words(reached).simd_eq(as_words(tried)).all_true() {
            return false;
        }
        let reached = slide(reached, fits);
        self.reached[y][O] = reached.to_array();
        self.tried[y][O] = reached.to_array();
        if const { orientations(P) > 1 } {
            let [clockwise, anticlockwise] = const { SHAPES[P][O].kicks };
            self.turn(reached, y, (O + 1) % 4, clockwise);
            self.turn(reached, y, (O + 3) % 4, anticlockwise);
        }
        true
    }

    /// Each of `from` takes the first of `kicks` that fits.
    #[inline(always)]
    fn turn<S: Simd>(&mut self, mut from: u16x16<S>, y: usize, to: usize, kicks: [Kick; 5]) {
        // Written out, because the shifts are only cheap as constants.
        from = self.kick(from, y, to, kicks[0]);
        from = self.kick(from, y, to, kicks[1]);
        from = self.kick(from, y, to, kicks[2]);
        from = self.kick(from, y, to, kicks[3]);
        self.kick(from, y, to, kicks[4]);
    }

    /// Returns those of `from` that the kick does not fit.
    #[inline(always)]
    fn kick<S: Simd>(&mut self, from: u16x16<S>, y: usize, to: usize, kick: Kick) -> u16x16<S> {
        let y = y.wrapping_add_signed(kick.dy.into());
        let fits = u16x16::load_array_ref(from.simd, &self.fits[y][to]);
        let reached = u16x16::load_array_ref(from.simd, &self.reached[y][to]);
        self.reached[y][to] = (reached | (shifted(from, kick.dx) & fits)).to_array();
        from & !shifted(fits, -kick.dx)
    }

    #[inline(always)]
    fn find_rests<S: Simd, const P: usize>(&mut self, simd: S, rows: usize) -> u64 {
        let mut counts = u16x16::splat(simd, 0);
        (self.rest_rows, self.rest_orientations) = (rows, orientations(P));
        for y in 0..rows.min(HEIGHT) {
            let mut rests = [u16x16::splat(simd, 0); 4];
            for o in 0..orientations(P) {
                let reached = u16x16::load_array_ref(simd, &self.reached[MARGIN + y][o]);
                let below = u16x16::load_array_ref(simd, &self.fits[MARGIN + y - 1][o]);
                rests[o] = reached & !below;
                if o >= distinct_orientations(P) {
                    rests[o] &= !rests[o % 2];
                }
                self.rests[y][o] = rests[o].to_array();
                counts += rests[o].count_ones();
            }
        }
        counts.reduce_sum().into()
    }
}

#[inline(always)]
fn shifted<S: Simd>(set: u16x16<S>, dx: i8) -> u16x16<S> {
    let distance = u32::from(dx.unsigned_abs());
    if dx < 0 {
        set >> distance
    } else {
        set << distance
    }
}

/// Widens `reached` to the whole runs of `fits` that it touches.
#[inline(always)]
fn slide<S: Simd>(mut reached: u16x16<S>, fits: u16x16<S>) -> u16x16<S> {
    // A carry runs to the right end of its run; to the left, the distance doubles at each step.
    let rightwards = ((fits + reached) ^ fits) & fits;
    let mut open = fits;
    for distance in [1, 2, 4, 8] {
        reached |= open & reached >> distance;
        open &= open >> distance;
    }
    reached | rightwards
}
