//! Who is analysed together.

use std::{any::Any, collections::BTreeMap};

use fourfive_study::{Condition, Factor, Study};

use super::{game::Game, person::Person};
use crate::{
    cohort::{Cohort, Member, Role, Version},
    figure::{DesignCell, Results},
    task::{TASKS, Task},
    words::{counted, listed},
};

/// The people who count, of the versions of the study that are pooled.
pub(super) struct Sample<'a> {
    pub(super) cohort: &'a Cohort<'a>,
    /// Those that its people sat, in order of first use. They have one number.
    pub(super) versions: Vec<&'a Version>,
    pub(super) people: Vec<&'a Person<'a>>,
    /// The conditions that are not mere practice, in the study's order, played or not.
    pub(super) cells: Vec<DesignCell>,
}

impl<'a> Sample<'a> {
    /// In the order of the versions.
    pub(super) fn split(cohort: &'a Cohort<'a>, people: &'a [Person<'a>]) -> Vec<Self> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for person in people.iter().filter(|p| p.member.exclusion.is_none()) {
            alike.entry(person.member.version).or_default().push(person);
        }
        let samples = alike.into_values().map(|people| Self::new(cohort, people));
        samples.collect()
    }

    fn new(cohort: &'a Cohort<'a>, people: Vec<&'a Person<'a>>) -> Self {
        let was_sat = |version: &&Version| {
            (people.iter()).any(|person| person.member.sitting.study_hash == version.hash)
        };
        let mut sample = Self {
            cohort,
            versions: cohort.versions.iter().filter(was_sat).collect(),
            people,
            cells: Vec::new(),
        };
        let planned = sample.studies().flat_map(Study::compared_conditions);
        let planned = planned.map(|condition| DesignCell {
            group: condition.group.clone(),
            condition: Some(condition.name.clone()),
        });
        let played = sample.people.iter().flat_map(|p| p.counted_games());
        let mut cells = Vec::new();
        for cell in planned.chain(played.map(|game| game.cell.clone())) {
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        sample.cells = cells;
        sample
    }

    pub(super) const fn role(&self) -> Role {
        self.cohort.role
    }

    /// There is none for a player's replays.
    pub(super) fn studies(&self) -> impl Iterator<Item = &'a Study> {
        self.versions.iter().filter_map(|v| v.study.as_deref())
    }

    /// Those of the first version.
    pub(super) fn factors(&self) -> &'a [Factor] {
        self.studies().next().map_or(&[], |study| &study.factors)
    }

    /// All who began one of its versions, whether they count or not.
    pub(super) fn started(&self) -> impl Iterator<Item = &'a Member<'a>> {
        let number = self.versions[0].number;
        self.cohort
            .candidates()
            .filter(move |m| m.version == number)
    }

    pub(super) fn short_hashes(&self) -> String {
        let hashes: Vec<_> = self.versions.iter().map(|v| v.short_hash()).collect();
        listed(&hashes)
    }

    pub(super) fn heading(&self, one_of_several: bool) -> String {
        let mut name = self.cohort.study_name().to_owned();
        if one_of_several {
            name += &format!(", version {}", self.versions[0].number);
        }
        let people = counted(self.people.len(), self.role().noun());
        let games = counted(self.games().count(), "game");
        format!("{name} ({}): {people}, {games}", self.short_hashes())
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &'a Game> {
        self.people.iter().flat_map(|person| person.counted_games())
    }

    /// Their games of `task`, in the cells where it was planned or played.
    fn results(&self, task: &'static dyn Task) -> Results<'_, dyn Any> {
        let people = self.people.iter().map(|person| {
            let own = person
                .counted_games()
                .filter(|game| game.played.task == task);
            own.map(|game| (&game.cell, &*game.played.summary as &dyn Any))
                .collect()
        });
        let all = Results {
            cells: self
                .cells
                .iter()
                .map(|cell| (cell, self.condition(cell)))
                .collect(),
            people: people.collect(),
        };
        all.with_cells(|condition| task.is_set_by(condition), |_| true)
    }

    /// The results of each task that has any.
    pub(super) fn played(&self) -> impl Iterator<Item = (&'static dyn Task, Results<'_, dyn Any>)> {
        let all = TASKS.iter().map(|&task| (task, self.results(task)));
        all.filter(|(_, results)| results.games().next().is_some())
    }

    /// The settings of `cell` in the first version that has it.
    pub(super) fn condition(&self, cell: &DesignCell) -> Option<&'a Condition> {
        let mut conditions = self.studies().flat_map(|study| &study.conditions);
        conditions.find(|own| own.group == cell.group && cell.condition.as_ref() == Some(&own.name))
    }
}
