use std::iter::successors;

use crate::{Colour, Point, Size};

/// The stones on a square grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    stones: Vec<Option<Colour>>,
}

impl Board {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            stones: vec![None; size.area()],
        }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.stones[self.size.index(point)?]
    }

    pub(crate) fn put(&mut self, index: usize, colour: Colour) {
        self.stones[index] = Some(colour);
    }

    /// The unbroken row of one colour through the stone on `point`, from end to end.
    pub(crate) fn row_through(&self, point: Point, (columns, rows): (i8, i8)) -> Vec<Point> {
        let colour = self.stone(point);
        let walk = |from, columns, rows| {
            successors(Some(from), move |&p| self.size.step(p, columns, rows))
                .take_while(move |&p| self.stone(p) == colour)
        };
        let first = walk(point, -columns, -rows).last().unwrap_or(point);
        walk(first, columns, rows).collect()
    }
}
