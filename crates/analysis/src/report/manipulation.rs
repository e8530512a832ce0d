//! The manipulation check: whether the conditions gave participants what they were meant to.

use super::{person::Person, sample::Sample};
use crate::{
    figure::{CaptionedTable, PageTable},
    words::counted,
};

#[derive(Default)]
pub(super) struct Manipulation {
    pub(super) warnings: Vec<String>,
    /// Each under a heading, which is empty if there is only one sample.
    pub(super) parts: Vec<(String, Vec<(String, CaptionedTable)>)>,
    pub(super) script_errors: PageTable,
}

impl Manipulation {
    pub(super) fn new(samples: &[Sample], people: &[Person]) -> Self {
        let mut all = Self::default();
        for (index, sample) in samples.iter().enumerate() {
            let [mut heading, mut lead, mut part] = [const { String::new() }; 3];
            if samples.len() > 1 {
                heading = sample.heading(true);
                lead = format!("Version {}: ", sample.versions[0].number);
            }
            if index > 0 {
                part = format!("part-{}-", index + 1);
            }
            let mut tables = Vec::new();
            for check in sample.played().map(|(task, results)| task.check(&results)) {
                let warnings = check.warnings.iter();
                all.warnings
                    .extend(warnings.map(|text| format!("{lead}{text}")));
                let with_id = |table: CaptionedTable| (format!("{part}{}", table.id), table);
                tables.extend(check.tables.into_iter().map(with_id));
            }
            if !tables.is_empty() {
                all.parts.push((heading, tables));
            }
        }
        all.add_script_errors(people);
        all
    }

    /// Of everyone, since such a game does not count, and may leave its player with none that does.
    fn add_script_errors(&mut self, people: &[Person]) {
        let table = &mut self.script_errors;
        table.head = vec!["Session", "Condition", "Game", "Error"];
        (table.labels, table.remarks) = (2, 1);
        for person in people {
            for game in &person.games {
                let row = |error: &str| {
                    let subject = person.member.sitting.subject.clone();
                    vec![
                        subject,
                        game.cell.label(),
                        game.number.to_string(),
                        error.to_owned(),
                    ]
                };
                table
                    .rows
                    .extend(game.played.summary.script_error().map(row));
            }
        }
        if !table.rows.is_empty() {
            self.warnings.push(format!(
                "A dealer's script failed in {}, which the manipulation check lists. Such games do \
                 not count, so the games that remain may not be typical of their condition.",
                counted(table.rows.len(), "game")
            ));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.script_errors.rows.is_empty()
    }
}
