use crate::{Action, Board, Cell, Piece, Rotation, Turn, kicks::Kick};

/// A piece in some orientation at some place. Get one from [`Game::falling`](crate::Game::falling)
/// or [`Rules::spawn`](crate::Rules::spawn).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub(crate) rotation: Rotation,
    pub(crate) piece: Piece,
    pub(crate) orientation: u8,
    /// The top left cell of the piece's 4x4 box.
    pub(crate) corner: Cell,
}

impl Placement {
    /// Where `piece` appears on a board `width` wide with `height` visible rows.
    pub(crate) fn spawn(
        rotation: Rotation,
        piece: Piece,
        width: u8,
        height: u8,
        hidden_rows: u8,
    ) -> Self {
        // How far the box stands out above the visible rows.
        let above = match rotation {
            Rotation::Classic => 0,
            Rotation::Srs => hidden_rows.min(1),
            Rotation::Nintendo => 2,
        };
        Self {
            rotation,
            piece,
            orientation: 0,
            corner: Cell {
                x: (width as i8 - 4) / 2,
                y: (height + above) as i8 - 1,
            },
        }
    }

    /// A piece under SRS that faces north, east, south or west (0 to 3), by its
    /// [centre](Self::srs_centre).
    pub const fn srs(piece: Piece, orientation: u8, centre: Cell) -> Self {
        let (dx, dy) = srs_pivot(piece, orientation % 4);
        Self {
            rotation: Rotation::Srs,
            piece,
            orientation: orientation % 4,
            corner: Cell {
                x: centre.x.wrapping_sub(dx),
                y: centre.y.wrapping_add(dy),
            },
        }
    }

    /// The cell about which it turns under SRS, as the Tetris Bot Protocol and fumen give places.
    /// Facing north, that is the second cell of I and the bottom left one of O.
    pub const fn srs_centre(self) -> Cell {
        let (dx, dy) = srs_pivot(self.piece, self.orientation);
        Cell {
            x: self.corner.x + dx,
            y: self.corner.y - dy,
        }
    }

    /// Which piece it is.
    pub const fn piece(self) -> Piece {
        self.piece
    }

    /// The index of its orientation in the rotation system; 0 is how it appears.
    pub const fn orientation(self) -> u8 {
        self.orientation
    }

    /// The cells that it covers, row by row from the top left.
    pub fn cells(self) -> [Cell; 4] {
        self.rotation.orientations(self.piece)[usize::from(self.orientation)].map(|index| Cell {
            x: self.corner.x + (index % 4) as i8,
            y: self.corner.y - (index / 4) as i8,
        })
    }

    /// The row of its lowest cell.
    pub(crate) fn bottom(self) -> i8 {
        self.cells()[3].y
    }

    pub(crate) fn offset(mut self, dx: i8, dy: i8) -> Self {
        self.corner.x += dx;
        self.corner.y += dy;
        self
    }

    /// The piece one step away, if there is room.
    pub(crate) fn moved(self, board: &Board, dx: i8, dy: i8) -> Option<Self> {
        Some(self.offset(dx, dy)).filter(|moved| board.has_room(moved.cells()))
    }

    /// The piece after one tap of a turn, a sideways move or soft drop (one row), if there is room.
    /// Hard drop and hold give `None`. Search with it for the tucks and spins that
    /// [`Route::all`](crate::Route::all) leaves out, and try only the keys that
    /// [`Rules::allows`](crate::Rules::allows).
    ///
    /// ```
    /// # use fourfive_blocks::{Action, DealerSpec, Game, Piece, Rules};
    /// let game = Game::new(Rules::modern(), &DealerSpec::Sequence { pieces: vec![Piece::O] }, 1)?;
    /// let left = std::iter::successors(game.falling(), |at| at.tapped(game.board(), Action::Left));
    /// assert_eq!(left.map(|at| at.cells()[0].x).collect::<Vec<_>>(), [4, 3, 2, 1, 0]);
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    pub fn tapped(self, board: &Board, action: Action) -> Option<Self> {
        match action {
            Action::RotateAnticlockwise => self.turned(board, Turn::Anticlockwise),
            Action::RotateClockwise => self.turned(board, Turn::Clockwise),
            Action::RotateHalf => self.turned(board, Turn::Half),
            Action::Left => self.moved(board, -1, 0),
            Action::Right => self.moved(board, 1, 0),
            Action::SoftDrop => self.moved(board, 0, -1),
            Action::HardDrop | Action::Hold => None,
        }
    }

    /// The piece after a turn, if there is room, or a kick finds some.
    pub fn turned(self, board: &Board, turn: Turn) -> Option<Self> {
        self.kicked(board, turn).map(|(turned, _)| turned)
    }

    /// The piece after a turn, and the kick that made room for it.
    pub(crate) fn kicked(self, board: &Board, turn: Turn) -> Option<(Self, Kick)> {
        let orientation = self.rotation.after(self.piece, self.orientation, turn);
        let turned = Self {
            orientation,
            ..self
        };
        let kicks = self.rotation.kicks(self.piece, self.orientation, turn);
        kicks
            .iter()
            .find_map(|&(dx, dy)| Some((turned.moved(board, dx, dy)?, (dx, dy))))
    }

    /// Where it would rest if it fell straight down.
    #[must_use]
    pub fn dropped(mut self, board: &Board) -> Self {
        while let Some(lower) = self.moved(board, 0, -1) {
            self = lower;
        }
        self
    }
}

/// The column and the row, from the top, of a piece's centre in its box.
const fn srs_pivot(piece: Piece, orientation: u8) -> (i8, i8) {
    match piece {
        Piece::I => [(1, 1), (2, 1), (2, 2), (1, 2)][orientation as usize],
        Piece::O => [(1, 1), (1, 0), (2, 0), (2, 1)][orientation as usize],
        _ => (1, 1),
    }
}
