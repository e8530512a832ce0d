//! How a bot gets through screening.

use fourfive_script::Expression;

use crate::{Answer, Fact, Plan, Question, Session, Stage, task::player::Player};

/// Every bot whose number is a multiple of this tries to be screened out.
const SCREENED_OUT: usize = 5;
const MOST_TRIES: usize = 500;

impl Player {
    /// `first`, or other answers to the present questions if those suit the bot's aim better.
    pub(super) fn screened(&mut self, first: Vec<Answer>, session: &Session) -> Vec<Answer> {
        let (plan, here) = (session.plan(), session.stage());
        let guards = plan
            .branches
            .guards
            .iter()
            .map(|guard| (guard.stages.start, &guard.when));
        let ends: Vec<_> = guards
            .filter(|(stage, _)| *stage > here && matches!(plan.stages[*stage], Stage::End(_)))
            .filter_map(|(stage, when)| Some((stage, Expression::new(when).ok()?)))
            .collect();
        let Some(&(last, _)) = ends.last() else {
            return first;
        };
        let compared: Vec<_> = ends
            .iter()
            .flat_map(|(_, when)| when.comparisons())
            .collect();
        let id = &session.enrolment().participant;
        let wants_out = (Plan::place(id, None) + 1).is_multiple_of(SCREENED_OUT);
        let mut answers = first.clone();
        for _ in 0..MOST_TRIES {
            let (mut facts, mut is_out, mut own) =
                (session.facts().clone(), false, Some(answers.clone()));
            for stage in here..=last {
                match &plan.stages[stage] {
                    Stage::Questions(form, _) => {
                        let given = own
                            .take()
                            .unwrap_or_else(|| self.draw(&form.questions, &compared, session));
                        facts.hand_in(session.study(), plan, stage, &given, 0);
                    }
                    Stage::End(_) => is_out |= plan.ruled_out_at(stage, &facts).is_none(),
                    _ => {}
                }
            }
            if is_out == wants_out {
                return answers;
            }
            if let Stage::Questions(form, _) = &plan.stages[here] {
                answers = self.draw(&form.questions, &compared, session);
            }
        }
        first
    }

    /// Answers that are often at or next to a value that they are compared with.
    fn draw(
        &mut self,
        questions: &[Question],
        compared: &[(&str, &str, &Fact)],
        session: &Session,
    ) -> Vec<Answer> {
        let answer = |question: &Question| {
            let own = compared
                .iter()
                .filter(|(name, ..)| name.strip_prefix("answers.") == Some(&question.id));
            let near = own.flat_map(|(_, _, value)| match value {
                Fact::Number(number) => [-1.0, 0.0, 1.0]
                    .map(|step| Answer::Number(number + step))
                    .into(),
                Fact::Text(text) => vec![
                    Answer::Text(text.clone()),
                    Answer::Ticked(vec![text.clone()]),
                ],
                _ => Vec::new(),
            });
            let near: Vec<_> = near.filter(|answer| question.accepts(answer)).collect();
            let index = self.rng.below(2 * near.len() as u32 + 1) as usize;
            near.get(index)
                .cloned()
                .unwrap_or_else(|| self.attentive_answer(question, session))
        };
        questions.iter().map(answer).collect()
    }
}
