//! What a session logs of its timed screens and of the time that games share, and how that is
//! checked. `docs/researchers/timed-steps.md` describes each field.
#![expect(
    missing_docs,
    reason = "the manual describes the format, field by field"
)]

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Reason, SessionRecord, micros};
use crate::{Facts, Plan, PlannedTimed, Reaction, design::Progress};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum TimedRecord {
    Onset(Onset),
    Progress { elapsed_us: u64 },
    Trial(Trial),
    Offset { elapsed_us: u64, unseen_us: u64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Onset {
    pub screen: String,
    pub game: Option<u32>,
    pub planned_us: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub trial: u32,
    pub began_us: u64,
    pub wait_us: u64,
    pub target_us: Option<u64>,
    pub response: Option<Response>,
    pub outcome: TrialOutcome,
    pub elapsed_us: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub input: String,
    pub event_us: u64,
    pub clock: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrialOutcome {
    Hit,
    FalseStart,
    Miss,
    /// It could not be seen to its end, or the task's time was up.
    Interrupted,
}

impl Onset {
    pub(crate) fn of(timed: &PlannedTimed) -> Self {
        Self {
            screen: timed.content.name().to_owned(),
            game: timed.about,
            planned_us: timed.duration.map(micros),
            file: timed.content.logs().first().map(|log| log.file.clone()),
            id: timed.content.reaction().map(|task| task.id.clone()),
        }
    }
}

impl TrialOutcome {
    /// That of a trial that ran to its end.
    pub(crate) fn of(task: &Reaction, target_us: Option<u64>, response: Option<&Response>) -> Self {
        let Some(response) = response else {
            return Self::Miss;
        };
        let taken = target_us.and_then(|target_us| response.event_us.checked_sub(target_us));
        match taken.map(Duration::from_micros) {
            Some(taken) if taken > task.timeout() => Self::Miss,
            Some(taken) if taken >= Reaction::SOONEST => Self::Hit,
            _ => Self::FalseStart,
        }
    }
}

impl Facts {
    pub(super) fn follow_times(&mut self, record: &SessionRecord) {
        match *record {
            SessionRecord::GameEnd {
                game,
                played_us: Some(us),
                ..
            }
            | SessionRecord::Interrupted {
                game,
                played_us: Some(us),
                ..
            } => {
                let played = self.played.entry(game).or_default();
                *played = played.saturating_add(Duration::from_micros(us));
            }
            SessionRecord::Timed {
                t_us,
                stage,
                ref event,
            } => {
                let progress = self.timed.entry(stage).or_insert(Progress {
                    onset_us: t_us,
                    ..Progress::default()
                });
                match *event {
                    TimedRecord::Onset(_) => progress.done = false,
                    TimedRecord::Progress { elapsed_us } => progress.elapsed_us = elapsed_us,
                    TimedRecord::Trial(ref trial) => {
                        progress.elapsed_us = trial.elapsed_us;
                        progress.trials += u32::from(trial.outcome != TrialOutcome::Interrupted);
                    }
                    TimedRecord::Offset { .. } => progress.done = true,
                }
            }
            _ => {}
        }
    }
}

/// Holds the times in `record` against the plan. `facts` has followed the records before it.
pub(super) fn check(record: &SessionRecord, plan: &Plan, facts: &Facts) -> Result<(), String> {
    let (game, played_us, is_cut) = match *record {
        SessionRecord::Timed {
            t_us,
            stage,
            ref event,
        } => {
            let planned = plan.timed(stage);
            let progress = facts.timed.get(&stage);
            return match planned.is_some_and(|it| agrees(event, t_us, &it, progress)) {
                true => Ok(()),
                false => Err(format!(
                    "the plan has no such timed screen at stage {stage}"
                )),
            };
        }
        SessionRecord::GameEnd {
            game,
            played_us,
            reason,
            ..
        } => (game, played_us, reason == Reason::Cut),
        SessionRecord::Interrupted {
            game, played_us, ..
        } => (game, played_us, false),
        _ => return Ok(()),
    };
    let planned = plan.games(0).find(|planned| planned.number == game);
    let left_us = planned.and_then(|game| game.time_left(facts)).map(micros);
    match (played_us, left_us) {
        (None, None) if !is_cut => Ok(()),
        (Some(played), Some(left)) if played == left || played < left && !is_cut => Ok(()),
        _ => Err(format!(
            "game {game} does not keep to the play time of its step"
        )),
    }
}

fn agrees(
    event: &TimedRecord,
    t_us: u64,
    planned: &PlannedTimed,
    so_far: Option<&Progress>,
) -> bool {
    let (elapsed_us, progress, as_planned) = match (event, so_far.filter(|it| !it.done)) {
        (TimedRecord::Onset(onset), _) => return *onset == Onset::of(planned),
        (_, None) => return false,
        (&TimedRecord::Progress { elapsed_us }, Some(progress)) => (elapsed_us, progress, true),
        (&TimedRecord::Offset { elapsed_us, .. }, Some(progress)) => {
            let is_over = planned.is_over(Duration::from_micros(elapsed_us), progress.trials);
            (elapsed_us, progress, is_over)
        }
        (TimedRecord::Trial(trial), Some(progress)) => {
            let follows = planned.content.reaction().is_some_and(|task| {
                let outcome = TrialOutcome::of(task, trial.target_us, trial.response.as_ref());
                [outcome, TrialOutcome::Interrupted].contains(&trial.outcome)
                    && trial.trial == progress.trials + 1
                    && trial.wait_us == micros(planned.wait(trial.trial))
            });
            (trial.elapsed_us, progress, follows)
        }
    };
    as_planned && elapsed_us <= t_us.saturating_sub(progress.onset_us)
}
