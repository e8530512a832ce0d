//! What each record of a session adds to its facts.

use std::time::Duration;

use super::{SessionRecord, TimedRecord, TrialOutcome};
use crate::{Facts, Plan, Study, design::Progress};

impl Facts {
    /// Takes a session's next record.
    pub fn follow(&mut self, record: &SessionRecord, study: &Study, plan: &Plan) {
        self.follow_questionnaires(record, study, plan);
        self.follow_times(record);
        self.visits.follow(record);
        self.follow_branches(record, plan);
        match *record {
            SessionRecord::Visit(ref record) => {
                self.set("visit", crate::Fact::Text(record.visit.clone()));
                self.set("visit_number", crate::Fact::Number(record.number as f64));
            }
            SessionRecord::Screen { t_us, stage, .. }
            | SessionRecord::GameStart { t_us, stage, .. } => {
                self.entered_us.entry(stage).or_insert(t_us);
            }
            SessionRecord::Skip { stage, reason, .. } => drop(self.skipped.insert(stage, reason)),
            SessionRecord::Media {
                stage,
                event,
                position_us,
                ..
            } => {
                self.media.insert(stage, (event, position_us));
                if let Some(crate::Stage::Media(media)) = plan.stages.get(stage) {
                    let outcome = event.outcome().map(|word| crate::Fact::Text(word.into()));
                    self.set(
                        format!("media.{}", media.name),
                        outcome.unwrap_or(crate::Fact::Nothing),
                    );
                }
            }
            SessionRecord::Answer {
                ref question,
                ref value,
                ..
            } => self.set(format!("answers.{question}"), value.into()),
            _ => {}
        }
    }

    fn follow_times(&mut self, record: &SessionRecord) {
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
