//! Reads whole logs, checking them on the way.

use std::io::BufRead;

use serde::Deserialize;

use super::{FORMAT, Fault, GameRecord, Replay, SessionRecord};
use crate::{
    Study,
    jsonl::{
        check_format,
        lines::{self, Envelope, describe},
    },
    task::ScriptUse,
};

/// What reading a sound log found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// How many records agree.
    pub records: u64,
    /// Whether it runs to its proper end. If not, it was interrupted.
    pub complete: bool,
    /// Whether it is that of an unfinished session which waits for its next visit.
    pub between_visits: bool,
    /// The numbers of the lines that a crash cut short, and that were skipped.
    pub torn_lines: Vec<u64>,
}

/// Replays a game's log, and hands each record that agrees to `each`, with the replay after it.
pub fn read_game(
    input: impl BufRead,
    each: impl FnMut(&GameRecord, &Replay),
) -> Result<Checked, Fault> {
    replay_game(input, ScriptUse::Replay, each)
}

pub(super) fn replay_game(
    input: impl BufRead,
    usage: ScriptUse,
    mut each: impl FnMut(&GameRecord, &Replay),
) -> Result<Checked, Fault> {
    let (mut replay, mut records) = (None::<Replay>, 0);
    let torn_lines = lines::for_each(
        input,
        GameRecord::parse,
        |_| false,
        |record| {
            let replay = match (&mut replay, &record) {
                (Some(replay), record) => replay.follow(record).map(|()| replay)?,
                (none, GameRecord::Header(header)) => none.insert(Replay::start(header, usage)?),
                _ => return Err("a game's log begins with a header record".into()),
            };
            records += 1;
            each(&record, replay);
            Ok(())
        },
    )?;
    Ok(Checked {
        records,
        complete: replay.is_some_and(|replay| replay.ended()),
        between_visits: false,
        torn_lines,
    })
}

/// Reads `session.jsonl`, and hands each record to `each` with its `t_us`.
pub fn read_session(
    input: impl BufRead,
    mut each: impl FnMut(SessionRecord, u64),
) -> Result<Checked, Fault> {
    try_session(input, |record, t_us| {
        each(record, t_us);
        Ok(())
    })
}

/// The same, where `each` may find fault with a record.
pub(super) fn try_session(
    input: impl BufRead,
    mut each: impl FnMut(SessionRecord, u64) -> Result<(), String>,
) -> Result<Checked, Fault> {
    let parse = |line: &str| {
        let t_us = Envelope::parse(line)?.t_us;
        Ok(((serde_json::from_str(line).map_err(describe)?, t_us), t_us))
    };
    let (mut records, mut complete, mut study) = (0, false, None);
    let mut visits = super::Attendance::default();
    let reopens = |(record, _): &(_, u64)| {
        matches!(
            record,
            SessionRecord::Session(_) | SessionRecord::Resume { .. }
        )
    };
    let torn_lines = lines::for_each(input, parse, reopens, |(record, t_us)| {
        if matches!(record, SessionRecord::Session(_)) != (records == 0) {
            return Err("a session's log has one session record, at its start".into());
        }
        records += 1;
        visits.follow(&record);
        match &record {
            SessionRecord::Session(header) => {
                study = Study::deserialize(&header.study).ok();
                let expected = study.as_ref().map_or(FORMAT, Study::log_format);
                check_format(header.format, expected)?;
            }
            SessionRecord::Answer {
                question, value, ..
            } if study
                .as_ref()
                .is_some_and(|study| !study.accepts(question, value)) =>
            {
                return Err(format!(
                    "the study has no question {question:?} that takes this answer"
                ));
            }
            SessionRecord::Finish { .. } => complete = true,
            _ => {}
        }
        each(record, t_us)
    })?;
    Ok(Checked {
        records,
        complete,
        between_visits: !complete && visits.is_between_visits(),
        torn_lines,
    })
}
