//! The protocol's commands.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use fourfive_gomoku::Size;

use crate::input::Line;

/// The points of the largest board.
const LONGEST_LIST: usize = (Size::LARGEST.lines() as usize).pow(2);

pub enum Command {
    Start(u8),
    Restart,
    Begin,
    Turn(Xy),
    Takeback(Xy),
    Board(Vec<(Xy, Owner)>),
    Swap2Board(Vec<Xy>),
    Info { key: String, value: String },
    About,
    Unknown(String),
}

/// A column and a row from 0 at the top left, not yet known to be on the board.
pub type Xy = [i32; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Me,
    Opponent,
}

impl Command {
    /// The next command and the time at which it began to arrive; `None` when the input is over.
    pub fn read(lines: &mut impl Iterator<Item = Line>) -> Option<(Result<Self>, Instant)> {
        let Line { text, arrived } = lines.next()?;
        let command = match text {
            Ok(text) if text == "BOARD" => list(lines, stone)?.map(Self::Board),
            Ok(text) if text == "SWAP2BOARD" => list(lines, xy)?.map(Self::Swap2Board),
            text => text.and_then(|text| Self::parse(&text)),
        };
        Some((command, arrived))
    }

    fn parse(text: &str) -> Result<Self> {
        Ok(match first_word(text) {
            ("START", size) => {
                let wrong = || format!("START needs a size from 9 to 22, not {size:?}");
                Self::Start(size.parse().ok().with_context(wrong)?)
            }
            ("RESTART", "") => Self::Restart,
            ("BEGIN", "") => Self::Begin,
            ("ABOUT", "") => Self::About,
            ("TURN", point) => Self::Turn(xy(point)?),
            ("TAKEBACK", point) => Self::Takeback(xy(point)?),
            ("INFO", setting) => {
                let (key, value) = first_word(setting);
                Self::Info {
                    key: key.to_ascii_lowercase(),
                    value: value.to_owned(),
                }
            }
            _ => Self::Unknown(text.to_owned()),
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Reads up to `DONE` even after a bad line, so that a list has exactly one answer.
fn list<T>(
    lines: &mut impl Iterator<Item = Line>,
    parse: fn(&str) -> Result<T>,
) -> Option<Result<Vec<T>>> {
    let mut list = Ok(Vec::new());
    loop {
        let text = lines.next()?.text;
        if text.as_ref().is_ok_and(|text| text == "DONE") {
            return Some(list);
        }
        list = list.and_then(|mut items: Vec<T>| {
            if items.len() == LONGEST_LIST {
                bail!("a list may have at most {LONGEST_LIST} stones");
            }
            items.push(parse(&text?)?);
            Ok(items)
        });
    }
}

fn numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn xy(text: &str) -> Result<Xy> {
    numbers(text).ok_or_else(|| anyhow!("{text:?} is not a point x,y"))
}

fn stone(text: &str) -> Result<(Xy, Owner)> {
    match numbers(text) {
        Some([x, y, 1]) => Ok(([x, y], Owner::Me)),
        Some([x, y, 2]) => Ok(([x, y], Owner::Opponent)),
        _ => bail!("{text:?} is not a stone x,y,1 (mine) or x,y,2 (the opponent's)"),
    }
}
