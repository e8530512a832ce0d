//! The records and facts of branching and carry-over.

use super::{GameResults, Reason, SessionRecord};
use crate::{Answer, Fact, Facts, Plan, Stage, Study, task::json};

impl Facts {
    pub(super) fn follow_branches(&mut self, record: &SessionRecord, plan: &Plan) {
        match record {
            SessionRecord::Skip { stage, .. } => {
                let stages = plan.ruled_out_at(*stage, self);
                self.ruled_out.extend(stages);
            }
            SessionRecord::Unasked { question, .. } => {
                self.set(format!("answers.{question}"), Fact::Nothing)
            }
            SessionRecord::ExpressionError {
                stage, expression, ..
            } => {
                self.failures.insert((*stage, expression.clone()));
            }
            SessionRecord::GameEnd { game, .. } => {
                self.last_game = Some(*game);
                self.take_results(record, plan);
            }
            _ => {}
        }
    }

    fn take_results(&mut self, record: &SessionRecord, plan: &Plan) {
        let SessionRecord::GameEnd {
            game,
            reason,
            lines,
            result,
            results: Some(results),
            ..
        } = *record
        else {
            return;
        };
        let Some(game) = plan.games(0).find(|planned| planned.number == game) else {
            return;
        };
        let numbers = [
            results.score.map(|score| score as f64),
            lines.map(f64::from),
            results.pieces.map(f64::from),
            results.moves.map(f64::from),
            Some(results.duration_us as f64 / 1e6),
            results.us_per_row.map(|us| us as f64 / 1e3),
        ];
        let result = json(&result).as_str().map(|it| Fact::Text(it.into()));
        let facts = numbers
            .map(|number| number.map(Fact::Number))
            .into_iter()
            .chain([result]);
        // A game that was cut short says nothing about its player.
        let counts = !matches!(reason, Reason::Withdrawn | Reason::ScriptError);
        let own = format!("games.{}.", game.condition.name);
        for (name, fact) in GameResults::NAMES.into_iter().zip(facts) {
            let fact = fact.filter(|_| counts).unwrap_or(Fact::Nothing);
            for (prefix, adds_up) in [("", !game.practice), (own.as_str(), true)] {
                self.set(format!("{prefix}{name}"), fact.clone());
                if let Fact::Number(number) = fact
                    && adds_up
                    && GameResults::SUMMED.contains(&name)
                {
                    self.combine(format!("{prefix}best.{name}"), number, f64::max);
                    self.combine(format!("{prefix}total.{name}"), number, |a, b| {
                        ((a + b) * 1e6).round() / 1e6
                    });
                }
            }
        }
    }

    fn combine(&mut self, name: String, number: f64, with: fn(f64, f64) -> f64) {
        let number = match self.get(&name) {
            Some(Fact::Number(earlier)) => with(*earlier, number),
            _ => number,
        };
        self.set(name, Fact::Number(number));
    }

    /// Follows, and returns, the records of handing in `answers` at `stage`: for each question an
    /// `answer` or an `unasked`, after an `expression-error` if its `when` fails.
    pub(crate) fn hand_in(
        &mut self,
        study: &Study,
        plan: &Plan,
        stage: usize,
        answers: &[Answer],
        t_us: u64,
    ) -> Vec<SessionRecord> {
        let Some(&Stage::Questions(ref form, game)) = plan.stages.get(stage) else {
            return Vec::new();
        };
        let mut records = Vec::new();
        for (asked, value) in form.questions.iter().zip(answers) {
            let known = plan.known(stage, self);
            let is_asked = asked.when.as_ref().is_none_or(|when| {
                known.holds(when).unwrap_or_else(|message| {
                    let expression = when.clone();
                    records.push(SessionRecord::ExpressionError {
                        t_us,
                        stage,
                        expression,
                        message,
                    });
                    true
                })
            });
            let (question, value) = (asked.id.clone(), value.clone());
            let record = match is_asked {
                true => SessionRecord::Answer {
                    t_us,
                    stage,
                    game,
                    question,
                    value,
                },
                false => SessionRecord::Unasked {
                    t_us,
                    stage,
                    question,
                },
            };
            self.follow(&record, study, plan);
            records.push(record);
        }
        records
    }
}
