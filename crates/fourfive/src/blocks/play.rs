//! `fourfive blocks` with no subcommand: the game in the window.

use std::{net::SocketAddr, path::Path, str::FromStr};

use anyhow::{Context, Result};
use fourfive_blocks::{DealerSpec, Mode, Opponent, Position, RuleSet};
use fourfive_protocol::{RoomLink, RoomServer};
use fourfive_script::Script;
use fourfive_tbp::{BotCommand, BotProcess};

use super::script_file::{self, SettingArgs};
use crate::{address, window};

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
    /// The goal: marathon (endless), sprint (40 lines), ultra (2 minutes), or dig, dig-18 or dig-100 (rows of garbage) [default: as last chosen; at first marathon]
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
    /// Open versus, with the computer at this level, from 1 (a beginner) to 8 (full strength)
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, value_parser = clap::value_parser!(u8).range(1..=i64::from(Opponent::HIGHEST_LEVEL)), conflicts_with_all = SOLO)]
    versus: Option<Option<u8>>,
    /// Play versus against a program that speaks the Tetris Bot Protocol, at the pace of the level
    #[arg(long, value_name = "CMD", conflicts_with_all = SOLO)]
    bot: Option<BotCommand>,
    /// Join a friend's room, or return to it
    #[arg(long, value_name = "LINK", conflicts_with_all = SOLO, conflicts_with_all = ["versus", "bot", "host", "seed"])]
    join: Option<RoomLink>,
    /// Host a room for a friend, at a port, an address or both [default: port 4545, open to the network]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = address::for_a_host, conflicts_with_all = SOLO, conflicts_with_all = ["versus", "bot", "seed"])]
    host: Option<SocketAddr>,
    /// With --host: the address for the link, such as a tunnel's
    #[arg(long, value_name = "URL", requires = "host")]
    public_url: Option<RoomServer>,
    /// Open practice, on an empty board or from a fumen
    #[arg(long, value_name = "FUMEN", num_args = 0..=1, value_parser = Position::from_fumen, conflicts_with_all = SOLO, conflicts_with_all = ["versus", "bot", "join", "host"])]
    practice: Option<Option<Position>>,
}

/// The flags that choose a game for one.
const SOLO: [&str; 4] = ["rules", "mode", "dealer", "level"];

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
    if let Some(command) = &args.bot {
        let greeted = BotProcess::launch(command)?.greet().map(drop);
        greeted.with_context(|| format!("the bot {:?} cannot play", command.to_string()))?;
    }
    window::open!({
        use fourfive_app::{BlocksOptions, BlocksPage, Online, Start};
        use fourfive_tbp::ProgramBrain;

        let public = args.public_url;
        let host = args.host.map(|listen| Online::Host { listen, public });
        let practice = args
            .practice
            .map(|it| it.unwrap_or_else(|| Position::new(&[])));
        let versus = args.versus.or(args.bot.as_ref().map(|_| None));
        Start::Blocks(BlocksOptions {
            rules: args.rules,
            mode: args.mode,
            dealer,
            script: script.as_ref().map(Into::into),
            level: args.level,
            seed: args.seed,
            page: (args.join.map(Online::Join).or(host).map(BlocksPage::Online))
                .or(practice.map(BlocksPage::Practice))
                .or(versus.map(BlocksPage::Versus)),
            other_bot: args.bot.map(|command| fourfive_player::OtherBot {
                command: command.to_string(),
                launch: std::sync::Arc::new(move |tell| {
                    Box::new(ProgramBrain::launch(command.clone(), tell))
                }),
            }),
        })
    })
}
