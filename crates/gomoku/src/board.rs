use std::{fmt, iter::successors};

use crate::{Colour, IllegalMove, Point, Rule, Size};

/// A step of so many columns and rows.
pub(crate) type Direction = (i8, i8);

pub(crate) const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The stones on a square grid. It prints as a diagram, with `X` for Black and `O` for White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    stones: Vec<Option<Colour>>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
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

    /// Puts a stone on an empty point, whatever the turn and the rule.
    ///
    /// # Errors
    /// If the point is taken, or off this board.
    pub fn place(&mut self, point: Point, colour: Colour) -> Result<(), IllegalMove> {
        let index = self.size.index(point).ok_or(IllegalMove::OffBoard(point))?;
        if self.stones[index].is_some() {
            return Err(IllegalMove::Taken(point));
        }
        self.stones[index] = Some(colour);
        Ok(())
    }

    /// Fills or empties a point. One that is off the board is left alone.
    pub(crate) fn set(&mut self, point: Point, stone: Option<Colour>) {
        if let Some(index) = self.size.index(point) {
            self.stones[index] = stone;
        }
    }

    /// The points that hold `colour`, row by row from `a1`.
    pub fn stones(&self, colour: Colour) -> impl Iterator<Item = Point> {
        self.size
            .points()
            .filter(move |&point| self.stone(point) == Some(colour))
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.stones.iter().flatten().count()
    }

    /// The empty points within two steps of a stone, row by row from `a1`.
    pub(crate) fn points_near_stones(&self) -> Vec<Point> {
        let (stones, mut empty): (Vec<_>, Vec<_>) =
            self.size.points().partition(|&p| self.stone(p).is_some());
        empty.retain(|point| stones.iter().any(|stone| stone.distance(*point) <= 2));
        empty
    }

    pub(crate) fn is_full(&self) -> bool {
        self.stones.iter().all(Option::is_some)
    }

    /// The unbroken row of one colour through the stone on `point`, from end to end.
    pub(crate) fn row_through(&self, point: Point, (columns, rows): Direction) -> Vec<Point> {
        let colour = self.stone(point);
        let walk = |from, columns, rows| {
            successors(Some(from), move |&p| self.size.step(p, columns, rows))
                .take_while(move |&p| self.stone(p) == colour)
        };
        let first = walk(point, -columns, -rows).last().unwrap_or(point);
        walk(first, columns, rows).collect()
    }

    /// The rows through `point` that win for `colour`, whose stone lies there.
    pub(crate) fn fives_through(
        &self,
        point: Point,
        colour: Colour,
        rule: Rule,
    ) -> Vec<Vec<Point>> {
        DIRECTIONS
            .into_iter()
            .map(|direction| self.row_through(point, direction))
            .filter(|row| row.len() == 5 || row.len() > 5 && !rule.needs_exactly_five(colour))
            .collect()
    }

    /// The diagram, with `*` on those of the `marked` points that are empty.
    pub fn diagram(&self, marked: &[Point]) -> String {
        let points: Vec<_> = self.size.points().collect();
        let mut text = String::new();
        for row in points.chunks(self.size.lines().into()).rev() {
            text += &format!("{:>2}", row[0].row + 1);
            text.extend(row.iter().map(|point| match self.stone(*point) {
                Some(Colour::Black) => " X",
                Some(Colour::White) => " O",
                None if marked.contains(point) => " *",
                None => " .",
            }));
            text.push('\n');
        }
        text += "  ";
        let bottom = points.iter().take_while(|point| point.row == 0);
        text.extend(bottom.flat_map(|point| [' ', point.letter()]));
        text
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram(&[]))
    }
}
