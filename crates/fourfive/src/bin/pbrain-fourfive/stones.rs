//! The position as the protocol gives it: stones have owners, and colours follow from their counts.

use anyhow::{Context, Result, ensure};
use fourfive_gomoku::{Board, Colour, Point, Size};

use crate::command::{Owner, Xy};

#[derive(Clone)]
pub struct Stones {
    size: Size,
    placed: Vec<(Point, Owner)>,
}

impl Stones {
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            placed: Vec::new(),
        }
    }

    /// Stones that were played in turn, the last of them by `last`.
    pub fn in_turn(size: Size, points: &[Point], last: Owner) -> Result<Self> {
        let other = match last {
            Owner::Me => Owner::Opponent,
            Owner::Opponent => Owner::Me,
        };
        let mut stones = Self::new(size);
        for (&point, owner) in points.iter().rev().zip([last, other].into_iter().cycle()) {
            stones.add(point, owner)?;
        }
        Ok(stones)
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub const fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    pub fn point(&self, [x, y]: Xy) -> Result<Point> {
        let last = i32::from(self.size.lines()) - 1;
        let point = self.size.point(x, last.saturating_sub(y));
        point.with_context(|| format!("{x},{y} is not a point from 0,0 to {last},{last}"))
    }

    pub fn name(&self, point: Point) -> String {
        format!("{},{}", point.column(), self.size.lines() - 1 - point.row())
    }

    pub fn holds(&self, point: Point) -> bool {
        self.placed.iter().any(|&(taken, _)| taken == point)
    }

    pub fn add(&mut self, point: Point, owner: Owner) -> Result<()> {
        ensure!(!self.holds(point), "{} is taken", self.name(point));
        self.placed.push((point, owner));
        Ok(())
    }

    pub fn remove(&mut self, point: Point) -> Result<()> {
        ensure!(self.holds(point), "{} is empty", self.name(point));
        self.placed.retain(|&(taken, _)| taken != point);
        Ok(())
    }

    /// The board and my colour, given that I am to move: White if I have fewer stones.
    pub fn coloured(&self) -> Result<(Board, Colour)> {
        let is_mine = |(_, owner): &&(Point, Owner)| *owner == Owner::Me;
        let (mine, theirs) = if 2 * self.placed.iter().filter(is_mine).count() < self.placed.len() {
            (Colour::White, Colour::Black)
        } else {
            (Colour::Black, Colour::White)
        };
        let mut board = Board::new(self.size);
        for stone in &self.placed {
            board.place(stone.0, if is_mine(&stone) { mine } else { theirs })?;
        }
        Ok((board, mine))
    }
}
