//! The names that expressions and placeholders can use, and what sort of value each has.

use std::collections::BTreeMap;

use fourfive_blocks::UnknownName;

use crate::{Fact, Question, QuestionKind, Step, StepKind, Study, task::GameResults};

#[derive(Clone, PartialEq)]
pub(super) enum Sort {
    Number,
    Text,
    OneOf(Vec<String>),
    SomeOf(Vec<String>),
    /// Questions of different types share the id.
    Mixed,
}

#[derive(Clone, Default)]
pub(super) struct Names(pub(super) BTreeMap<String, Sort>);

fn one_of(options: &[&str]) -> Sort {
    Sort::OneOf(options.iter().map(|option| (*option).to_owned()).collect())
}

impl Sort {
    /// A value that it can have.
    pub(super) fn sample(&self) -> Fact {
        match self {
            Self::Number => Fact::Number(1.0),
            Self::Text | Self::OneOf(_) => Fact::Text(String::new()),
            Self::SomeOf(options) => Fact::List(options.clone()),
            Self::Mixed => Fact::Nothing,
        }
    }

    /// Refuses a comparison of `name` with `value` that cannot be meant.
    pub(super) fn check(&self, name: &str, sign: &str, value: &Fact) -> Result<(), String> {
        let searches = sign.ends_with("in");
        match (self, value) {
            (Self::Number, Fact::Text(_)) => Err(format!(
                "{name} is a number; compare it with one, without quotes"
            )),
            (Self::Text | Self::OneOf(_), Fact::Number(_) | Fact::Bool(_)) => Err(format!(
                "{name} is text; compare it by == with a text in quotes"
            )),
            (Self::SomeOf(_), _) if !searches => {
                Err(format!("{name} is a list; write 'an option' in {name}"))
            }
            (Self::OneOf(options), Fact::Text(text))
                if searches && options.iter().any(|it| it.contains(text)) =>
            {
                Ok(())
            }
            (Self::OneOf(options) | Self::SomeOf(options), Fact::Text(text))
                if !options.contains(text) =>
            {
                let unknown = UnknownName::new("option", text, options.iter().map(String::as_str));
                Err(format!("{name} is compared with the {unknown}"))
            }
            _ => Ok(()),
        }
    }
}

impl Names {
    /// Those that a session has from its start.
    pub(super) fn new(study: &Study) -> Self {
        let mut names = Self::default();
        names.add("participant", Sort::Text);
        for name in ["game", "played", "games"] {
            names.add(name, Sort::Number);
        }
        let visits: Vec<_> = study.visits().into_iter().map(|visit| visit.name).collect();
        if !visits.is_empty() {
            names.add("visit", Sort::OneOf(visits));
            names.add("visit_number", Sort::Number);
        }
        names
    }

    fn add(&mut self, name: impl Into<String>, sort: Sort) {
        match (
            self.0.entry(name.into()).or_insert_with(|| sort.clone()),
            sort,
        ) {
            (old, new) if *old == new => {}
            (Sort::OneOf(old), Sort::OneOf(new)) | (Sort::SomeOf(old), Sort::SomeOf(new)) => {
                old.extend(new)
            }
            (old, _) => *old = Sort::Mixed,
        }
    }

    /// Those that come with a slot.
    pub(super) fn add_slot(&mut self, study: &Study) {
        if !study.groups.is_empty() {
            self.add("group", Sort::OneOf(study.groups.clone()));
        }
        self.add_factors(study, true);
    }

    /// Those that say what kind of game a step is around.
    pub(super) fn add_condition(&mut self, study: &Study) {
        let names = study.conditions.iter().map(|it| it.name.clone());
        self.add("condition", Sort::OneOf(names.collect()));
        self.add_factors(study, false);
    }

    fn add_factors(&mut self, study: &Study, between: bool) {
        for factor in study.factors.iter().filter(|it| it.between == between) {
            let levels = factor.levels.iter().map(|level| level.name.clone());
            self.add(&factor.name, Sort::OneOf(levels.collect()));
        }
    }

    /// Those that a game under `condition` leaves.
    pub(super) fn add_results(&mut self, condition: &str, practice: bool) {
        for (prefix, adds_up) in [
            (String::new(), !practice),
            (format!("games.{condition}."), true),
        ] {
            for name in GameResults::NAMES {
                let sort = match name {
                    "result" => one_of(&["win", "draw", "loss", "undecided"]),
                    _ => Sort::Number,
                };
                self.add(format!("{prefix}{name}"), sort);
            }
            for name in GameResults::SUMMED.iter().filter(|_| adds_up) {
                self.add(format!("{prefix}best.{name}"), Sort::Number);
                self.add(format!("{prefix}total.{name}"), Sort::Number);
            }
        }
    }

    pub(super) fn add_question(&mut self, question: &Question, study: &Study) {
        let sort = match &question.kind {
            QuestionKind::Choice { options } => Sort::OneOf(options.clone()),
            QuestionKind::Checkboxes { options } => Sort::SomeOf(options.clone()),
            kind if kind.is_numeric() => Sort::Number,
            _ => Sort::Text,
        };
        self.add(format!("answers.{}", question.id), sort);
        if question.expected.is_some() {
            self.add("failed_checks", Sort::Number);
        }
        for scale in &study.scales {
            let is_asked = |id: &String| self.0.contains_key(&format!("answers.{id}"));
            let mut ids = scale.items.iter().map(|item| &item.id);
            if ids.clone().any(|id| *id == question.id) && ids.all(is_asked) {
                self.add(format!("scales.{}", scale.name), Sort::Number);
            }
        }
    }

    /// All that exist once `step` is over.
    pub(super) fn add_step(&mut self, step: &Step, study: &Study) {
        match &step.kind {
            StepKind::Questionnaire(form) => {
                form.questions
                    .iter()
                    .for_each(|question| self.add_question(question, study));
            }
            StepKind::Media(media) => {
                self.add(
                    format!("media.{}", media.name),
                    one_of(&["ended", "stopped", "failed"]),
                );
            }
            StepKind::Games(run) => {
                self.add_condition(study);
                run.conditions
                    .iter()
                    .for_each(|name| self.add_results(name, run.practice));
                let around = [&run.before_each, &run.after_each, &run.between];
                around
                    .into_iter()
                    .flatten()
                    .for_each(|step| self.add_step(step, study));
            }
            _ => {}
        }
    }
}
