//! Between a timed game and a [`Position`].

use super::Game;
use crate::{DealerSpec, Piece, Position, Rules, RulesError, scoring::Streak};

impl Game {
    /// What the player sees now, with the piece in play back at the head of the queue. The bag
    /// is known as long as the pieces so far could have come from bags of seven.
    pub fn position(&self) -> Position {
        let current = self.falling().map(|at| at.piece());
        Position {
            grid: self.grid.clone(),
            queue: current.into_iter().chain(self.previews()).collect(),
            hold: self.held(),
            may_hold: self.may_hold() || (self.rules.hold && current.is_none()),
            combo: self.combo(),
            back_to_back: self.back_to_back(),
            incoming: self.incoming(),
            bag: self.supply.bag,
        }
    }

    /// How many locks in a row have cleared something, under modern scoring.
    pub const fn combo(&self) -> u32 {
        self.streak.clears
    }

    /// Whether the last clear was four rows or a spin, under modern scoring.
    pub const fn back_to_back(&self) -> bool {
        self.streak.difficult
    }

    /// The previews, and after them what is left of the queue that the game was
    /// [started from](Self::from_position).
    pub fn coming(&self) -> impl Iterator<Item = Piece> {
        self.supply.coming()
    }

    /// Starts a game from `position`, whose queue may be of any length. `dealer` goes on after it.
    ///
    /// ```
    /// # use fourfive_blocks::{DealerSpec, Game, Piece, Position, Rules};
    /// let position = Position::new(&[Piece::T, Piece::T]);
    /// let game = Game::from_position(Rules::modern(), &DealerSpec::GrabBag, 7, &position)?;
    /// assert_eq!(game.previews().next(), Some(Piece::T));
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the position has another width than the rules.
    pub fn from_position(
        rules: Rules,
        dealer: &DealerSpec,
        seed: u64,
        position: &Position,
    ) -> Result<Self, RulesError> {
        if position.grid.board().width() != rules.width {
            return Err(RulesError::new("width", "is not that of the position"));
        }
        let mut game = Self::unbegun(rules, dealer.build()?, seed)?;
        game.grid = position.grid.with_height(game.board().height());
        game.supply.put_first(&position.queue);
        game.supply.held = position.hold.filter(|_| game.rules.hold).map(Into::into);
        game.streak = Streak {
            clears: position.combo,
            difficult: position.back_to_back,
        };
        game.rubble.incoming = position.incoming;
        game.update_speed();
        game.deal();
        Ok(game)
    }
}
