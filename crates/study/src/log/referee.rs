//! Either game, as a session and a replay drive it.

use std::time::Duration;

use fourfive_blocks::{Action, Event};

use super::{Bout, GameRecord, Header, Kind, Recorder};

pub(crate) enum Referee {
    Blocks(Box<Recorder>),
    Gomoku(Box<Bout>),
}

impl Referee {
    pub(crate) fn new(header: &Header) -> Result<Self, String> {
        match &header.kind {
            Kind::Blocks(blocks) if blocks.dealer != blocks.dealer_settings.name() => {
                let (said, set) = (&blocks.dealer, blocks.dealer_settings.name());
                Err(format!(
                    "dealer is {said:?}, but dealer_settings are those of {set:?}"
                ))
            }
            Kind::Blocks(blocks) => match Recorder::new(blocks, header.seed) {
                Ok(recorder) => Ok(Self::Blocks(Box::new(recorder))),
                Err(error) => Err(format!("the header's {error}")),
            },
            Kind::Gomoku { rules } => Ok(Self::Gomoku(Box::new(Bout::new(*rules)))),
            Kind::Unknown => Err("this version cannot replay a game of this kind".into()),
        }
    }

    pub(crate) fn bout(&self) -> Option<&Bout> {
        match self {
            Self::Blocks(_) => None,
            Self::Gomoku(bout) => Some(bout),
        }
    }

    pub(crate) fn now(&self) -> Duration {
        match self {
            Self::Blocks(recorder) => recorder.game.now(),
            Self::Gomoku(bout) => bout.now(),
        }
    }

    pub(crate) fn paused(&self) -> bool {
        match self {
            Self::Blocks(recorder) => recorder.paused,
            Self::Gomoku(bout) => bout.paused,
        }
    }

    /// What the key with this W3C code is bound to.
    pub(crate) fn action(&self, code: &str) -> Option<Action> {
        match self {
            Self::Blocks(recorder) => recorder.keys.action(code),
            Self::Gomoku(_) => None,
        }
    }

    /// When the game next changes by itself.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        match self {
            Self::Blocks(recorder) => recorder.game.next_change(),
            Self::Gomoku(bout) => bout.next_change(),
        }
    }

    pub(crate) fn advance(&mut self, to: Duration) {
        match self {
            Self::Blocks(recorder) => recorder.game.advance(to),
            Self::Gomoku(bout) => bout.advance(to),
        }
    }

    /// Applies an input record. The game must have been advanced to its time.
    pub(crate) fn apply(&mut self, input: &GameRecord) {
        match self {
            Self::Blocks(recorder) => recorder.apply(input),
            Self::Gomoku(bout) => bout.apply(input),
        }
    }

    /// The oldest derived record that has not been handed over, in Blocks with its event.
    pub(crate) fn next_derived(&mut self) -> Option<(GameRecord, Option<Event>)> {
        match self {
            Self::Blocks(recorder) => recorder
                .next_derived()
                .map(|(record, event)| (record, Some(event))),
            Self::Gomoku(bout) => bout.next_derived().map(|record| (record, None)),
        }
    }
}
