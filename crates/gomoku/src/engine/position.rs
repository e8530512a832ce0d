//! The board as the search needs it: every empty point's patterns, kept up to date with each move.

use super::{
    pattern::{CODE, PATTERNS, Pattern, THREATS, Threat},
    square::{MARGIN, Square, Squares, along, line_and_place, square},
    weights::{Entry, Tables},
};
use crate::{Board, Colour, Rule};

/// 0 for Black and 1 for White.
pub(super) type Side = usize;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cell {
    /// By side: a nibble per direction.
    patterns: [u16; 2],
    codes: [u16; 2],
}

#[derive(Clone, Copy)]
struct Totals {
    /// By the side to move.
    values: [i32; 2],
    hash: u64,
    near: Squares,
}

#[derive(Clone)]
pub(super) struct Position<'a> {
    tables: &'a Tables,
    code: &'a [u16; 1 << 16],
    pub(super) side: Side,
    pub(super) empty: Squares,
    /// By direction and line: two bits a cell, for empty, black, white and wall.
    lines: [[u64; 64]; 4],
    cells: [Cell; 1024],
    points: [[Squares; THREATS]; 2],
    counts: [[u16; THREATS]; 2],
    totals: Totals,
    /// For each move: its square, the totals before it, and where its changes begin.
    moves: Vec<(Square, Totals, usize)>,
    changes: Vec<(u16, Cell)>,
}

