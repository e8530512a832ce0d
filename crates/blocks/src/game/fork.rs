//! Copies of a game, to search ahead in or to go back to.

use super::{Game, supply::Supply};
use crate::{Dealer, Rng};

impl Game {
    /// A game that goes on from here exactly as this one would, with the same pieces to come and
    /// the same keys held. It copies a few kilobytes, however long the game has run, and none of
    /// the events that wait to be [taken](Self::take_events).
    ///
    /// It is `None` only for a dealer of your own that lacks [`Dealer::fork`].
    ///
    /// To undo, keep a fork and go back to it:
    ///
    /// ```
    /// # use fourfive_blocks::{Action, DealerSpec, Game, Input, Rules};
    /// let mut game = Game::new(Rules::modern(), &DealerSpec::GrabBag, 7)?;
    /// let before = game.fork().expect("built-in dealers fork");
    /// game.apply(Input::press(Action::HardDrop), game.now());
    /// assert_eq!(game.pieces(), 1);
    ///
    /// game = before;
    /// assert_eq!(game.pieces(), 0);
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    #[must_use]
    pub fn fork(&self) -> Option<Self> {
        Some(self.with_supply(self.supply.fork()?))
    }

    /// A [`fork`](Self::fork) in which `dealer` and `seed` choose the pieces after the previews.
    /// It works whatever this game's dealer is, and a bot that searches in it learns nothing
    /// that a player could not see.
    ///
    /// ```
    /// # use fourfive_blocks::{Action, DealerSpec, Game, Input, Rules};
    /// let game = Game::new(Rules::modern(), &DealerSpec::GrabBag, 7)?;
    /// let mut trial = game.fork_with_dealer(DealerSpec::TrueRandom.build()?, 0);
    /// trial.apply(Input::press(Action::HardDrop), trial.now());
    /// assert_eq!(trial.falling().map(|at| at.piece()), game.previews().next());
    /// assert_eq!((trial.pieces(), game.pieces()), (1, 0));
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    #[must_use]
    pub fn fork_with_dealer(&self, dealer: Box<dyn Dealer + Send>, seed: u64) -> Self {
        self.with_supply(self.supply.with_dealer(dealer, Rng::new(seed)))
    }

    fn with_supply(&self, supply: Supply) -> Self {
        Self {
            rules: self.rules.clone(),
            grid: self.grid.clone(),
            supply,
            rubble: self.rubble.clone(),
            events: Vec::new(),
            ..*self
        }
    }
}
