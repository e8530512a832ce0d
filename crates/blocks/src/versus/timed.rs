//! Two timed games on one clock.

use std::time::Duration;

use crate::{EndReason, Game};

/// How the garbage of two games reaches the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Versus {
    /// In the instant in which it is sent.
    Local,
    /// When the caller gives it to [`Game::receive`], as over a network.
    Remote,
}

impl Versus {
    /// Lets time pass for both games. When one tops out or withdraws, the other has
    /// [won](EndReason::Won); any other end of one stops both. Call it before each input, and
    /// again after it with the same time.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use fourfive_blocks::{Action, DealerSpec, EndReason, Game, Input, Rules, Versus};
    /// let new = || Game::new(Rules::versus(), &DealerSpec::GrabBag, 7);
    /// let (mut careless, mut idle) = (new()?, new()?);
    /// while careless.ended().is_none() {
    ///     careless.apply(Input::press(Action::HardDrop), Duration::ZERO);
    ///     Versus::Local.advance([&mut careless, &mut idle], Duration::ZERO);
    /// }
    /// assert_eq!(idle.ended(), Some(EndReason::Won));
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    pub fn advance(self, [one, other]: [&mut Game; 2], to: Duration) {
        loop {
            self.settle(one, other);
            self.settle(other, one);
            let Some((own, theirs)) = one.next_change().zip(other.next_change()) else {
                return;
            };
            let next = own.min(theirs);
            one.advance(next.min(to));
            other.advance(next.min(to));
            if next > to {
                return;
            }
        }
    }

    fn settle(self, from: &Game, to: &mut Game) {
        match from.ended() {
            None if self == Self::Local => {
                to.receive(from.sent().saturating_sub(to.received()), to.now());
            }
            None => {}
            Some(EndReason::TopOut | EndReason::Withdrawn) => to.win(to.now()),
            Some(_) => to.withdraw(to.now()),
        }
    }
}