const fn key(square: Square, side: Side) -> u64 {
    // SplitMix64's finaliser.
    let mut key = ((2 * square + side + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

impl<'a> Position<'a> {
    pub(super) fn new(tables: &'a Tables, board: &Board, to_move: Colour) -> Self {
        let size = board.size();
        let mut position = Self {
            tables,
            code: &CODE,
            side: 0,
            empty: Squares::default(),
            lines: [[!0; 64]; 4],
            cells: [Cell::default(); 1024],
            points: Default::default(),
            counts: [[0; THREATS]; 2],
            totals: Totals {
                values: [0; 2],
                hash: key(usize::from(size.lines()), 0),
                near: Squares::default(),
            },
            moves: Vec::new(),
            changes: Vec::new(),
        };
        for square in size.points().map(square) {
            position.toggle(square, 3);
        }
        for square in size.points().map(square) {
            (0..4).for_each(|direction| position.refresh(square, direction));
        }
        for point in size.points() {
            if let Some(colour) = board.stone(point) {
                position.put(square(point), colour as Side);
            }
        }
        position.totals.near.insert(square(size.centre()));
        position.side = to_move as Side;
        position
    }

    #[inline]
    fn toggle(&mut self, square: Square, cell: u64) {
        self.empty.toggle(square);
        for direction in 0..4 {
            let (line, place) = line_and_place(square, direction);
            self.lines[direction][line % 64] ^= cell << (2 * place);
        }
    }

    /// Plays for the side to move.
    #[inline]
    pub(super) fn play(&mut self, square: Square) {
        self.put(square, self.side);
        self.side ^= 1;
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.side ^= 1;
        self.take_back(self.side);
    }

    pub(super) fn put(&mut self, square: Square, side: Side) {
        self.moves.push((square, self.totals, self.changes.len()));
        self.totals.hash ^= key(square, side);
        self.totals.near.insert_around(square);
        self.toggle(square, side as u64 + 1);
        self.change(square, Cell::default());
        // Only an overline is decided five cells away.
        let reach = if self.tables.rule == Rule::Freestyle {
            0x05_5554
        } else {
            0x15_5555
        };
        for direction in 0..4 {
            let (line, place) = line_and_place(square, direction);
            let window = self.lines[direction][line % 64] >> (2 * (place - MARGIN));
            let mut empty = !(window | window >> 1) & reach;
            while empty != 0 {
                let distance = (empty.trailing_zeros() / 2) as isize - MARGIN as isize;
                empty &= empty - 1;
                self.refresh(along(square, direction, distance), direction);
            }
        }
    }

    pub(super) fn take_back(&mut self, side: Side) {
        let (square, totals, first) = self.moves.pop().expect("a move was made");
        self.totals = totals;
        self.toggle(square, side as u64 + 1);
        for index in first..self.changes.len() {
            let (square, cell) = self.changes[index];
            self.replace(usize::from(square) % 1024, cell);
        }
        self.changes.truncate(first);
    }

    #[inline(always)]
    fn refresh(&mut self, square: Square, direction: usize) {
        let (line, place) = line_and_place(square, direction);
        let window = self.lines[direction][line % 64] >> (2 * (place - MARGIN));
        let old = self.cells[square % 1024].patterns;
        let with = |side: Side| {
            old[side] & !(15 << (4 * direction))
                | (self.tables.lines[side].pattern(window) as u16) << (4 * direction)
        };
        let patterns = [with(0), with(1)];
        self.change(
            square,
            Cell {
                patterns,
                codes: patterns.map(|four| self.code[usize::from(four)]),
            },
        );
    }

    #[inline(always)]
    fn change(&mut self, square: Square, new: Cell) {
        let old = self.replace(square % 1024, new);
        self.changes.push((square as u16, old));
        for side in 0..2 {
            let (before, after) = (
                self.entry_of(old, side).values,
                self.entry_of(new, side).values,
            );
            for mover in 0..2 {
                self.totals.values[mover] += i32::from(after[mover]) - i32::from(before[mover]);
            }
        }
    }

    #[inline(always)]
    fn replace(&mut self, square: Square, new: Cell) -> Cell {
        let old = std::mem::replace(&mut self.cells[square], new);
        for side in 0..2 {
            let (before, after) = (
                self.entry_of(old, side).threat as usize,
                self.entry_of(new, side).threat as usize,
            );
            if before != after {
                self.points[side][before].toggle(square);
                self.points[side][after].toggle(square);
                // The count of `Nothing` means nothing, and may wrap.
                self.counts[side][before] = self.counts[side][before].wrapping_sub(1);
                self.counts[side][after] = self.counts[side][after].wrapping_add(1);
            }
        }
        old
    }

    #[inline(always)]
    fn entry_of(&self, cell: Cell, side: Side) -> &'a Entry {
        &self.tables.entries[side % 2][usize::from(cell.codes[side % 2]) % 4096]
    }

    #[inline]
    pub(super) fn entry(&self, square: Square, side: Side) -> &'a Entry {
        self.entry_of(self.cells[square % 1024], side)
    }

    /// `Dead` where the square is not empty.
    #[inline]
    pub(super) fn pattern(&self, square: Square, side: Side, direction: usize) -> Pattern {
        PATTERNS
            [usize::from(self.cells[square % 1024].patterns[side % 2] >> (4 * direction) & 15) % 14]
    }

    #[cfg(feature = "tuning")]
    pub(super) const fn code(&self, square: Square, side: Side) -> u16 {
        self.cells[square].codes[side]
    }

    /// Whether `side` has a stone on `square`.
    pub(super) const fn holds(&self, square: Square, side: Side) -> bool {
        self.lines[0][square / 32] >> (2 * (square % 32)) & 3 == side as u64 + 1
    }

    #[inline]
    pub(super) const fn count(&self, side: Side, threat: Threat) -> u16 {
        self.counts[side % 2][threat as usize]
    }

    #[inline]
    pub(super) const fn points(&self, side: Side, threat: Threat) -> Squares {
        self.points[side % 2][threat as usize]
    }

    /// The empty points near stones.
    #[inline]
    pub(super) fn candidates(&self) -> Squares {
        self.totals.near.and(&self.empty)
    }

    #[inline]
    pub(super) const fn hash(&self) -> u64 {
        self.totals.hash ^ (self.side as u64).wrapping_mul(key(0, 1))
    }

    pub(super) const fn restricts(&self, side: Side) -> bool {
        side == 0 && self.tables.rule.restricts(Colour::Black)
    }

    /// How promising a move looks for the side to move.
    #[inline]
    pub(super) fn rank(&self, square: Square) -> i32 {
        (0..2)
            .map(|side| i32::from(self.entry(square, side).ranks[self.side % 2]))
            .sum()
    }

    /// Which kinds of threat each side could make.
    #[inline]
    pub(super) fn situation(&self) -> usize {
        let (own, other) = (self.side, self.side ^ 1);
        let has = |side, threat| self.count(side, threat) > 0;
        let flags = [
            has(own, Threat::FourThree) | has(own, Threat::FourPlus),
            has(own, Threat::Four),
            has(own, Threat::DoubleThree),
            has(own, Threat::Three),
            has(other, Threat::OpenFour),
            has(other, Threat::FourThree),
            has(other, Threat::DoubleThree),
            has(other, Threat::FourPlus) | has(other, Threat::Four),
        ];
        flags
            .into_iter()
            .fold(0, |bits, flag| bits << 1 | usize::from(flag))
    }

    /// The worth of the position to the side to move, without search.
    #[inline]
    pub(super) fn evaluate(&self) -> i32 {
        (self.totals.values[self.side % 2]
            + i32::from(self.tables.situations[self.situation() % 256]))
        .clamp(-6000, 6000)
    }
}
