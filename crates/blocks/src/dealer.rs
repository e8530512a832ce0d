use std::time::Duration;

use crate::{Board, Piece, PieceSet, Rng};

/// A piece that a dealer chose. Make one with `piece.into()`, or with [`Deal::fallback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deal {
    /// The piece.
    pub piece: Piece,
    /// Whether the dealer's main rule did not apply, so that it used its fallback.
    pub fell_back: bool,
}

impl Deal {
    /// A piece that was chosen because the dealer's main rule did not apply.
    pub const fn fallback(piece: Piece) -> Self {
        Self {
            piece,
            fell_back: true,
        }
    }
}

impl From<Piece> for Deal {
    fn from(piece: Piece) -> Self {
        Self {
            piece,
            fell_back: false,
        }
    }
}

/// A dealer cannot go on, which ends its game. A dealer that has more to say keeps that itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the dealer failed")]
#[expect(clippy::exhaustive_structs, reason = "dealers in other crates make it")]
pub struct DealerFailed;

/// Chooses the pieces of a game. [`DealerSpec::build`](crate::DealerSpec::build) makes the built-in
/// ones, and the [crate's page](crate#a-dealer-of-your-own) shows how to write and rate another.
pub trait Dealer {
    /// The next piece. `board` is the board when the piece appears or, with previews, when it
    /// joins them. Take all randomness from `rng`, or the game will not replay.
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal;

    /// What games and simulations call for each piece; by default, [`deal`](Self::deal). Write it
    /// for a dealer that can fail, or that needs `lines`, the rows cleared so far in the whole game.
    ///
    /// # Errors
    /// If the dealer cannot go on.
    #[inline]
    fn try_deal(&mut self, board: &Board, lines: u64, rng: &mut Rng) -> Result<Deal, DealerFailed> {
        let _ = lines;
        Ok(self.deal(board, rng))
    }

    /// A time per row to replace that of the rules, or `None` to change nothing. A timed game asks
    /// once for each new piece, after dealing and just before the piece enters. A
    /// [`Command`](crate::Command) overrides it, and a time that no command may set is a failure.
    ///
    /// # Errors
    /// If the dealer cannot go on.
    fn speed(
        &mut self,
        board: &Board,
        lines: u64,
        rng: &mut Rng,
    ) -> Result<Option<Duration>, DealerFailed> {
        let _ = (board, lines, rng);
        Ok(None)
    }

    /// A dealer that will deal as this one would from now on, and shares no state with it. Only
    /// [`Game::fork`](crate::Game::fork) needs it. The default, `None`, says that there is none.
    ///
    /// ```
    /// # use fourfive_blocks::{Board, Deal, Dealer, Game, Piece, Rng, Rules};
    /// #[derive(Clone)]
    /// struct Only(Piece);
    ///
    /// impl Dealer for Only {
    ///     fn deal(&mut self, _: &Board, _: &mut Rng) -> Deal {
    ///         self.0.into()
    ///     }
    ///
    ///     fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
    ///         Some(Box::new(self.clone()))
    ///     }
    /// }
    ///
    /// let game = Game::with_dealer(Rules::classic(), Box::new(Only(Piece::T)), 0)?;
    /// assert!(game.fork().is_some());
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        None
    }
}

impl<D: Dealer + ?Sized> Dealer for Box<D> {
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal {
        (**self).deal(board, rng)
    }

    fn try_deal(&mut self, board: &Board, lines: u64, rng: &mut Rng) -> Result<Deal, DealerFailed> {
        (**self).try_deal(board, lines, rng)
    }

    fn speed(
        &mut self,
        board: &Board,
        lines: u64,
        rng: &mut Rng,
    ) -> Result<Option<Duration>, DealerFailed> {
        (**self).speed(board, lines, rng)
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        (**self).fork()
    }
}

#[derive(Clone)]
pub(crate) struct TrueRandom;

impl Dealer for TrueRandom {
    fn deal(&mut self, _: &Board, rng: &mut Rng) -> Deal {
        Piece::ALL[rng.below(7) as usize].into()
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GrabBag(Vec<Piece>);

impl Dealer for GrabBag {
    fn deal(&mut self, _: &Board, rng: &mut Rng) -> Deal {
        if self.0.is_empty() {
            self.0.extend(Piece::ALL);
            rng.shuffle(&mut self.0);
        }
        self.0.pop().expect("the bag was just filled").into()
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Nes {
    last: Option<Piece>,
}

impl Dealer for Nes {
    fn deal(&mut self, _: &Board, rng: &mut Rng) -> Deal {
        let first_roll = Piece::ALL.get(rng.below(8) as usize).copied();
        let piece = first_roll
            .filter(|piece| Some(*piece) != self.last)
            .unwrap_or_else(|| Piece::ALL[rng.below(7) as usize]);
        self.last = Some(piece);
        piece.into()
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone)]
pub(crate) struct SkewedRandom {
    pub(crate) sz_percent: u8,
}

impl Dealer for SkewedRandom {
    fn deal(&mut self, _: &Board, rng: &mut Rng) -> Deal {
        let snakes = PieceSet::from_iter([Piece::S, Piece::Z]);
        let skewed = rng.below(100) < self.sz_percent.into();
        rng.pick(if skewed { snakes } else { snakes.complement() })
            .into()
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone)]
pub(crate) struct Nicetris {
    pub(crate) fallback: PieceSet,
}

impl Dealer for Nicetris {
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal {
        let fitting = Some(board.fits()).filter(|pieces| pieces.len() >= 2);
        pick_or(fitting, self.fallback, rng)
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}

#[derive(Clone)]
pub(crate) struct BustHead {
    pub(crate) fallback: PieceSet,
}

impl Dealer for BustHead {
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal {
        let misfits = Some(board.fits().complement()).filter(|pieces| !pieces.is_empty());
        pick_or(misfits, self.fallback, rng)
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}

fn pick_or(wanted: Option<PieceSet>, fallback: PieceSet, rng: &mut Rng) -> Deal {
    match wanted {
        Some(pieces) => rng.pick(pieces).into(),
        None => Deal::fallback(rng.pick(fallback)),
    }
}

#[derive(Clone)]
pub(crate) struct Sequence {
    /// Never empty.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) next: usize,
}

impl Dealer for Sequence {
    fn deal(&mut self, _: &Board, _: &mut Rng) -> Deal {
        let piece = self.pieces[self.next];
        self.next = (self.next + 1) % self.pieces.len();
        piece.into()
    }

    fn fork(&self) -> Option<Box<dyn Dealer + Send>> {
        Some(Box::new(self.clone()))
    }
}
