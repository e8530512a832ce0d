//! What each record of a session adds to its facts.

use super::SessionRecord;
use crate::{Facts, Plan, Study};

impl Facts {
    /// Takes a session's next record.
    pub fn follow(&mut self, record: &SessionRecord, study: &Study, plan: &Plan) {
        self.follow_questionnaires(record, study, plan);
        match *record {
            SessionRecord::Screen { t_us, stage, .. }
            | SessionRecord::GameStart { t_us, stage, .. } => {
                self.entered_us.entry(stage).or_insert(t_us);
            }
            SessionRecord::Skip { stage, reason, .. } => drop(self.skipped.insert(stage, reason)),
            SessionRecord::Answer {
                ref question,
                ref value,
                ..
            } => self.set(format!("answers.{question}"), value.into()),
            _ => {}
        }
    }
}
