//! A logged game, ready to be played back.

use std::{io::BufRead, time::Duration};

use super::{Fault, GameRecord, Header, Playback, Reason, read_game};
use crate::{Play, task::ScriptUse};

/// Every state of a game, by the time on its clock.
pub struct Timeline {
    header: Header,
    duration: Duration,
    ending: Ending,
    playback: Playback,
}

/// Why a timeline goes no further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The game ended.
    Ended(Reason),
    /// The log stops before the game's end.
    Interrupted,
    /// What follows in the log is damaged.
    Fault(Fault),
}

impl Timeline {
    /// Reads a game's log as far as it is sound. It fails only if not even the header is.
    pub fn read(input: impl BufRead) -> Result<Self, Fault> {
        let mut built: Option<Self> = None;
        let checked = read_game(input, |record, _| match (&mut built, record) {
            (Some(timeline), record) => timeline.follow(record),
            (None, GameRecord::Header(header)) => built = Self::new(header),
            (None, _) => {}
        });
        match (built, checked) {
            (Some(timeline), Ok(_)) => Ok(timeline),
            (Some(timeline), Err(fault)) => Ok(Self {
                ending: Ending::Fault(fault),
                ..timeline
            }),
            (None, Err(fault)) => Err(fault),
            (None, Ok(_)) => Err(Fault {
                line: 1,
                cause: "there is no whole record".into(),
            }),
        }
    }

    fn new(header: &Header) -> Option<Self> {
        Some(Self {
            header: header.clone(),
            duration: Duration::ZERO,
            ending: Ending::Interrupted,
            playback: Playback::new(
                Play::start(&header.kind, header.seed, ScriptUse::Replay).ok()?,
            ),
        })
    }

    fn follow(&mut self, record: &GameRecord) {
        // Nothing checks the time of the frame statistics, so it must not run the game on.
        let checked = |_: &u64| !matches!(record, GameRecord::Frames(_));
        let Some(at) = record.t_us().filter(checked).map(Duration::from_micros) else {
            return;
        };
        self.duration = at;
        if let GameRecord::End(end) = record {
            self.ending = Ending::Ended(end.reason);
        }
        self.playback.task_mut().follow(record, at);
    }

    /// The log's header.
    pub const fn header(&self) -> &Header {
        &self.header
    }

    /// The time of the last sound record, which is `end` in a whole log.
    pub const fn duration(&self) -> Duration {
        self.duration
    }

    /// Why it goes no further.
    pub const fn ending(&self) -> &Ending {
        &self.ending
    }

    /// What happened.
    pub const fn playback(&self) -> &Playback {
        &self.playback
    }
}
