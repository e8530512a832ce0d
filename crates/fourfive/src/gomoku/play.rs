//! `fourfive gomoku` without a command: a game, in the window or in the terminal.

use std::{
    hash::{BuildHasher, RandomState},
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use fourfive_gomoku::{Colour, Contest, Game, Level, Rule, Size, record::Options};
use fourfive_protocol::{RoomLink, RoomServer};

use super::{source, text};
use crate::{address, window};

#[derive(clap::Args)]
#[group(id = "play")]
pub(super) struct Args {
    /// A record to open: SGF, .psq, .rec or a move list
    file: Option<PathBuf>,
    /// Play the computer in the terminal
    #[arg(long)]
    text: bool,
    /// The computer's strength, from 1 (a beginner) to 7 (full strength)
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Your colour against the computer, or as the host: black or white. In Swap2, black opens
    #[arg(long, alias = "color", value_parser = colour)]
    colour: Option<Colour>,
    /// What wins: freestyle, standard or renju
    #[arg(long)]
    rule: Option<Rule>,
    /// The lines of the board, 9 to 22
    #[arg(long, value_name = "N", value_parser = source::size)]
    size: Option<Size>,
    /// Begin with the Swap2 opening
    #[arg(long, conflicts_with = "file")]
    swap2: bool,
    /// Begin with a free opening, even if the last game had Swap2
    #[arg(long, conflicts_with_all = ["file", "swap2"])]
    no_swap2: bool,
    /// With --text: the same seed and moves give the same game [default: a new one]
    #[arg(long, value_name = "N", requires = "text")]
    seed: Option<u64>,
    /// Join a friend's room, or return to it
    #[arg(long, value_name = "LINK", conflicts_with_all = ["file", "text", "level", "colour", "rule", "size", "swap2", "no_swap2", "host"])]
    join: Option<RoomLink>,
    /// Host a room for a friend, at a port, an address or both [default: port 4545, open to the network]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = listen, conflicts_with_all = ["file", "text", "level"])]
    host: Option<SocketAddr>,
    /// With --host: the address for the link, such as a tunnel's
    #[arg(long, value_name = "URL", requires = "host")]
    public_url: Option<RoomServer>,
}

fn listen(text: &str) -> Result<SocketAddr> {
    address::parse(text, Ipv4Addr::UNSPECIFIED)
}

fn colour(text: &str) -> Result<Colour> {
    match text.trim().to_ascii_lowercase().as_str() {
        "black" => Ok(Colour::Black),
        "white" => Ok(Colour::White),
        _ => bail!("choose from black, white"),
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let Args {
        rule,
        size,
        level,
        colour,
        ..
    } = args;
    let options = Options::new(rule, size);
    let record = args
        .file
        .map(|path| source::read_file(&path, options))
        .transpose()?;
    if !args.text {
        return window::open!({
            use fourfive_app::{GomokuOptions, Online, Start};

            let public = args.public_url;
            let host = args.host.map(|listen| Online::Host { listen, public });
            Start::Gomoku(GomokuOptions {
                rule,
                size,
                level,
                colour,
                swap2: (args.swap2 || args.no_swap2).then_some(args.swap2),
                record,
                online: host.or(args.join.map(Online::Join)),
            })
        });
    }
    let (rule, size) = (rule.unwrap_or_default(), size.unwrap_or_default());
    let contest = match record {
        Some((name, games)) => {
            let first = games
                .into_iter()
                .next()
                .context("no game")
                .context(name.clone())?;
            Contest::new(first.context(name)?.game, None)
        }
        None if args.swap2 => Contest::swap2(size, rule, None),
        None => Contest::new(Game::with_rule(size, rule), None),
    };
    text::run(text::Terms {
        colour: colour.or(contest.game().to_move()).unwrap_or(Colour::Black),
        contest,
        level: level.unwrap_or_default(),
        // Short enough to be typed again.
        seed: args
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
    })
}
