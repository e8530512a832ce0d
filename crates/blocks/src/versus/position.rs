//! What a player sees between two pieces, with no clock.

use std::collections::VecDeque;

use super::moves::way_to;
use crate::{Grid, Lock, Move, Piece, PieceSet, Placement, Rotation, scoring::Streak};

pub(crate) const WIDTH: u8 = 10;
pub(crate) const VISIBLE_ROWS: u8 = 20;
pub(crate) const ROWS: u8 = 40;

/// Why a [`Move`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The piece is neither the current one nor the one that hold gives.
    #[error("{0} is neither the current piece nor the one that hold gives")]
    NotInHand(Piece),
    /// A cell is filled, or off the board.
    #[error("the piece overlaps the pile or a wall")]
    NoRoom,
    /// There is nothing under it.
    #[error("the piece hangs in the air")]
    Floats,
    /// No keys lead there.
    #[error("the piece cannot get there")]
    Unreachable,
    /// Keys lead there, but not with this kind of spin.
    #[error("the piece cannot get there with that spin")]
    WrongSpin,
}

/// A moment of a `modern` game on 10 columns: all that a bot is told.
///
/// ```
/// # use fourfive_blocks::{Piece, Position, Search};
/// let mut position = Position::new(&Piece::parse_list("TIOLJS")?);
/// let best = Search::new(&position, 50).finish().expect("there is room").first;
/// position.play(best)?;
/// assert_eq!(position.grid.tiles().count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The locked cells: 10 columns and 40 rows, of which 20 are visible.
    pub grid: Grid,
    /// The current piece, then the previews.
    pub queue: VecDeque<Piece>,
    /// The piece that was put aside.
    pub hold: Option<Piece>,
    /// Whether the current piece can be put aside.
    pub may_hold: bool,
    /// How many locks in a row have cleared something.
    pub combo: u32,
    /// Whether the last clear was four rows or a spin.
    pub back_to_back: bool,
    /// The rows of garbage that wait to rise.
    pub incoming: u32,
    /// If pieces come in bags of seven, those left in the bag after the queue. It is never empty.
    pub bag: Option<PieceSet>,
}

impl Position {
    /// An empty board, and these pieces to come from an unknown dealer.
    pub fn new(queue: &[Piece]) -> Self {
        Self {
            grid: Grid::new(WIDTH, ROWS),
            queue: queue.iter().copied().collect(),
            hold: None,
            may_hold: true,
            combo: 0,
            back_to_back: false,
            incoming: 0,
            bag: None,
        }
    }

    /// Adds a piece to the queue, and takes it from the bag.
    pub fn deal(&mut self, piece: Piece) {
        self.queue.push_back(piece);
        self.bag = self.bag.map(|bag| bag.after_drawing(piece));
    }

    /// Where `piece` appears: as under `modern` or, if that is blocked, one row higher, which is
    /// what bots of the Tetris Bot Protocol count on. `None` is a top-out.
    pub fn spawn(&self, piece: Piece) -> Option<Placement> {
        let at = usual_spawn(piece);
        let room = |at: &Placement| self.grid.board().has_room(at.cells());
        [at, at.offset(0, 1)].into_iter().find(room)
    }

    /// The piece that pressing hold would bring into play.
    pub fn other_piece(&self) -> Option<Piece> {
        let other = self.hold.or(self.queue.get(1).copied());
        other.filter(|_| self.may_hold)
    }

    /// Locks a piece, and spends its attack on the garbage that waits. It neither deals nor lets
    /// garbage rise.
    ///
    /// # Errors
    /// If the move is not legal. The position is then as it was.
    pub fn play(&mut self, mv: Move) -> Result<Lock, IllegalMove> {
        let (piece, board) = (mv.rest.piece(), self.grid.board());
        if self.queue.front() != Some(&piece)
            && (self.queue.is_empty() || self.other_piece() != Some(piece))
        {
            return Err(IllegalMove::NotInHand(piece));
        } else if !board.has_room(mv.rest.cells()) {
            return Err(IllegalMove::NoRoom);
        } else if mv.rest.moved(board, 0, -1).is_some() {
            return Err(IllegalMove::Floats);
        }
        let from = self.spawn(piece).ok_or(IllegalMove::Unreachable)?;
        let mut fault = IllegalMove::Unreachable;
        let is_as_claimed = |spin| {
            fault = IllegalMove::WrongSpin;
            // A bot may decline to call its move a spin.
            mv.spin.is_none() || mv.spin == spin
        };
        way_to(board, from, mv.rest, is_as_claimed).ok_or(fault)?;
        Ok(self.play_unchecked(mv))
    }

    /// As [`play`](Self::play), for a move that is known to be legal.
    ///
    /// # Panics
    /// If the piece has no room.
    pub fn play_unchecked(&mut self, mv: Move) -> Lock {
        let current = self.queue.pop_front();
        if current != Some(mv.rest.piece()) && std::mem::replace(&mut self.hold, current).is_none()
        {
            self.queue.pop_front();
        }
        self.may_hold = true;
        let cleared = self.grid.place(mv.rest.piece(), mv.rest.cells());
        let cleared = cleared.expect("a legal move has room");
        let mut lock = Lock::new(mv.rest, cleared, self.grid.board());
        lock.spin = mv.spin;
        let mut streak = Streak {
            clears: self.combo,
            difficult: self.back_to_back,
        };
        streak.extend(&mut lock);
        (self.combo, self.back_to_back) = (streak.clears, streak.difficult);
        lock.cancel(&mut self.incoming);
        lock
    }
}

pub(crate) fn usual_spawn(piece: Piece) -> Placement {
    Placement::spawn(
        Rotation::Srs,
        piece,
        WIDTH,
        VISIBLE_ROWS,
        ROWS - VISIBLE_ROWS,
    )
}
