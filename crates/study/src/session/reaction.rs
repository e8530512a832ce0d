//! The trials of a reaction task. Times are on the session's clock.

use std::time::Duration;

use crate::{
    PlannedTimed, Reaction,
    log::{Response, Trial, TrialOutcome, micros},
};

/// What a reaction task shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The target is still to come.
    Wait,
    /// It is time to respond.
    Target,
    /// The gap between trials, and how the last one went.
    Gap(Option<TrialOutcome>),
}

pub(super) struct Trials {
    /// How many have run to their end.
    pub(super) done: u32,
    pub(super) cue: Cue,
    /// When `cue` ends by itself.
    pub(super) due: Duration,
    began: Duration,
    target: Option<Duration>,
}

impl Trials {
    pub(super) fn new(done: u32, now: Duration) -> Self {
        Self {
            done,
            cue: Cue::Gap(None),
            due: now + Reaction::GAP,
            began: now,
            target: None,
        }
    }

    /// Whether a press at `event_us` falls into a trial that has had no response.
    pub(super) const fn is_open_at(&self, event_us: u64) -> bool {
        !matches!(self.cue, Cue::Gap(_)) && event_us >= micros(self.began)
    }

    /// Goes on from a gap to a wait, or from that to the target. `now` is when it can be drawn.
    pub(super) fn show_next(&mut self, planned: &PlannedTimed, task: &Reaction, now: Duration) {
        if self.cue == Cue::Wait {
            (self.cue, self.target, self.due) = (Cue::Target, Some(now), now + task.timeout());
        } else {
            (self.cue, self.began, self.target) = (Cue::Wait, now, None);
            self.due = now + planned.wait(self.done + 1);
        }
    }

    /// Ends the open trial. Without a `task` to judge it by, it was interrupted.
    pub(super) fn end(
        &mut self,
        planned: &PlannedTimed,
        task: Option<&Reaction>,
        response: Option<Response>,
        now: Duration,
        elapsed: Duration,
    ) -> Trial {
        let (trial, target_us) = (self.done + 1, self.target.map(micros));
        let outcome = task.map(|task| TrialOutcome::of(task, target_us, response.as_ref()));
        self.done += u32::from(outcome.is_some());
        (self.cue, self.due) = (Cue::Gap(outcome), now + Reaction::GAP);
        Trial {
            trial,
            began_us: micros(self.began),
            wait_us: micros(planned.wait(trial)),
            target_us,
            response,
            outcome: outcome.unwrap_or(TrialOutcome::Interrupted),
            elapsed_us: micros(elapsed),
        }
    }
}
