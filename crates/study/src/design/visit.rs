//! The visits of a study that takes several days.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Page, Plan, Stage, Step, StepKind, Study, Text};

/// Begins a visit, which has the steps up to the next one. Day 0 is that on which the first ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    /// Its name in the logs and tables, to which each repeat adds its number.
    pub name: String,
    /// The first day on which it can be begun.
    pub day: u32,
    /// The last.
    pub last_day: u32,
    /// How many such visits follow each other.
    pub repeats: u32,
    /// The days from the start of one repeat's window to that of the next.
    pub every_days: u32,
    /// What greets the participant. Where it is empty, the app's own words do.
    pub page: Page,
}

/// One visit, with repeats spelt out.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedVisit {
    /// Its place among the study's visits, from 0.
    pub index: usize,
    /// Such as `diary-3`.
    pub name: String,
    /// The name of its step, such as `diary`.
    pub series: String,
    /// The days on which it can be begun.
    pub days: RangeInclusive<i64>,
    /// What greets the participant.
    pub page: Page,
}

impl Visit {
    /// The name of each repeat.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (1..=self.repeats).map(|number| match self.repeats {
            1 => self.name.clone(),
            _ => format!("{}-{number}", self.name),
        })
    }

    /// The window of a repeat, from 0.
    pub(crate) fn days(&self, repeat: u32) -> RangeInclusive<i64> {
        let later = i64::from(repeat) * i64::from(self.every_days);
        i64::from(self.day) + later..=i64::from(self.last_day) + later
    }

    /// Its name and its days, in words.
    pub fn describe(&self) -> String {
        let window = |repeat| match self.days(repeat).into_inner() {
            (first, last) if first == last => format!("day {first}"),
            (first, last) => format!("one of days {first} to {last}"),
        };
        let (name, repeats) = (&self.name, self.repeats);
        match repeats {
            0 | 1 => format!("the visit {name}, on {}", window(0)),
            _ => format!(
                "{repeats} visits {name}, the first on {} and the last on {}",
                window(0),
                window(repeats - 1)
            ),
        }
    }
}

impl Step {
    /// The visit that it begins, if it does.
    pub const fn visit(&self) -> Option<&Visit> {
        match &self.kind {
            StepKind::Visit(visit) => Some(visit),
            _ => None,
        }
    }
}

impl Study {
    /// Its visits in order. A study that is sat in one go has none.
    pub fn visits(&self) -> Vec<PlannedVisit> {
        let steps = || self.steps.iter().filter_map(Step::visit);
        let count: u32 = steps().map(|visit| visit.repeats).sum();
        let mut visits = Vec::new();
        for visit in steps() {
            for (repeat, name) in (0..).zip(visit.names()) {
                let (index, mut page) = (visits.len(), visit.page.clone());
                if page.title.is_empty() {
                    page.title = self.texts.get(Text::ResumedTitle).to_owned();
                }
                if page.text.is_empty() {
                    page.text = (self.texts.get(Text::VisitWelcome))
                        .replace("{number}", &(index + 1).to_string())
                        .replace("{count}", &count.to_string());
                }
                visits.push(PlannedVisit {
                    index,
                    name,
                    series: visit.name.clone(),
                    days: visit.days(repeat),
                    page,
                });
            }
        }
        visits
    }

    /// The steps of each visit, with that visit unless it is the first, which has no stage of its own.
    pub(super) fn steps_by_visit(&self) -> Vec<(Option<PlannedVisit>, &[Step])> {
        let (mut visits, mut stretches) = (self.visits().into_iter(), Vec::new());
        for steps in self.steps.chunk_by(|_, next| next.visit().is_none()) {
            for _ in 0..steps[0].visit().map_or(1, |visit| visit.repeats) {
                stretches.push((visits.next().filter(|visit| visit.index > 0), steps));
            }
        }
        stretches
    }
}

impl Plan {
    /// The [index](PlannedVisit::index) of the visit that has this stage.
    pub fn visit_of(&self, stage: usize) -> usize {
        self.visit_at(stage).map_or(0, |visit| visit.index)
    }

    /// The same for the game with this number.
    pub fn visit_of_game(&self, number: u32) -> Option<usize> {
        let is_it = |stage: &Stage| matches!(stage, Stage::Game(game) if game.number == number);
        Some(self.visit_of(self.stages.iter().position(is_it)?))
    }

    /// The visit that has this stage, unless that is the first.
    pub fn visit_at(&self, stage: usize) -> Option<&PlannedVisit> {
        let so_far = self.stages.iter().take(stage.saturating_add(1));
        so_far.rev().find_map(|stage| match stage {
            Stage::Visit(visit) => Some(visit),
            _ => None,
        })
    }
}
