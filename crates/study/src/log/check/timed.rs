//! Checks timed screens, and the time that games share.

use std::time::Duration;

use crate::{
    Facts, Plan, PlannedTimed,
    design::Progress,
    log::{Onset, Reason, SessionRecord, TimedRecord, TrialOutcome, micros},
};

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
