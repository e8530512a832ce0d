//! Versus without a clock, for bots.

use super::{Garbage, IllegalMove, Move, Position, position::VISIBLE_ROWS};
use crate::{Dealer, Lock, Piece, PieceSet, Rng, dealer::GrabBag};

const PREVIEWS: usize = 5;

/// A game in rounds, in each of which both sides lock one piece. They get the same pieces, from
/// bags of seven with five previews, and neither sees the other's move of the round.
///
/// ```
/// # use fourfive_blocks::{Duel, Search};
/// let mut duel = Duel::new(7);
/// while duel.rounds() < 20 {
///     for (side, width) in [(0, 1), (1, 20)] {
///         let best = Search::new(duel.position(side), width).finish().expect("there is room");
///         duel.play(side, best.first)?;
///     }
///     assert_eq!(duel.end_round(), [false, false]);
/// }
/// # Ok::<(), fourfive_blocks::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duel {
    sides: [Side; 2],
    rounds: u32,
}

#[derive(Clone, Debug)]
struct Side {
    position: Position,
    dealer: GrabBag,
    rng: Rng,
    garbage: Garbage,
    /// What its move of this round sends.
    sent: u32,
    topped_out: bool,
}

impl Side {
    fn fill_queue(&mut self) {
        while self.position.queue.len() <= PREVIEWS {
            let deal = self.dealer.deal(self.position.grid.board(), &mut self.rng);
            self.position.deal(deal.piece);
        }
    }

    fn follow(&mut self, lock: &Lock) {
        self.sent = lock.sent;
        let position = &mut self.position;
        self.garbage
            .rise(&mut position.incoming, &mut position.grid);
        self.fill_queue();
        let current: Piece = self.position.queue[0];
        self.topped_out =
            lock.placement.bottom() >= VISIBLE_ROWS as i8 || self.position.spawn(current).is_none();
    }
}

impl Duel {
    /// Starts a game. `seed` chooses the pieces and the holes.
    pub fn new(seed: u64) -> Self {
        let mut position = Position::new(&[]);
        position.bag = Some(PieceSet::ALL);
        let mut side = Side {
            position,
            dealer: GrabBag::default(),
            rng: Rng::new(seed),
            garbage: Garbage::new(seed),
            sent: 0,
            topped_out: false,
        };
        side.fill_queue();
        Self {
            sides: [side.clone(), side],
            rounds: 0,
        }
    }

    /// What side 0 or 1 sees.
    pub fn position(&self, side: usize) -> &Position {
        &self.sides[side].position
    }

    /// How many rounds have ended.
    pub const fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Plays a side's move of this round. The garbage that it does not cancel rises.
    ///
    /// # Errors
    /// If the move is not legal. The side may then try another.
    pub fn play(&mut self, side: usize, mv: Move) -> Result<Lock, IllegalMove> {
        let lock = self.sides[side].position.play(mv)?;
        self.sides[side].follow(&lock);
        Ok(lock)
    }

    /// As [`play`](Self::play), for a move that is known to be legal.
    ///
    /// # Panics
    /// If the piece has no room.
    pub fn play_unchecked(&mut self, side: usize, mv: Move) -> Lock {
        let lock = self.sides[side].position.play_unchecked(mv);
        self.sides[side].follow(&lock);
        lock
    }

    /// Delivers the attacks of this round, and says which sides have topped out.
    pub fn end_round(&mut self) -> [bool; 2] {
        self.rounds += 1;
        for side in 0..2 {
            self.sides[1 - side].position.incoming += std::mem::take(&mut self.sides[side].sent);
        }
        self.sides.each_ref().map(|side| side.topped_out)
    }
}
