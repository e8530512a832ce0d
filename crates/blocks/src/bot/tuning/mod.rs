//! Self-play and the trainer, for the example `tune_bot`. Not part of the promised interface.

mod learner;
mod self_play;

use std::sync::Arc;

pub use self::{learner::Learner, self_play::SelfPlay};
use super::{network::Network, search::Style};
use crate::{Position, Search};

/// A network and a way to search with it.
#[derive(Clone)]
pub struct Player {
    style: Style,
    width: usize,
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Player of width {}", self.width)
    }
}

impl Player {
    /// `weights` is a file as [`Learner::weights`] makes it.
    pub fn new(weights: &[u8], width: usize, depth: usize) -> Self {
        let mut style = Style::new(Arc::new(Network::read(weights)));
        style.depth = depth;
        Self { style, width }
    }

    /// Replaces the search's own constants.
    #[must_use]
    pub fn with(mut self, trust: Option<f32>, greed: Option<f32>) -> Self {
        self.style.trust = trust.unwrap_or(self.style.trust);
        self.style.greed = greed.unwrap_or(self.style.greed);
        self
    }

    /// Its search of `position`.
    pub fn search(&self, position: &Position) -> Search {
        Search::in_style(position, self.width, self.style.clone())
    }
}
