//! Where pieces come from: the dealer, the previews and hold.

use std::{collections::VecDeque, time::Duration};

use crate::{Board, Deal, Dealer, DealerFailed, Piece, PieceSet, Rng, Speed};

pub(super) struct Supply {
    dealer: Box<dyn Dealer + Send>,
    rng: Rng,
    previews: usize,
    queue: VecDeque<Deal>,
    pub(super) held: Option<Deal>,
    /// What is left of a bag of seven, as long as the pieces could have come from such bags.
    pub(super) bag: Option<PieceSet>,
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
            bag: Some(PieceSet::ALL),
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
            let deal = self.dealer.try_deal(board, lines, &mut self.rng)?;
            let bag = self.bag.filter(|bag| bag.contains(deal.piece));
            self.bag = bag.map(|bag| bag.after_drawing(deal.piece));
            self.queue.push_back(deal);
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

    /// Before the first piece: makes `pieces` come ahead of the dealer's.
    pub(super) fn put_first(&mut self, pieces: &VecDeque<Piece>) {
        self.queue = pieces.iter().copied().map(Deal::from).collect();
        self.bag = None;
    }

    pub(super) fn previews(&self) -> impl Iterator<Item = Piece> {
        self.coming().take(self.previews)
    }

    pub(super) fn coming(&self) -> impl Iterator<Item = Piece> {
        self.queue.iter().map(|deal| deal.piece)
    }
}
