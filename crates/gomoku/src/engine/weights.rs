//! The numbers that self-play has fitted, and the tables made from them for one rule.

use super::pattern::{CODES, COMBINATIONS, LineTable, Threat, threat};
use crate::{Colour, Rule};

/// Each has a weight per code of four patterns.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// What an empty point is worth to the player to move, by what their stone would make there.
    MoverValue,
    /// The same, by what the other player's stone would make.
    WaiterValue,
    /// How likely the point is to be the best move, by what it makes.
    Attack,
    /// The same, by what it takes from the other player.
    Defence,
}

/// The sets of threats that can be on the board; each has a weight after the four parts.
pub(super) const SITUATIONS: usize = 256;
pub(super) const WEIGHTS: usize = 4 * CODES + SITUATIONS;

/// Stored as little-endian 16-bit numbers. 200 is one unit of log odds.
#[derive(Clone)]
pub(super) struct Weights(pub(super) Vec<i16>);

impl Weights {
    pub(super) fn built_in() -> Self {
        Self::from_bytes(include_bytes!("../../weights/freestyle.bin")).expect("the file is tested")
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        (bytes.len() == 2 * WEIGHTS).then(|| {
            Self(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|pair| i16::from_le_bytes(*pair))
                    .collect(),
            )
        })
    }
}

/// All that follows from one player's code at a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Its worth to the player to move, when that is Black and when White.
    pub(super) values: [i16; 2],
    /// Its share of the point's rank among the moves of Black and of White.
    pub(super) ranks: [i16; 2],
    pub(super) threat: Threat,
    /// Whether it is forbidden unless one of its threes is false.
    pub(super) suspect: bool,
}

pub(super) struct Tables {
    pub(super) rule: Rule,
    pub(super) lines: [LineTable; 2],
    /// By player and code. The length is a power of two, so that a mask spares a bounds check.
    pub(super) entries: [[Entry; 4096]; 2],
    pub(super) situations: [i16; SITUATIONS],
}

impl Tables {
    pub(super) fn new(rule: Rule, weights: &Weights) -> Self {
        let entry = |colour: Colour, code: usize| {
            let Some(&four) = COMBINATIONS.get(code) else {
                return Entry::default();
            };
            let threat = threat(four, rule.restricts(colour));
            let suspect = rule.restricts(colour)
                && threat != Threat::Five
                && four.iter().filter(|p| p.is_open_three()).count() > 1;
            let weight = |part: Part| {
                if suspect || threat == Threat::Banned {
                    0
                } else {
                    weights.0[part as usize * CODES + code]
                }
            };
            let by_mover = |own, other| {
                if colour == Colour::Black {
                    [weight(own), weight(other)]
                } else {
                    [weight(other), weight(own)]
                }
            };
            Entry {
                values: by_mover(Part::MoverValue, Part::WaiterValue),
                ranks: by_mover(Part::Attack, Part::Defence),
                threat,
                suspect,
            }
        };
        let colours = [Colour::Black, Colour::White];
        Self {
            rule,
            lines: colours.map(|colour| {
                LineTable::new(
                    colour as u64 + 1,
                    rule.needs_exactly_five(colour),
                    rule.restricts(colour),
                )
            }),
            entries: colours.map(|colour| std::array::from_fn(|code| entry(colour, code))),
            situations: std::array::from_fn(|index| weights.0[4 * CODES + index]),
        }
    }
}
