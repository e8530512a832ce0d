//! Holding a sitting's games against what its session's log says of them.

use std::io::BufRead;

use fourfive_study::log::{LogFile, SessionRecord, read_session};
use serde_json::Value;

use super::{Log, Sitting};

impl Sitting {
    /// Games that the session finished but that are missing, or whose header contradicts its plan.
    /// A damaged log is passed over here, since verifying it says more.
    pub(super) fn discrepancies(&self) -> Vec<String> {
        let Some(session) = &self.session else {
            return Vec::new();
        };
        let (mut plan, mut study, mut ended) = (Vec::new(), Value::Null, Vec::new());
        let _ = session.read(|input| {
            read_session(input, |record, _| match record {
                SessionRecord::Session(header) => (plan, study) = (header.plan, header.study),
                SessionRecord::GameEnd { game, attempt, .. } => ended.push((game, attempt)),
                _ => {}
            })
        });
        let mut found = Vec::new();
        for (log, header) in self
            .games
            .iter()
            .filter_map(|log| Some((log, header(log)?)))
        {
            ended
                .retain(|(game, attempt)| header["game"] != *game || header["attempt"] != *attempt);
            let planned = plan.iter().find(|entry| header["game"] == entry.game);
            let agrees = planned.is_some_and(|entry| {
                header["condition"] == entry.condition
                    && header["seed"] == entry.seed.to_string().as_str()
            });
            if !agrees && !plan.is_empty() {
                found.push(format!(
                    "{}:1: its game, condition or seed is not the one planned in {}",
                    log.name(),
                    session.name()
                ));
            } else if !has_planned_opponent(&header, &study) {
                found.push(format!(
                    "{}:1: its rules are not those of its condition in {}",
                    log.name(),
                    session.name()
                ));
            }
        }
        found.extend(ended.into_iter().map(|(number, attempt)| {
            format!(
                "{}: it ended game {number}, but no {} of this session was found",
                session.name(),
                LogFile::Game { number, attempt }
            )
        }));
        found
    }
}

fn header(log: &Log) -> Option<Value> {
    log.open(|input: &mut dyn BufRead| super::copies::first_record(input))
        .ok()?
}

/// A replay never runs the engine, so only the study can vouch for the level in a header.
fn has_planned_opponent(header: &Value, study: &Value) -> bool {
    let conditions = study["conditions"].as_array().into_iter().flatten();
    let mut own =
        conditions.filter(|c| c["name"] == header["condition"] && c["group"] == header["group"]);
    own.all(|condition| {
        condition
            .get("gomoku")
            .is_none_or(|rules| *rules == header["rules"])
    })
}
