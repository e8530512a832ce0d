//! Questions and settings that depend on what a session knows.

use super::{EventKind, Session};
use crate::{
    Answer, Stage,
    log::{LogFile, SessionRecord, micros},
};

impl Session {
    /// Which of the present questions are asked, if `draft` has the answers so far, one for each.
    pub fn shown(&self, draft: &[Answer]) -> Vec<bool> {
        let is_plain = |stage: &Stage| matches!(stage, Stage::Questions(form, _) if form.questions.iter().all(|it| it.when.is_none()));
        if self.planned().is_none_or(is_plain) {
            return vec![true; draft.len()];
        }
        let records = self.records_of(draft).into_iter();
        let shown = records.filter_map(|record| match record {
            SessionRecord::Answer { .. } => Some(true),
            SessionRecord::Unasked { .. } => Some(false),
            _ => None,
        });
        shown.collect()
    }

    pub(super) fn records_of(&self, answers: &[Answer]) -> Vec<SessionRecord> {
        let mut facts = self.facts.clone();
        facts.hand_in(
            &self.study,
            &self.plan,
            self.stage,
            answers,
            micros(self.now),
        )
    }

    /// Logs the failure of an expression, unless that is in the log already.
    pub(super) fn note_failure(&mut self, stage: usize, expression: String, message: String) {
        if !self.facts.failures.contains(&(stage, expression.clone())) {
            self.write(|t_us| SessionRecord::ExpressionError {
                t_us,
                stage,
                expression,
                message,
            });
        }
    }

    pub(super) fn note_failed_guards(&mut self, stage: usize) {
        let verdicts = self.plan.verdicts(stage, &self.facts);
        let failed =
            verdicts.filter_map(|(guard, verdict)| Some((guard.when.clone(), verdict.err()?)));
        for (expression, message) in failed.collect::<Vec<_>>() {
            self.note_failure(stage, expression, message);
        }
    }

    /// Fills in the present stage's placeholders, or works out its game's settings.
    pub(super) fn carry_over(&mut self) {
        let stage = self.stage;
        if let Some(filled) = self.plan.filled(stage, &self.facts) {
            self.plan.stages[stage] = filled;
        }
        let Some(Stage::Game(planned)) = self.planned() else {
            return;
        };
        if planned.condition.formulas.is_empty() {
            return;
        }
        let (game, mut planned) = (planned.number, planned.clone());
        let computed = planned
            .condition
            .compute(self.plan.known(stage, &self.facts));
        planned.condition = computed.condition;
        self.plan.stages[stage] = Stage::Game(planned);
        for (expression, message) in computed.failures {
            self.note_failure(stage, expression, message);
        }
        let values = computed.values;
        self.write(|t_us| SessionRecord::Settings {
            t_us,
            stage,
            game,
            values,
        });
        // No power cut may keep the game's header, yet lose what its settings came from.
        self.emit(EventKind::Checkpoint(LogFile::Session));
    }

    /// The plan that it follows.
    pub(crate) const fn plan(&self) -> &crate::Plan {
        &self.plan
    }
}
