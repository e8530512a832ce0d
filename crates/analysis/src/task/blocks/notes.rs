//! What a dealer's script noted about its pieces.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap};

use serde_json::Value as Json;

use super::deals::{percent, tenths};
use crate::{
    column::{Heading, Kind, Value},
    figure::{CaptionedTable, DesignCell, PageTable},
    words::listed_briefly,
};

/// For each name, how often each value was noted.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<String, BTreeMap<Note, u64>>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Note {
    Boolean(bool),
    Integer(i64),
    Text(String),
}

impl Notes {
    pub(super) fn add(&mut self, notes: &BTreeMap<String, Json>) {
        for (name, json) in notes {
            let note = match value(json) {
                Value::Boolean(value) => Note::Boolean(value),
                Value::Integer(value) => Note::Integer(value),
                _ => Note::Text(json.as_str().unwrap_or_default().to_owned()),
            };
            let counts = self.0.entry(name.clone()).or_default();
            *counts.entry(note).or_default() += 1;
        }
    }

    /// Each name, once for every value that it had.
    pub(super) fn kinds(&self) -> Vec<(String, Kind)> {
        let kind = |note: &Note| match note {
            Note::Boolean(_) => Kind::Boolean,
            Note::Integer(_) => Kind::Integer,
            Note::Text(_) => Kind::Text,
        };
        let named = self.0.iter();
        named
            .flat_map(|(name, notes)| notes.keys().map(move |note| (name.clone(), kind(note))))
            .collect()
    }
}

pub(super) fn value(json: &Json) -> Value<'_> {
    match json {
        Json::Bool(value) => (*value).into(),
        Json::String(text) => text.into(),
        other => other.as_i64().into(),
    }
}

pub(super) fn heading((name, kind): (&String, &Kind)) -> Heading {
    Heading {
        name: Cow::Owned(format!("note_{name}")),
        kind: *kind,
        unit: "",
        description: "What the dealer's script noted under this name for this piece. Empty if it noted nothing.",
    }
}

/// A row for each cell and name. `None` if nothing was noted.
pub(super) fn table(cells: &[(&DesignCell, Vec<&Notes>)]) -> Option<CaptionedTable> {
    let mut table = PageTable::of_cells(cells.first().map(|(cell, _)| *cell));
    table.head.extend(["Note", "Pieces", "Values"]);
    table.labels += 1;
    table.remarks = 1;
    for (cell, games) in cells {
        let mut pooled = BTreeMap::<_, BTreeMap<_, u64>>::new();
        for (name, counts) in games.iter().flat_map(|game| &game.0) {
            for (note, count) in counts {
                *pooled.entry(name).or_default().entry(note).or_default() += count;
            }
        }
        for (name, counts) in pooled {
            let pieces: u64 = counts.values().sum();
            table.push(
                cell,
                [name.clone(), pieces.to_string(), describe(&counts, pieces)],
            );
        }
    }
    (!table.rows.is_empty()).then_some(CaptionedTable {
        id: "script-notes",
        title: "What the scripts noted",
        caption: "The table of pieces has each note in a column of its own.",
        table,
    })
}

/// The mean and range of numbers; otherwise the commonest values with their shares.
fn describe(counts: &BTreeMap<&Note, u64>, pieces: u64) -> String {
    let number = |(note, count): (&&Note, &u64)| match note {
        Note::Integer(value) => Some((*value, *count)),
        _ => None,
    };
    let numbers: Vec<_> = counts.iter().filter_map(number).collect();
    if numbers.len() == counts.len()
        && let Some(((least, _), (most, _))) = numbers.first().zip(numbers.last())
    {
        let sum: f64 = numbers.iter().map(|(v, n)| *v as f64 * *n as f64).sum();
        return format!("mean {:.2}, from {least} to {most}", sum / pieces as f64);
    }
    let mut commonest: Vec<_> = counts.iter().collect();
    commonest.sort_by_key(|(_, count)| Reverse(**count));
    let share = |(note, count): (&&Note, &u64)| {
        let share = tenths(percent(*count, pieces));
        match note {
            Note::Boolean(value) => format!("{value} ({share}%)"),
            Note::Integer(value) => format!("{value} ({share}%)"),
            Note::Text(text) => format!("“{text}” ({share}%)"),
        }
    };
    listed_briefly(&commonest.into_iter().map(share).collect::<Vec<_>>())
}
