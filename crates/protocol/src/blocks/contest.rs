//! One game in a room: both players' steps, replayed and held against real time.

use std::{collections::VecDeque, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    BlocksEnding, BlocksReport, COUNTDOWN, Deed, Handling, LossCause, PlayState, Step, Track,
};

/// A game that is this far behind real time stops both.
const MOST_LAG: Duration = Duration::from_secs(3);
/// A game is accepted only this far ahead of real time.
const MOST_LEAD: Duration = Duration::from_secs(3);
/// What may be handed in during a pause: play during an outage, and all since the last checkpoint.
const MOST_BACKLOG: Duration = Duration::from_secs(25);
/// Garbage that a player has not taken after this long is given to them.
const GARBAGE_DUE: Duration = Duration::from_secs(6);
/// A player who has not reported for this long is not there.
const SILENCE: Duration = Duration::from_secs(2);
/// How long in all a player may keep a game waiting. Each pause counts [`MOST_LAG`] more.
const PATIENCE: Duration = Duration::from_secs(90);
const MOST_STEPS: usize = 40_000;

#[derive(Debug, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub(super) struct Contest {
    seed: u32,
    sides: [Side; 2],
    runs: u32,
    /// With the maker's side first.
    pub(super) ending: Option<BlocksEnding>,
    /// How long the present run has lasted.
    #[serde(skip)]
    running: Option<Duration>,
}

#[derive(Deserialize)]
struct Stored {
    seed: u32,
    sides: [StoredSide; 2],
    runs: u32,
    ending: Option<BlocksEnding>,
}

#[derive(Serialize, Deserialize)]
struct StoredSide {
    handling: Handling,
    steps: Vec<Step>,
    until: Duration,
    edition: u32,
    absent: Duration,
}

#[derive(Debug)]
struct Side {
    handling: Handling,
    track: Track,
    edition: u32,
    absent: Duration,
    /// Its clock when the present run or pause began.
    base: Duration,
    silent: Duration,
    /// Whether the server has all of its steps, as of a report during this run or pause.
    is_level: bool,
    /// How many of the other's steps it has, once it has reported this edition by its connection.
    seen: Option<usize>,
    /// How many rows it must have taken in all, and by when on its clock.
    dues: VecDeque<(u32, Duration)>,
}

impl Serialize for Side {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredSide {
            handling: self.handling,
            steps: self.track.steps().into(),
            until: self.clock(),
            edition: self.edition,
            absent: self.absent,
        };
        stored.serialize(serializer)
    }
}

impl From<Stored> for Contest {
    fn from(stored: Stored) -> Self {
        let side = |side: StoredSide| Side {
            handling: side.handling,
            track: Track::new(side.handling, stored.seed.into(), &side.steps, side.until),
            edition: side.edition,
            absent: side.absent,
            base: side.until,
            silent: SILENCE,
            is_level: false,
            seen: None,
            dues: VecDeque::new(),
        };
        Self {
            seed: stored.seed,
            sides: stored.sides.map(side),
            runs: stored.runs,
            ending: stored.ending,
            running: None,
        }
    }
}

impl Side {
    const fn clock(&self) -> Duration {
        self.track.game.now()
    }

    fn is_out(&self) -> bool {
        self.track.game.ended().is_some()
    }

    /// Sends the player back to the steps that the server has.
    const fn overrule(&mut self) {
        (self.edition, self.seen) = (self.edition.wrapping_add(1), None);
    }

    /// Gives it the garbage that is overdue at `time`, and says whether there was any.
    fn enforce_dues(&mut self, time: Duration) -> bool {
        let taken = self.track.game.received();
        self.dues.retain(|(total, _)| *total > taken);
        let Some((total, _)) = self.dues.pop_front_if(|(_, by)| *by < time) else {
            return false;
        };
        self.track.take(total - taken);
        self.overrule();
        true
    }

    /// Replays what it can of a report, and says whether that was all of the player's game. The
    /// rest is reported again.
    fn accept(&mut self, report: &BlocksReport, other: &Self, limit: Duration) -> bool {
        let Some(known) = self.track.steps().len().checked_sub(report.from) else {
            return false;
        };
        for &step in report.steps.iter().skip(known) {
            if step.at > limit || self.enforce_dues(step.at) {
                return false;
            }
            let owed = other
                .track
                .game
                .sent()
                .saturating_sub(self.track.game.received());
            if matches!(step.deed, Deed::Take(rows) if u32::from(rows) > owed) {
                // After a restart the other's attack may be yet to come again.
                if other.is_level {
                    self.overrule();
                }
                return false;
            }
            self.track.push(step);
        }
        let Some(until) = report.until_us.map(Duration::from_micros) else {
            return false;
        };
        if self.enforce_dues(until.min(limit)) {
            return false;
        }
        self.track.game.advance(until.min(limit));
        if until > limit + MOST_BACKLOG {
            self.overrule();
        }
        until <= limit
    }
}

