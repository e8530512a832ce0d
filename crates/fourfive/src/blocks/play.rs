//! `fourfive blocks` with no subcommand: the game in the window.

use anyhow::Result;
use fourfive_blocks::{DealerSpec, Rules};

use crate::window::{self, Start};

#[derive(clap::Args)]
#[group(id = "play")]
pub(crate) struct Args {
    /// Who chooses the pieces: nicetris, grab-bag, true-random, skewed-random or bust-head
    #[arg(long, value_name = "NAME", default_value = "true-random")]
    dealer: DealerSpec,
    /// The speed, from 1 (a row every 480 ms) to 7 and above (40 ms)
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: u32,
    /// Deal the same pieces in every game [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut rules = Rules::classic();
    rules.level = args.level;
    rules.check()?;
    window::open(Start::Blocks {
        rules: Box::new(rules),
        dealer: args.dealer,
        seed: args.seed,
    })
}
