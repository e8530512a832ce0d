//! What all logs share: JSON Lines with a `type` and a `t_us` that never decreases.

use std::io::{BufRead, Read, Take};

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;

use super::{FORMAT, GARBAGE_FORMAT};

/// The longest line that is read, in bytes.
pub const LONGEST_LINE: u64 = 3 << 20;
/// The largest log that is read, in bytes: about a day of play.
pub const LARGEST_LOG: u64 = 256 << 20;
/// More than the records of the largest log, so only blank lines reach it.
const MOST_LINES: u64 = 4_000_000;
/// Times up to this are exact in R and JavaScript, and sums of a few cannot overflow.
const LATEST_US: u64 = 1 << 53;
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
pub(crate) struct Envelope {
    #[serde(rename = "type")]
    kind: String,
    pub(crate) t_us: u64,
    format: Option<serde_json::Value>,
}

impl Envelope {
    pub(crate) fn parse(line: &str) -> Result<Self, String> {
        let envelope: Self = serde_json::from_str(line).map_err(describe)?;
        match (envelope.kind.as_str(), &envelope.format) {
            ("header" | "session", Some(format))
                if (FORMAT..=GARBAGE_FORMAT).all(|known| *format != known) =>
            {
                Err(format!(
                    "the log has format {format}, but this version reads formats {FORMAT} to {GARBAGE_FORMAT}; update fourfive"
                ))
            }
            _ => Ok(envelope),
        }
    }
}

pub(crate) fn describe(error: serde_json::Error) -> String {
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
pub(crate) fn for_each<R>(
    input: impl BufRead,
    parse: impl Fn(&str) -> Result<(R, u64), String>,
    reopens: impl Fn(&R) -> bool,
    mut each: impl FnMut(R) -> Result<(), String>,
) -> Result<Vec<u64>, Fault> {
    let mut input = input.take(LARGEST_LOG + 1);
    let (mut bytes, mut line, mut clock) = (Vec::new(), 0, 0);
    let (mut torn, mut unexplained) = (Vec::new(), None);
    loop {
        line += 1;
        let fault = |cause: String| Fault { line, cause };
        if !read_line(&mut input, &mut bytes, line).map_err(fault)? {
            return Ok(torn);
        }
        let text = line_text(&bytes);
        let (record, t_us) = match text.ok_or_else(|| "the line is not UTF-8 text".to_owned()) {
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
        if t_us > LATEST_US {
            return Err(fault(format!("t_us is past the limit of {LATEST_US}")));
        }
        clock = t_us;
        each(record).map_err(fault)?;
    }
}

/// A line of a log without the byte-order marks and spaces that editors add, if it is UTF-8.
/// Damage is to be reported, so nothing is replaced.
pub fn line_text(mut line: &[u8]) -> Option<&str> {
    while let Some((_, length)) = Encoding::for_bom(line).filter(|(found, _)| *found == UTF_8) {
        line = &line[length..];
    }
    str::from_utf8(line).ok().map(str::trim)
}

/// Puts the line with this `number` into `bytes`, and says whether there is one.
fn read_line(
    input: &mut Take<impl BufRead>,
    bytes: &mut Vec<u8>,
    number: u64,
) -> Result<bool, String> {
    bytes.clear();
    let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', bytes);
    match read.map_err(|error| format!("cannot be read: {error}"))? as u64 {
        0 => Ok(false),
        LONGEST_LINE => Err("the line is longer than the limit of 3 MiB".into()),
        _ if input.limit() == 0 => Err("the log is larger than the limit of 256 MiB".into()),
        _ if number > MOST_LINES => Err(format!("a log has at most {MOST_LINES} lines")),
        _ => Ok(true),
    }
}

/// Whether `line` is the start of a record and no more. A power cut may leave zeros after it.
fn is_torn(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    let written = &line[..line
        .iter()
        .rposition(|byte| *byte != 0)
        .map_or(0, |last| last + 1)];
    matches!(written.trim_ascii_start(), [] | [b'{', ..])
        && serde_json::from_slice::<serde::de::IgnoredAny>(written)
            .map_or_else(|error| error.is_eof(), |_| written.len() < line.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_passes_the_size_of_the_largest_log_is_refused() {
        let (mut input, mut bytes) = (b"1\n2\n3\n".take(4 + 1), Vec::new());
        let read = [1, 2, 3].map(|number| read_line(&mut input, &mut bytes, number));
        let refusal = "the log is larger than the limit of 256 MiB".to_owned();
        assert_eq!(read, [Ok(true), Ok(true), Err(refusal)]);
    }
}
