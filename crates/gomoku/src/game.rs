use crate::{Board, Colour, Point, Size};

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const WINNING_LENGTH: usize = 5;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A player made five or more in a row.
    Win {
        /// Who made it.
        winner: Colour,
        /// Each winning line, from end to end. One stone can complete several.
        lines: Vec<Vec<Point>>,
    },
    /// The board filled up.
    Draw,
}

impl Outcome {
    /// The winner, unless it is a draw.
    pub const fn winner(&self) -> Option<Colour> {
        match self {
            Self::Win { winner, .. } => Some(*winner),
            Self::Draw => None,
        }
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The point holds a stone.
    #[error("{0} already holds a stone")]
    Taken(Point),
    /// The point belongs to a larger board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// A game of freestyle Gomoku. Black moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    moves: Vec<Point>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game on an empty board.
    pub fn new(size: Size) -> Self {
        Self {
            board: Board::new(size),
            moves: Vec::new(),
            outcome: None,
        }
    }

    /// The stones as they lie now.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far, in order.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Whose turn it is; `None` once the game has ended.
    pub fn to_move(&self) -> Option<Colour> {
        let colour = [Colour::Black, Colour::White][self.moves.len() % 2];
        self.outcome.is_none().then_some(colour)
    }

    /// How the game ended; `None` while it goes on.
    pub const fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Puts down the next stone. A refused move changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        let colour = self.to_move().ok_or(IllegalMove::GameOver)?;
        let size = self.board.size();
        let index = size.index(point).ok_or(IllegalMove::OffBoard(point))?;
        if self.board.stone(point).is_some() {
            return Err(IllegalMove::Taken(point));
        }
        self.board.put(index, colour);
        self.moves.push(point);

        let lines: Vec<_> = DIRECTIONS
            .into_iter()
            .map(|direction| self.board.row_through(point, direction))
            .filter(|line| line.len() >= WINNING_LENGTH)
            .collect();
        if !lines.is_empty() {
            self.outcome = Some(Outcome::Win {
                winner: colour,
                lines,
            });
        } else if self.moves.len() == size.area() {
            self.outcome = Some(Outcome::Draw);
        }
        Ok(())
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Size::default())
    }
}
