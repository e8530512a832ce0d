//! What a stone would make along one line, as a person counts it.

use crate::{Board, Colour, Point, Rule, board::Direction};

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// The most stones, the new one included, in any five points that could still win.
    pub(super) stones: usize,
    /// Whether there are several such fives, so that one stone may not stop them all.
    pub(super) open: bool,
    /// Whether the stones that are there already have a gap between them.
    pub(super) broken: bool,
}

impl Shape {
    pub(super) fn at(
        board: &Board,
        rule: Rule,
        colour: Colour,
        point: Point,
        (columns, rows): Direction,
    ) -> Self {
        // `None` is off the board. The point itself is in the middle.
        let line: [_; 11] = std::array::from_fn(|index| {
            let steps = index as i8 - 5;
            let point = board.size().step(point, columns * steps, rows * steps)?;
            Some(board.stone(point))
        });
        let own = Some(Some(colour));
        let mut shape = Self::default();
        for seven in line.windows(7) {
            let five = &seven[1..6];
            let blocked = five.iter().any(|cell| *cell != own && *cell != Some(None));
            let too_long = rule.needs_exactly_five(colour) && (seven[0] == own || seven[6] == own);
            if blocked || too_long {
                continue;
            }
            let stones = 1 + five.iter().filter(|cell| **cell == own).count();
            if stones > shape.stones {
                let runs = five
                    .split(|cell| *cell != own)
                    .filter(|run| !run.is_empty());
                shape = Self {
                    stones,
                    open: false,
                    broken: runs.count() > 1,
                };
            } else if stones == shape.stones {
                shape.open = true;
            }
        }
        shape
    }

    pub(super) const fn is_five(self) -> bool {
        self.stones == 5
    }

    pub(super) const fn is_four(self) -> bool {
        self.stones == 4
    }

    /// Whether it must be answered: a four, or an open three.
    pub(super) const fn is_threat(self) -> bool {
        self.stones == 4 || self.stones == 3 && self.open
    }
}
