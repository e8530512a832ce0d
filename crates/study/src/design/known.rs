//! What the names in expressions and placeholders stand for at one stage of a plan.

use std::ops::Range;

use fourfive_script::Expression;

use super::{Fact, Facts, Plan, Stage, Step, StepKind, Study, branches::Guard};

/// The facts, as a stage sees them.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(super) plan: &'a Plan,
    facts: &'a Facts,
    pub(super) stage: usize,
    /// The game that the stage is, or is around.
    about: Option<u32>,
}

impl Study {
    /// Every step, also those around games.
    pub(crate) fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().flat_map(|step| {
            let around = match &step.kind {
                StepKind::Games(run) => [&run.before_each[..], &run.after_each, &run.between],
                _ => Default::default(),
            };
            [step].into_iter().chain(around.into_iter().flatten())
        })
    }

    /// Whether a step, a question or a setting rests on an expression.
    pub(crate) fn has_expressions(&self) -> bool {
        self.all_steps().any(|step| step.when.is_some())
            || self
                .questions()
                .iter()
                .any(|question| question.when.is_some())
            || self
                .conditions
                .iter()
                .any(|condition| !condition.formulas.is_empty())
    }
}

impl Plan {
    pub(crate) fn known<'a>(&'a self, stage: usize, facts: &'a Facts) -> Known<'a> {
        let own = self.stages.get(stage).and_then(Stage::game);
        let about = own.or(self.branches.around.get(&stage).copied());
        Known {
            plan: self,
            facts,
            stage,
            about,
        }
    }

    /// The guards that are due at `stage`, with their values. None is asked again after a resume.
    pub(crate) fn verdicts<'a>(
        &'a self,
        stage: usize,
        facts: &'a Facts,
    ) -> impl Iterator<Item = (&'a Guard, Result<bool, String>)> {
        let is_open = facts.entered_us(stage).is_none() && !facts.is_ruled_out(stage);
        let due = self.branches.guards.iter();
        let due = due.filter(move |guard| is_open && guard.stages.start == stage);
        due.map(move |guard| {
            let known = Known {
                about: guard.about,
                ..self.known(stage, facts)
            };
            (guard, known.holds(&guard.when))
        })
    }

    /// The stages that the guards due at `stage` rule out. One that fails takes nothing from the
    /// session: its step is shown, unless that is an end.
    pub(crate) fn ruled_out_at(&self, stage: usize, facts: &Facts) -> Option<Range<usize>> {
        let is_end = matches!(self.stages.get(stage), Some(Stage::End(_)));
        let verdicts = self.verdicts(stage, facts);
        let refused = verdicts.filter(|(_, verdict)| !verdict.clone().unwrap_or(!is_end));
        refused
            .map(|(guard, _)| guard.stages.clone())
            .max_by_key(|stages| stages.end)
    }

    /// Whether the number of games depends on how the session goes.
    pub(super) fn may_skip_games(&self) -> bool {
        let mut guarded = self
            .branches
            .guards
            .iter()
            .flat_map(|guard| &self.stages[guard.stages.clone()]);
        guarded.any(|stage| stage.game().is_some())
            || self
                .stages
                .iter()
                .any(|stage| matches!(stage, Stage::Visit(_)))
            || self
                .games(0)
                .any(|game| game.run.pacing.play_time().is_some())
    }
}

impl Known<'_> {
    /// `None` if nothing has given `name` a meaning.
    pub(super) fn get(&self, name: &str) -> Option<Fact> {
        let text = |text: Option<&str>| text.map_or(Fact::Nothing, |text| Fact::Text(text.into()));
        let group = self.plan.group.as_deref();
        let played = || self.counted_games(self.stage);
        let games = || self.counted_games(self.plan.stages.len());
        let mut factors = self.plan.branches.factors.iter();
        match name {
            "played" => Some(Fact::Number(played())),
            "games" => Some(Fact::Number(games())),
            "game" => Some(Fact::Number(games().min(played() + 1.0))),
            "group" => group.map(|group| Fact::Text(group.into())),
            "condition" => self.condition().map(|name| Fact::Text(name.into())),
            "failed_checks" => Some(Fact::Number(self.facts.attention().1.into())),
            _ => match factors.find(|factor| factor.name == name) {
                Some(factor) => Some(text(factor.level(group, self.condition()))),
                None => self.facts.get(name).cloned(),
            },
        }
    }

    fn condition(&self) -> Option<&str> {
        let number = self.about.or(self.facts.last_game)?;
        let game = self.plan.games(0).find(|game| game.number == number)?;
        Some(&game.condition.name)
    }

    /// Those before the stage `end`, without practice and those that were passed over.
    fn counted_games(&self, end: usize) -> f64 {
        let counts = |(at, stage): &(usize, &Stage)| {
            matches!(stage, Stage::Game(game) if !game.practice)
                && self.facts.skipped(*at).is_none()
        };
        self.plan
            .stages
            .iter()
            .take(end)
            .enumerate()
            .filter(counts)
            .count() as f64
    }

    fn evaluate(&self, expression: &str) -> Result<Fact, String> {
        Expression::new(expression)?.evaluate(|name| self.get(name).unwrap_or(Fact::Nothing))
    }

    pub(crate) fn holds(&self, when: &str) -> Result<bool, String> {
        match self.evaluate(when)? {
            Fact::Bool(holds) => Ok(holds),
            _ => Err("it is neither true nor false".into()),
        }
    }

    pub(crate) fn number(&self, formula: &str) -> Result<f64, String> {
        match self.evaluate(formula)? {
            Fact::Number(number) => Ok(number),
            Fact::Nothing => Err("something that it uses has no value".into()),
            _ => Err("it gives no number".into()),
        }
    }
}
