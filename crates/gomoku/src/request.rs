//! What a player may ask of the computer, as plain data that can cross to a thread or a worker.

use crate::{
    Game, Level, Point, Review, Swap2Choice,
    opponent::{FULL_STRENGTH, Searcher, Style, choose},
    review,
};

/// A question to the computer.
///
/// ```
/// use fourfive_gomoku::{Level, Reply, Request, record};
///
/// let game = record::from_move_list("h8 g8 i8 a1 j8 a3 k8", Default::default())?;
/// let block = game.board().size().parse_point("l8")?;
/// let request = Request::Move { game, level: Level::default(), seed: 1 };
/// assert_eq!(request.reply(), Reply::Move(Some(block)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Request {
    /// A move. It is limited by nodes alone and starts from a fresh engine, so the same game, level
    /// and seed give the same move on every machine.
    Move {
        /// The game so far.
        game: Game,
        /// How well to play.
        level: Level,
        /// Makes games differ. One seed can serve a whole game.
        seed: u64,
    },
    /// A decision in the Swap2 opening.
    Swap2 {
        /// The game, with 0, 3 or 5 stones down.
        game: Game,
        /// How carefully to decide.
        level: Level,
        /// Makes openings differ.
        seed: u64,
    },
    /// The best move that the engine finds at full strength.
    Hint {
        /// The game so far.
        game: Game,
    },
    /// A verdict on each position, and the move that lost.
    Review {
        /// The game, which need not have ended on the board.
        game: Game,
    },
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reply {
    /// A move or a hint. `None`: the game is over, or no legal move is left and the computer resigns.
    Move(Option<Point>),
    /// Stones to put down, or a colour to take.
    Swap2(Swap2Choice),
    /// Sent again each time it has grown, until [`Review::is_complete`].
    Review(Review),
}

impl Request {
    /// Works the answer out to its end. [`answer`](Self::answer) can be stopped and watched.
    pub fn reply(&self) -> Reply {
        let mut last = None;
        self.answer(&mut || true, &mut |reply| last = Some(reply));
        last.expect("a request that is not stopped is answered")
    }

    /// Works the answer out. `go_on` is asked every few hundred nodes; once it says false, a review
    /// ends where it is, and the other requests reply with the best found so far.
    pub fn answer(&self, go_on: &mut dyn FnMut() -> bool, reply: &mut dyn FnMut(Reply)) {
        match self {
            Self::Move { game, level, seed } => {
                reply(Reply::Move(choose(game, *level, *seed, go_on)));
            }
            Self::Swap2 { game, level, seed } => {
                let nodes = Style::of(*level).nodes();
                let mut searcher = Searcher::new(game.rule(), nodes, go_on);
                let choice = Swap2Choice::decide(game.board(), *seed, &mut |board, shares| {
                    searcher.search(board, crate::Colour::White, nodes / u64::from(shares))
                });
                reply(Reply::Swap2(choice));
            }
            Self::Hint { game } => {
                let mut searcher = Searcher::new(game.rule(), FULL_STRENGTH, go_on);
                let choice = game
                    .to_move()
                    .and_then(|colour| searcher.search(game.board(), colour, FULL_STRENGTH));
                reply(Reply::Move(choice.map(|choice| choice.best)));
            }
            Self::Review { game } => {
                review::run(game, go_on, &mut |review| reply(Reply::Review(review)));
            }
        }
    }
}
