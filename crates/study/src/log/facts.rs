//! What each record of a session adds to its facts.

use super::SessionRecord;
use crate::{Facts, Plan, Study};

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
}
