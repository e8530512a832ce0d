//! The columns that depend on the games' logs, which must be known before any row is written.

use std::io::{BufRead, Read};

use fourfive_store::{Log, Sitting};
use fourfive_study::log::{GameRecord, LONGEST_LINE, read_game};
use rayon::prelude::*;

use crate::{
    column::Kind,
    task::{EventShape, Played},
};

pub(crate) fn event_shape(sittings: &[Sitting]) -> EventShape {
    let logs = sittings.par_iter().flat_map(|sitting| &sitting.games);
    let games: Vec<_> = logs.filter_map(width_and_notes).collect();
    let mut shape = EventShape::default();
    for (width, notes) in games {
        shape.width = shape.width.max(width);
        for (name, kind) in notes {
            let known = shape.notes.entry(name).or_insert(kind);
            if *known != kind {
                *known = Kind::Mixed;
            }
        }
    }
    shape
}

/// Reads beyond the header only if the game has a script. What is wrong with a log is told when it
/// is read for its rows.
fn width_and_notes(log: &Log) -> Option<(u8, Vec<(String, Kind)>)> {
    let mut played = None;
    let _ = log.read(|input: &mut dyn BufRead| {
        let mut lines = input.take(2 * LONGEST_LINE).lines().map_while(Result::ok);
        let first = lines.find(|line| line.contains('{')).unwrap_or_default();
        read_game(first.as_bytes(), |record, _| {
            if let GameRecord::Header(header) = record {
                played = Played::new(header);
            }
        })
    });
    let mut summary = played?.summary;
    if summary.notes().is_some() {
        let _ = log.read(|input| read_game(input, |record, _| summary.follow(record)));
    }
    let mut notes = summary.notes().unwrap_or_default();
    notes.dedup();
    Some((summary.board_width()?, notes))
}
