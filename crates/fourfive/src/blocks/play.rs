//! `fourfive blocks` with no subcommand: the game in the window.

use std::{path::Path, str::FromStr};

use anyhow::{Context, Result};
use fourfive_blocks::{DealerSpec, Mode, RuleSet};
use fourfive_script::Script;

use super::script_file::{self, SettingArgs};
use crate::window;

#[derive(Clone)]
enum DealerArg {
    BuiltIn(DealerSpec),
    Script(Script),
}

impl FromStr for DealerArg {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if !script_file::is_script(text) {
            return Ok(Self::BuiltIn(text.parse()?));
        }
        // The window and the log name the script, and its folder is of no use to either.
        let name = Path::new(text).file_name().and_then(|name| name.to_str());
        script_file::read(text, name.unwrap_or(text)).map(Self::Script)
    }
}

#[derive(clap::Args)]
#[group(id = "play")]
pub(crate) struct Args {
    /// The rule set: classic, modern or nes [default: as last chosen in the game; at first classic]
    #[arg(long, value_name = "NAME")]
    rules: Option<RuleSet>,
    /// The goal: marathon (endless), sprint (40 lines) or ultra (2 minutes) [default: as last chosen; at first marathon]
    #[arg(long, value_name = "NAME")]
    mode: Option<Mode>,
    /// Who chooses the pieces: nicetris, grab-bag, true-random, skewed-random, bust-head, nes, or a script such as
    /// mine.rhai, whose games set no personal best
    /// [default: as last chosen; at first the rule set's own]
    #[arg(long, value_name = "NAME")]
    dealer: Option<DealerArg>,
    #[command(flatten)]
    dealer_settings: SettingArgs,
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
    let (dealer, mut script) = match args.dealer {
        Some(DealerArg::BuiltIn(spec)) => (Some(spec), None),
        Some(DealerArg::Script(script)) => (None, Some(script)),
        None => (None, None),
    };
    args.dealer_settings.apply(script.iter_mut())?;
    if let Some(script) = &script {
        script.check(&args.rules.unwrap_or_default().rules())?;
    }
    window::open!(fourfive_app::Start::Blocks(fourfive_app::BlocksOptions {
        rules: args.rules,
        mode: args.mode,
        dealer,
        script: script.as_ref().map(Into::into),
        level: args.level,
        seed: args.seed,
    }))
}
