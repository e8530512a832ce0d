//! Where a piece can come to rest.
//!
//! Under SRS a flood fill finds out, for up to 16 boards at once: a vector holds the same row of
//! each board. The other rotation systems use the breadth-first search of [`Route`].

pub(crate) mod flood;
mod perft;
pub(crate) mod shapes;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub use self::perft::{LongQueue, perft};
use self::{
    flood::{Boards, Flood},
    shapes::SHAPES,
};
use crate::{
    Board, Placement, Rotation, Route,
    route::{Fall, STEERING},
};

impl Placement {
    /// Every place where the piece can rest after any sideways moves, quarter turns and steps
    /// down. Places that cover the same cells count once. There is none if it has no room now.
    ///
    /// ```
    /// # use fourfive_blocks::{Board, Piece, Rules};
    /// let start = Rules::modern().spawn(Piece::T);
    /// assert_eq!(start.resting_places(&Board::new(10, 40)).len(), 34);
    /// ```
    pub fn resting_places(self, board: &Board) -> Vec<Self> {
        if !board.has_room(self.cells()) {
            Vec::new()
        } else if self.rotation == Rotation::Srs {
            flooded(Level::new(), board, self)
        } else {
            searched(board, self)
        }
    }
}

fn searched(board: &Board, from: Placement) -> Vec<Placement> {
    let routes = Route::search(board, from, &STEERING, Fall::default());
    routes.map(|route| route.rest).collect()
}

fn flooded(level: Level, board: &Board, from: Placement) -> Vec<Placement> {
    let mut boards = Boards::new(board.width(), board.height());
    boards.push(&board.rows()[..board.pile_height() as usize]);
    let mut flood = Flood::new();
    flood.fill(level, &boards, from);
    let mut rests = Vec::new();
    flood.each_rest(0, |orientation, x, y| {
        let shape = &SHAPES[from.piece as usize][orientation];
        rests.push(Placement {
            orientation: orientation as u8,
            corner: shape.corner(x, y),
            ..from
        });
    });
    rests
}
