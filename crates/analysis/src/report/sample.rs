//! Who is analysed together.

use std::{cmp::Reverse, collections::BTreeMap};

use fourfive_study::{Condition, StepKind, Study};

use super::{
    counted,
    estimate::mean,
    game::{Cell, Game},
    person::{Person, Role},
};

/// The people who sat one study in one role, and have a game or an answer that counts.
pub(super) struct Sample<'a> {
    pub(super) hash: &'a str,
    pub(super) role: &'a Role,
    /// Unknown if none of their sessions' logs can be read.
    pub(super) study: Option<&'a Study>,
    pub(super) people: Vec<&'a Person<'a>>,
    /// The conditions that are not mere practice, in the study's order, played or not.
    pub(super) cells: Vec<Cell>,
}

impl<'a> Sample<'a> {
    /// The largest comes first. Bots and pilots get samples only if there is no participant.
    pub(super) fn split(people: &'a [Person<'a>]) -> Vec<Self> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for person in people.iter().filter(|person| person.has_results()) {
            if let Some(role) = &person.role {
                alike
                    .entry((role, &person.sitting.study_hash))
                    .or_default()
                    .push(person);
            }
        }
        if alike.keys().any(|(role, _)| **role == Role::Participant) {
            alike.retain(|(role, _), _| **role == Role::Participant);
        }
        let sample = |((role, hash), people): ((_, &'a String), _)| Self::new(role, hash, people);
        let mut samples: Vec<_> = alike.into_iter().map(sample).collect();
        samples.sort_by_key(|sample| Reverse(sample.people.len()));
        samples
    }

    fn new(role: &'a Role, hash: &'a str, people: Vec<&'a Person<'a>>) -> Self {
        let study = people.iter().find_map(|person| person.study.as_ref());
        let mut cells = study.map(planned_cells).unwrap_or_default();
        for game in people.iter().flat_map(|person| person.counted_games()) {
            if !cells.contains(&game.cell) {
                cells.push(game.cell.clone());
            }
        }
        Self {
            hash,
            role,
            study,
            people,
            cells,
        }
    }

    pub(super) fn name(&self) -> &'a str {
        self.study.map_or("Unknown study", |study| &study.name)
    }

    pub(super) fn short_hash(&self) -> String {
        self.hash.chars().take(12).collect()
    }

    pub(super) fn heading(&self) -> String {
        let people = counted(self.people.len(), self.role.noun());
        let games = counted(self.games().count(), "game");
        format!("{} ({}): {people}, {games}", self.name(), self.short_hash())
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &'a Game> {
        let counted = self.people.iter().flat_map(|person| person.counted_games());
        counted.filter(|game| self.cells.contains(&game.cell))
    }

    /// The same people, with only their games of Blocks.
    pub(super) fn blocks(&self) -> Self {
        self.with_cells(|cell| !self.is_gomoku(cell))
    }

    /// The same people, with only their games of Gomoku.
    pub(super) fn gomoku(&self) -> Self {
        self.with_cells(|cell| self.is_gomoku(cell))
    }

    fn with_cells(&self, keep: impl Fn(&&Cell) -> bool) -> Self {
        Self {
            people: self.people.clone(),
            cells: self.cells.iter().filter(keep).cloned().collect(),
            ..*self
        }
    }

    fn is_gomoku(&self, cell: &Cell) -> bool {
        match self.condition(cell) {
            Some(condition) => condition.blocks().is_none(),
            None => self
                .games()
                .any(|game| game.cell == *cell && game.is_gomoku),
        }
    }

    /// The settings of `cell`, if the study is known.
    pub(super) fn condition(&self, cell: &Cell) -> Option<&'a Condition> {
        let mut conditions = self.study?.conditions.iter();
        conditions.find(|own| own.group == cell.group && cell.condition.as_ref() == Some(&own.name))
    }

    /// Each person's mean of `measure` over their games in `cell`.
    pub(super) fn means(
        &self,
        cell: &Cell,
        measure: impl Fn(&Game) -> Option<f64>,
    ) -> Vec<Option<f64>> {
        let own = |person: &&Person| {
            mean(
                person
                    .counted_games()
                    .filter(|game| game.cell == *cell)
                    .filter_map(&measure),
            )
        };
        self.people.iter().map(own).collect()
    }
}

fn planned_cells(study: &Study) -> Vec<Cell> {
    let planned = study.conditions.iter().filter(|condition| {
        study.steps.iter().any(|step| {
            let theirs = step.groups.is_empty() || condition.group.iter().any(|group| step.groups.contains(group));
            theirs && matches!(&step.kind, StepKind::Games(games) if !games.practice && games.conditions.contains(&condition.name))
        })
    });
    planned
        .map(|condition| Cell {
            group: condition.group.clone(),
            condition: Some(condition.name.clone()),
        })
        .collect()
}
