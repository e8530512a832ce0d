//! What all logs share: JSON Lines with a `type` and a `t_us` that never decreases.

use std::io::{BufRead, Read};

use serde::Deserialize;

use super::FORMAT;

/// The longest line that is read, in bytes.
const LONGEST_LINE: u64 = 16 << 20;
/// Each takes a crash; more than this is some other file.
const MOST_TORN_LINES: usize = 1000;

/// The first thing wrong with a log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct Fault {
    /// From 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with a type and a t_us")]
pub(super) struct Envelope {
    #[serde(rename = "type")]
    kind: String,
    pub(super) t_us: u64,
    format: Option<serde_json::Value>,
}

impl Envelope {
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        let envelope: Self = serde_json::from_str(line).map_err(describe)?;
        match (envelope.kind.as_str(), &envelope.format) {
            ("header" | "session", Some(format)) if *format != FORMAT => Err(format!(
                "the log has format {format}, but this version reads format {FORMAT}; update fourfive"
            )),
            _ => Ok(envelope),
        }
    }
}

pub(super) fn describe(error: serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text
        .rsplit_once(" at line ")
        .map_or(text.as_str(), |(cause, _)| cause);
    format!(
        "not a valid record: {}",
        cause.chars().take(200).collect::<String>()
    )
}

/// Hands each record to `each`, and returns the numbers of the lines that a crash tore. Such a line
/// is the last one, or the last before a record that `reopens` the log.
pub(super) fn for_each<R>(
    mut input: impl BufRead,
    parse: impl Fn(&str) -> Result<(R, u64), String>,
    reopens: impl Fn(&R) -> bool,
    mut each: impl FnMut(R) -> Result<(), String>,
) -> Result<Vec<u64>, Fault> {
    let (mut bytes, mut line, mut clock) = (Vec::new(), 0, 0);
    let (mut torn, mut unexplained) = (Vec::new(), None);
    loop {
        line += 1;
        bytes.clear();
        let fault = |cause: String| Fault { line, cause };
        let read = input
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes);
        match read.map_err(|error| fault(format!("cannot be read: {error}")))? as u64 {
            0 => return Ok(torn),
            LONGEST_LINE => {
                return Err(fault("the line is longer than the limit of 16 MiB".into()));
            }
            _ => {}
        }
        let text = str::from_utf8(&bytes).map(|text| text.trim_start_matches('\u{feff}').trim());
        let (record, t_us) = match text.map_err(|_| "the line is not UTF-8 text".to_owned()) {
            Ok("") => continue,
            text => match text.and_then(&parse) {
                Ok(parsed) => parsed,
                Err(cause) if is_torn(&bytes) && torn.len() < MOST_TORN_LINES => {
                    torn.push(line);
                    unexplained.get_or_insert(fault(cause));
                    continue;
                }
                Err(cause) => return Err(unexplained.unwrap_or(fault(cause))),
            },
        };
        if let Some(fault) = unexplained.take().filter(|_| !reopens(&record)) {
            return Err(fault);
        }
        if t_us < clock {
            return Err(fault(format!("t_us goes back from {clock} to {t_us}")));
        }
        clock = t_us;
        each(record).map_err(fault)?;
    }
}

/// Whether `line` is the start of a record and no more. A power cut may leave zeros after it.
fn is_torn(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    let written = &line[..line
        .iter()
        .rposition(|byte| *byte != 0)
        .map_or(0, |last| last + 1)];
    serde_json::from_slice::<serde::de::IgnoredAny>(written)
        .map_or_else(|error| error.is_eof(), |_| written.len() < line.len())
}
