//! What the window opens on.

use fourfive_blocks::{DealerSpec, Rules};

/// A screen, and its settings.
#[allow(
    clippy::large_enum_variant,
    reason = "one is made for each change of screen"
)]
pub enum Start {
    /// The menu.
    Home,
    /// The title screen of Blocks.
    Blocks(BlocksOptions),
    /// A new game of Gomoku.
    Gomoku,
}

/// How Blocks is played.
pub struct BlocksOptions {
    /// The rule set.
    pub rules: Rules,
    /// What chooses the pieces.
    pub dealer: DealerSpec,
    /// The seed of every game; without it each gets a random one.
    pub seed: Option<u64>,
}

impl Default for BlocksOptions {
    fn default() -> Self {
        Self {
            rules: Rules::classic(),
            dealer: DealerSpec::TrueRandom,
            seed: None,
        }
    }
}
