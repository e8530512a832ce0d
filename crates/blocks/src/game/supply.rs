//! Where pieces come from: the dealer, the previews and hold.

use std::{collections::VecDeque, time::Duration};

use crate::{Board, Deal, Dealer, DealerFailed, Piece, Rng, Speed};

pub(super) struct Supply {
    dealer: Box<dyn Dealer + Send>,
    rng: Rng,
    previews: usize,
    queue: VecDeque<Deal>,
    pub(super) held: Option<Deal>,
    /// The time per row that the dealer last asked for.
    pub(super) per_row: Option<Duration>,
}

impl Supply {
    pub(super) fn new(dealer: Box<dyn Dealer + Send>, seed: u64, previews: u8) -> Self {
        Self {
            dealer,
            rng: Rng::new(seed),
            previews: previews.into(),
            queue: VecDeque::new(),
            held: None,
            per_row: None,
        }
    }

    pub(super) fn fork(&self) -> Option<Self> {
        Some(self.with_dealer(self.dealer.fork()?, self.rng.clone()))
    }

    pub(super) fn with_dealer(&self, dealer: Box<dyn Dealer + Send>, rng: Rng) -> Self {
        Self {
            dealer,
            rng,
            queue: self.queue.clone(),
            ..*self
        }
    }

    pub(super) fn next(&mut self, board: &Board, lines: u64) -> Result<Deal, DealerFailed> {
        while self.queue.len() <= self.previews {
            self.queue
                .push_back(self.dealer.try_deal(board, lines, &mut self.rng)?);
        }
        if let Some(per_row) = self.dealer.speed(board, lines, &mut self.rng)? {
            Speed::Fixed { per_row }.check().or(Err(DealerFailed))?;
            self.per_row = Some(per_row);
        }
        Ok(self
            .queue
            .pop_front()
            .expect("the queue holds one more than the previews"))
    }

    pub(super) fn previews(&self) -> impl Iterator<Item = Piece> {
        self.queue.iter().map(|deal| deal.piece)
    }
}