impl Contest {
    pub(super) fn new(seed: u32, handling: [Handling; 2]) -> Self {
        let side = |handling| StoredSide {
            handling,
            steps: Vec::new(),
            until: Duration::ZERO,
            edition: 0,
            absent: Duration::ZERO,
        };
        Self::from(Stored {
            seed,
            sides: handling.map(side),
            runs: 0,
            ending: None,
        })
    }

    /// A player's connection has ended, or another has taken its place.
    pub(super) fn part(&mut self, index: usize) {
        (self.sides[index].seen, self.sides[index].silent) = (None, SILENCE);
        self.pause(index);
    }

    fn pause(&mut self, because_of: usize) {
        self.sides[because_of].is_level = false;
        if self.running.take().is_some() {
            self.sides[because_of].absent += MOST_LAG;
            for side in &mut self.sides {
                (side.base, side.is_level) = (side.clock(), false);
            }
        }
    }

    /// Lets real time pass, and says whether that paused or ended the game.
    pub(super) fn spend(&mut self, elapsed: Duration) -> bool {
        if self.ending.is_some() {
            return false;
        }
        self.sides
            .iter_mut()
            .for_each(|side| side.silent += elapsed);
        if let Some(running) = &mut self.running {
            *running += elapsed;
            let played = running.saturating_sub(COUNTDOWN);
            let lags = |side: &Side| !side.is_out() && side.clock() + MOST_LAG < side.base + played;
            let late = self.sides.iter().position(lags);
            late.inspect(|index| self.pause(*index));
            return late.is_some();
        }
        for index in 0..2 {
            let is_there = |side: &Side| side.is_level && side.silent < SILENCE;
            if is_there(&self.sides[1 - index]) && !is_there(&self.sides[index]) {
                self.sides[index].absent += elapsed;
            }
            if self.sides[index].absent > PATIENCE {
                self.lose(index, LossCause::Absent);
            }
        }
        self.ending.is_some()
    }

    pub(super) fn follow(&mut self, index: usize, report: &BlocksReport) {
        let [side, other] = self
            .sides
            .get_disjoint_mut([index, 1 - index])
            .expect("there are two");
        if report.edition != side.edition {
            return;
        }
        (side.seen, side.silent) = (Some(report.seen), Duration::ZERO);
        if self.ending.is_some() {
            return;
        }
        let limit = side.base
            + self
                .running
                .map_or(MOST_BACKLOG, |running| running + MOST_LEAD);
        let sent = side.track.game.sent();
        side.is_level = side.accept(report, other, limit);
        side.track.game.take_events();
        if side.track.game.sent() > sent {
            let by = side.clock().max(other.clock()) + GARBAGE_DUE;
            other.dues.push_back((side.track.game.sent(), by));
        }
        let is_too_long = side.track.steps().len() > MOST_STEPS;
        self.decide();
        if is_too_long {
            self.lose(index, LossCause::TooLong);
        } else if report.resigns {
            self.lose(index, LossCause::Resigned);
        }
        let is_there = |side: &Side| side.is_level && side.silent < SILENCE;
        if self.running.is_none() && self.ending.is_none() && self.sides.iter().all(is_there) {
            (self.running, self.runs) = (Some(Duration::ZERO), self.runs + 1);
            self.sides
                .iter_mut()
                .for_each(|side| side.base = side.clock());
        }
    }

    /// A top-out loses once the other is known to have lasted as long.
    fn decide(&mut self) {
        let first = self
            .sides
            .iter()
            .filter(|side| side.is_out())
            .map(Side::clock)
            .min();
        if let Some(at) = first.filter(|at| self.sides.iter().all(|side| side.clock() >= *at)) {
            let lost = self
                .sides
                .each_ref()
                .map(|side| side.is_out() && side.clock() == at);
            self.end(lost, LossCause::TopOut, at);
        }
    }

    fn lose(&mut self, index: usize, cause: LossCause) {
        self.end([index == 0, index == 1], cause, self.sides[index].clock());
    }

    fn end(&mut self, lost: [bool; 2], cause: LossCause, at: Duration) {
        let at_us = at.as_micros() as u64;
        self.ending
            .get_or_insert(BlocksEnding { lost, cause, at_us });
        self.running = None;
    }

    pub(super) fn state(&self, index: usize) -> PlayState {
        let sides @ [side, other] = [&self.sides[index], &self.sides[1 - index]];
        let from = side.seen.unwrap_or(0).min(other.track.steps().len());
        PlayState {
            seed: self.seed,
            handling: sides.map(|side| side.handling),
            run: self.running.map(|_| self.runs),
            patience_s: sides.map(|side| PATIENCE.saturating_sub(side.absent).as_secs()),
            edition: side.edition,
            accepted: side.track.steps().len(),
            own: side.seen.is_none().then(|| side.track.steps().into()),
            from,
            theirs: other.track.steps()[from..].into(),
            until_us: sides.map(|side| side.clock().as_micros() as u64),
            ending: self.ending.map(|ending| BlocksEnding {
                lost: [ending.lost[index], ending.lost[1 - index]],
                ..ending
            }),
        }
    }
}
