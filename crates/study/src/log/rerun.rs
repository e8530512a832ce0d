//! A logged game that runs again at its own pace, for someone who watches it.

use std::{sync::Arc, time::Duration};

use super::{GameRecord, Replay, line_text};
use crate::{Play, Show};

/// It reads each record only when that is next, so that a long game starts at once.
pub(crate) struct Rerun {
    log: Arc<[u8]>,
    /// Where the line after `next` begins.
    read_to: usize,
    next: Option<GameRecord>,
    replay: Replay,
    pub(crate) show: Show,
}

impl Rerun {
    /// `log` has been verified.
    pub(crate) fn new(log: Arc<[u8]>) -> Option<Self> {
        let mut read_to = 0;
        let GameRecord::Header(header) = read(&log, &mut read_to)? else {
            return None;
        };
        Some(Self {
            next: read(&log, &mut read_to),
            replay: Replay::new(&header).ok()?,
            show: header.show,
            log,
            read_to,
        })
    }

    pub(crate) const fn play(&self) -> &Play {
        self.replay.play()
    }

    fn next_record_at(&self) -> Option<Duration> {
        self.next.as_ref()?.t_us().map(Duration::from_micros)
    }

    /// When the picture may next change.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        let timer = self.play().task().next_change();
        self.next_record_at().into_iter().chain(timer).min()
    }

    pub(crate) fn advance(&mut self, to: Duration) {
        while self.next_record_at().is_some_and(|at| at <= to) {
            let followed = self.next.as_ref().map(|record| self.replay.follow(record));
            self.next = read(&self.log, &mut self.read_to).filter(|_| followed == Some(Ok(())));
        }
        if self.next.is_some() {
            self.replay.advance(to);
        }
    }
}

/// The next record from `at` on that bears on the game.
fn read(log: &[u8], at: &mut usize) -> Option<GameRecord> {
    log[*at..]
        .split_inclusive(|byte| *byte == b'\n')
        .find_map(|line| {
            *at += line.len();
            let (record, _) = GameRecord::parse(line_text(line)?).ok()?;
            (!matches!(record, GameRecord::Frames(_) | GameRecord::Unknown)).then_some(record)
        })
}
