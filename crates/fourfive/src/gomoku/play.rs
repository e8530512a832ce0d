//! `fourfive gomoku` without a command: a game, in the window or in the terminal.

use std::{
    hash::{BuildHasher, RandomState},
    net::SocketAddr,
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use fourfive_gomoku::{Colour, Contest, Level, Opening, Rule, Size, record::Options};
use fourfive_protocol::{RoomLink, RoomServer};

use super::{source, text};
use crate::{address, window};

#[derive(clap::Args)]
#[group(id = "play")]
pub(super) struct Args {
    /// A record to open: SGF, .psq, .rec, .lib, .pos, .sav, .rif, PlayOK's or a Chinese competition's text, or a move list
    file: Option<PathBuf>,
    /// The character set of a FILE that names none, such as gbk, shift_jis or windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    charset: Option<String>,
    /// Open the analysis board, on FILE with its variations or else where you left off
    #[arg(long, alias = "analyze", conflicts_with_all = ["text", "join", "host"])]
    analyse: bool,
    /// Play the computer in the terminal
    #[arg(long)]
    text: bool,
    /// The computer's strength, from 1 (a beginner) to 7 (full strength)
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Your colour against the computer, or as the host: black or white. Under an opening rule, black opens
    #[arg(long, alias = "color", value_parser = colour)]
    colour: Option<Colour>,
    /// What wins: freestyle, standard or renju
    #[arg(long)]
    rule: Option<Rule>,
    /// The lines of the board, 9 to 22
    #[arg(long, value_name = "N", value_parser = source::size)]
    size: Option<Size>,
    /// How the game begins: free, swap2, taraguchi-10 or soosyrv-8. The last two mean renju, unless --rule is given
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "swap2", "no_swap2"])]
    opening: Option<Opening>,
    /// The same as --opening swap2
    #[arg(long, conflicts_with = "file")]
    swap2: bool,
    /// The same as --opening free
    #[arg(long, conflicts_with_all = ["file", "swap2"])]
    no_swap2: bool,
    /// With --text: the same seed and moves give the same game [default: a new one]
    #[arg(long, value_name = "N", requires = "text")]
    seed: Option<u64>,
    /// Join a friend's room, or return to it
    #[arg(long, value_name = "LINK", conflicts_with_all = ["file", "text", "level", "colour", "rule", "size", "opening", "swap2", "no_swap2", "host"])]
    join: Option<RoomLink>,
    /// Host a room for a friend, at a port, an address or both [default: port 4545, open to the network]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = address::for_a_host, conflicts_with_all = ["file", "text", "level"])]
    host: Option<SocketAddr>,
    /// With --host: the address for the link, such as a tunnel's
    #[arg(long, value_name = "URL", requires = "host")]
    public_url: Option<RoomServer>,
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
    let opening = (args.opening)
        .or(args.swap2.then_some(Opening::Swap2))
        .or(args.no_swap2.then_some(Opening::Free));
    let rule = rule.or(opening
        .is_some_and(Opening::is_for_renju)
        .then_some(Rule::Renju));
    let options = Options::new(rule, size);
    let record = args
        .file
        .map(|path| source::read_file(&path, args.charset.as_deref(), options))
        .transpose()?;
    if !args.text {
        return window::open!({
            use fourfive_app::{GomokuOptions, Online, Start};

            let public = args.public_url;
            let host = args.host.map(|listen| Online::Host { listen, public });
            let (record, bytes) = record.unzip();
            Start::Gomoku(GomokuOptions {
                rule,
                size,
                level,
                colour,
                opening,
                record,
                record_bytes: bytes.unwrap_or_default(),
                analyse: args.analyse,
                online: host.or(args.join.map(Online::Join)),
            })
        });
    }
    let (rule, size) = (rule.unwrap_or_default(), size.unwrap_or_default());
    let contest = match record {
        Some(((name, games), _)) => {
            let first = games.get(0).context("no game").context(name.clone())?;
            Contest::new(first.context(name)?.game, None)
        }
        None => Contest::with_opening(opening.unwrap_or_default(), size, rule, None),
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
