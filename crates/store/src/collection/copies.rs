//! Telling copies of one log from different logs.

use std::{
    io::{self, BufRead, Read},
    path::Path,
};

use fourfive_study::log::LONGEST_LINE;
use serde::{Deserialize, de::DeserializeOwned};

use super::Log;

const BOM: &[u8] = b"\xef\xbb\xbf";

/// What a log's first record says of it. Copies agree in all of this, and no two logs do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) struct Identity {
    pub(super) participant: String,
    pub(super) study_hash: String,
    /// `None` for a session's log.
    pub(super) game: Option<u32>,
    pub(super) attempt: Option<u32>,
    pub(super) started: String,
}

impl Log {
    pub(super) fn identity(&self) -> Option<Identity> {
        self.open(first_record).ok()?
    }

    pub(super) fn folder(&self) -> &Path {
        Path::new(&self.name).parent().unwrap_or(Path::new(""))
    }
}

/// The first whole record is the header, also in a session that was torn at its very start.
pub(super) fn first_record<T: DeserializeOwned>(input: &mut dyn BufRead) -> Option<T> {
    let mut lines = input
        .take(2 * LONGEST_LINE)
        .split(b'\n')
        .map_while(Result::ok)
        .take(8)
        .filter(|line| (line.len() as u64) < LONGEST_LINE);
    lines.find_map(|line| serde_json::from_slice(line.strip_prefix(BOM).unwrap_or(&line)).ok())
}

/// The copies of one log.
pub(super) struct Copies {
    pub(super) best: Log,
    /// The folder of every copy.
    pub(super) folders: Vec<std::path::PathBuf>,
    pub(super) spare: Vec<Log>,
    pub(super) identical: usize,
    pub(super) problems: Vec<String>,
}

enum Relation {
    Same,
    /// One was copied while it was still being written.
    Shorter,
    Longer,
    Different,
}

impl Copies {
    pub(super) fn sort_out(first: Log, others: Vec<Log>) -> Self {
        let folders = others
            .iter()
            .chain([&first])
            .map(|log| log.folder().to_owned())
            .collect();
        let mut copies = Self {
            best: first,
            folders,
            spare: Vec::new(),
            identical: 0,
            problems: Vec::new(),
        };
        others.into_iter().for_each(|log| copies.add(log));
        copies
    }

    fn add(&mut self, mut log: Log) {
        let relation = log
            .open(|new| self.best.open(|best| compare(new, best)))
            .flatten()
            .flatten();
        let soundness = |log: &Log| log.verify().ok().map(|checked| checked.records);
        let better = match relation {
            Ok(Relation::Same) => return self.identical += 1,
            Ok(Relation::Shorter) => false,
            Ok(Relation::Longer) => true,
            Ok(Relation::Different) | Err(_) => soundness(&log) > soundness(&self.best),
        };
        if better {
            std::mem::swap(&mut log, &mut self.best);
        }
        if matches!(relation, Ok(Relation::Different) | Err(_)) {
            let (spare, best) = (log.name(), self.best.name());
            self.problems.push(format!(
                "{spare}: differs from its copy {best}, which is used"
            ));
        }
        self.spare.push(log);
    }
}

/// Line by line, so that a copy whose line ends were changed on the way is still the same.
fn compare(new: &mut dyn BufRead, best: &mut dyn BufRead) -> io::Result<Relation> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    loop {
        let (Some(a), b) = (next_line(new, &mut ours)?, next_line(best, &mut theirs)?) else {
            return Ok(if theirs.is_empty() {
                Relation::Same
            } else {
                Relation::Shorter
            });
        };
        match b {
            None => return Ok(Relation::Longer),
            Some(b) if a == b => {}
            Some(b) if b.starts_with(a) && new.fill_buf()?.is_empty() => {
                return Ok(Relation::Shorter);
            }
            Some(b) if a.starts_with(b) && best.fill_buf()?.is_empty() => {
                return Ok(Relation::Longer);
            }
            Some(_) => return Ok(Relation::Different),
        }
    }
}

fn next_line<'a>(input: &mut dyn BufRead, line: &'a mut Vec<u8>) -> io::Result<Option<&'a [u8]>> {
    loop {
        line.clear();
        if input.take(1 << 20).read_until(b'\n', line)? == 0 {
            return Ok(None);
        }
        if !line.trim_ascii().is_empty() {
            return Ok(Some(line.strip_prefix(BOM).unwrap_or(line).trim_ascii()));
        }
    }
}
