//! `fourfive blocks` with no subcommand: the game in the window.

use anyhow::{Context, Result};
use fourfive_blocks::{DealerSpec, Mode, RuleSet};

use crate::window;

#[derive(clap::Args)]
#[group(id = "play")]
pub(crate) struct Args {
    /// The rule set: classic, modern or nes [default: as last chosen in the game; at first classic]
    #[arg(long, value_name = "NAME")]
    rules: Option<RuleSet>,
    /// The goal: marathon (endless), sprint (40 lines) or ultra (2 minutes) [default: as last chosen; at first marathon]
    #[arg(long, value_name = "NAME")]
    mode: Option<Mode>,
    /// Who chooses the pieces: nicetris, grab-bag, true-random, skewed-random, bust-head or nes
    /// [default: as last chosen; at first the rule set's own]
    #[arg(long, value_name = "NAME")]
    dealer: Option<DealerSpec>,
    /// The starting level, from 1 (0 with --rules nes) to 99 [default: as last chosen; at first the lowest]
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Deal the same pieces in every game, which then sets no personal best [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    if let Some(level) = args.level {
        let mut rules = args.rules.unwrap_or_default().rules();
        rules.level = level;
        rules.check().context("cannot start at this --level")?;
    }
    window::open!(fourfive_app::Start::Blocks(fourfive_app::BlocksOptions {
        rules: args.rules,
        mode: args.mode,
        dealer: args.dealer,
        level: args.level,
        seed: args.seed,
    }))
}
