//! Whether a session took the branches, and had the settings, that its plan gives.

use super::{SessionCheck, State, as_planned};
use crate::{
    Debrief, Plan, Stage,
    log::{End, GameResults, Header, SessionRecord},
};

impl SessionCheck {
    /// Comes before the facts take `record`.
    pub(super) fn follow_branch(&mut self, record: &SessionRecord) -> Result<(), String> {
        self.check_skip(record)?;
        if self.has_expressions {
            self.check_order(record)?;
        }
        match *record {
            SessionRecord::Screen { stage, .. } if self.facts.entered_us(stage).is_none() => {
                self.plan.fill_plainly(stage, &self.facts);
            }
            SessionRecord::Answer {
                stage,
                ref question,
                ..
            } if self.asks(stage, question) == Some(false) => {
                return Err(format!(
                    "the plan leaves out the question {question:?} at stage {stage}"
                ));
            }
            SessionRecord::Unasked {
                stage,
                ref question,
                ..
            } => {
                if self.asks(stage, question) != Some(false) {
                    return Err(format!(
                        "the plan does not leave out the question {question:?} at stage {stage}"
                    ));
                }
                self.answers.insert((stage, question.clone()));
            }
            SessionRecord::Settings {
                stage,
                game,
                ref values,
                ..
            } => {
                let computed = match self.plan.stages.get(stage) {
                    Some(Stage::Game(planned)) if planned.number == game => planned
                        .condition
                        .compute(self.plan.known(stage, &self.facts)),
                    _ => return Err(format!("the plan has no game {game} at stage {stage}")),
                };
                as_planned([("values", *values == computed.values)])?;
                self.computed.insert(game, computed.condition);
            }
            SessionRecord::GameEnd { results: None, .. } if self.has_expressions => {
                return Err("the game's end lacks its results".into());
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks that a stage is passed over just if the plan says so.
    fn check_skip(&self, record: &SessionRecord) -> Result<(), String> {
        let (t_us, stage, logged) = match *record {
            SessionRecord::Screen { t_us, stage, .. }
            | SessionRecord::GameStart { t_us, stage, .. } => (t_us, stage, None),
            SessionRecord::Skip {
                t_us,
                stage,
                game,
                reason,
            } => {
                if self.plan.stages.get(stage).map(Stage::game) != Some(game) {
                    return Err(format!("the plan has something else at stage {stage}"));
                }
                (t_us, stage, Some(reason))
            }
            _ => return Ok(()),
        };
        match (logged, self.plan.skip(stage, &self.facts, t_us)) {
            (logged, planned) if logged == planned => Ok(()),
            (None, _) => Err(format!("the plan passes over stage {stage}")),
            _ => Err(format!(
                "the plan does not pass over stage {stage} for this reason"
            )),
        }
    }

    /// A branch is only as sound as what came before it, so no stage may come early or again.
    fn check_order(&self, record: &SessionRecord) -> Result<(), String> {
        let (SessionRecord::Screen { stage, .. }
        | SessionRecord::Skip { stage, .. }
        | SessionRecord::Answer { stage, .. }
        | SessionRecord::Unasked { stage, .. }
        | SessionRecord::Settings { stage, .. }
        | SessionRecord::GameStart { stage, .. }) = *record
        else {
            return Ok(());
        };
        let skipped = self.facts.skipped.keys().next_back().map(|last| last + 1);
        if Some(stage) < self.facts.last_entered().max(skipped) {
            return Err(format!("the session goes back to stage {stage}"));
        }
        match self.first_undone(stage.saturating_sub(1)..stage) {
            Some(undone) => Err(format!(
                "stage {stage} comes too early: {undone} is missing"
            )),
            None => Ok(()),
        }
    }

    /// Whether the question is to be asked now, if the plan has it.
    fn asks(&self, stage: usize, id: &str) -> Option<bool> {
        let Stage::Questions(form, _) = self.plan.stages.get(stage)? else {
            return None;
        };
        let when = &form.questions.iter().find(|it| it.id == id)?.when;
        let holds = |when: &String| self.plan.known(stage, &self.facts).holds(when);
        Some(when.as_ref().is_none_or(|when| holds(when).unwrap_or(true)))
    }

    /// What the session's log says of the game's results, if it says anything.
    fn results(&self, header: &Header) -> Option<GameResults> {
        match self.attempts.get(&(header.game, header.attempt))?.state {
            State::Ended { results, .. } => results,
            _ => None,
        }
    }

    /// Checks the results that later steps used against the game's `end`, and the `ms_per_row` of
    /// its last `speed` record.
    pub fn game_results(
        &self,
        header: &Header,
        end: Option<&End>,
        ms_per_row: Option<f64>,
    ) -> Result<(), String> {
        match self.results(header).zip(end) {
            Some((logged, end)) if logged != GameResults::new(end, ms_per_row) => {
                Err("the game's results are not those in its session's log".into())
            }
            _ => Ok(()),
        }
    }

    /// The session's plan, with the texts of each stage as they were shown.
    pub const fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the session's closing screen added.
    pub fn debrief(&self) -> Option<Debrief> {
        self.plan.closing(self.outcome?, &self.facts)
    }
}
