//! A session's log, read so that games can be held against it.

use std::{
    collections::BTreeMap,
    io::{BufRead, Read},
    path::Path,
};

use fourfive_study::{
    ParticipantId,
    log::{
        End, Fault, GameRecord, Header, LONGEST_LINE, LogFile, SessionCheck, SessionClock,
        SessionRecord,
    },
};
use jiff::{SignedDuration, Timestamp};

use super::{Log, content::without_bom, copies::Distinct};

const ON_TIME: SignedDuration = SignedDuration::from_millis(250);

pub(super) struct Session {
    pub(super) file: Distinct,
    /// `None` if its log has a fault.
    pub(super) check: Option<SessionCheck>,
    pub(super) starts: BTreeMap<LogFile, Start>,
    pub(super) games: BTreeMap<LogFile, Log>,
}

/// When a session began a game.
pub(super) struct Start {
    /// By the session's own clock.
    expected: Option<Timestamp>,
    /// How often the session had been resumed, which sets its clock anew.
    run: u32,
    /// Whether the session noted the game's time of day, so that no other game can pass for it.
    is_noted: bool,
}

/// The records of a game's log that its session vouches for.
pub(super) struct Outline {
    header: Box<Header>,
    /// With its line.
    end: (Option<End>, u64),
    /// That of its last `speed` record.
    ms_per_row: Option<f64>,
}

impl Session {
    pub(super) fn read(mut file: Distinct) -> Self {
        let (mut starts, mut clock, mut run) = (BTreeMap::new(), None, 0);
        let note = |record: SessionRecord, t_us| {
            if let SessionRecord::Session(header) = &record {
                clock = Some(SessionClock::new(header));
            }
            let Some(clock) = &mut clock else { return };
            clock.follow(&record);
            run += u32::from(matches!(record, SessionRecord::Resume { .. }));
            if let SessionRecord::GameStart {
                game: number,
                attempt,
                started,
                ..
            } = record
            {
                let expected = clock.wall(t_us).and_then(|wall| wall.parse().ok());
                let start = Start {
                    expected,
                    run,
                    is_noted: started.is_some(),
                };
                starts.insert(LogFile::Game { number, attempt }, start);
            }
        };
        let read = file.log.read(|input| SessionCheck::read(input, note));
        file.log.fault = read.as_ref().err().map(ToString::to_string);
        Self {
            file,
            check: read.ok().and_then(|(check, _)| check),
            starts,
            games: BTreeMap::new(),
        }
    }

    pub(super) fn is_beside(&self, game: &Distinct) -> bool {
        let folders = &self.file.folders;
        folders.iter().any(|folder| game.folders.contains(folder))
    }

    /// Whether it lies under another ID, next to the folder in which `owner` has its own session.
    pub(super) fn poses_as(&self, owner: &Self) -> bool {
        let (ours, theirs) = (&self.file, &owner.file);
        let id = &ours.identity.participant;
        let poses = |folder: &Path| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let mut homes = theirs.folders.iter().filter(|home| home.ends_with(id));
            name.parse::<ParticipantId>().is_ok()
                && !is_named_for(folder, id)
                && homes.any(|home| home.parent() == folder.parent())
        };
        ours.identity.study_name() == theirs.identity.study_name()
            && ours.folders.iter().all(|folder| poses(folder))
    }

    /// Checks that it started the game as planned, and agrees with its end.
    pub(super) fn vouch_for(&self, game: &Outline) -> Result<(), Fault> {
        let at = |line| move |cause| Fault { line, cause };
        let check = self.check.as_ref();
        let check = check.ok_or_else(|| at(1)("its session's log fails the check".into()))?;
        check.game_header(&game.header).map_err(at(1))?;
        let (end, line) = &game.end;
        check
            .game_end(&game.header, end.as_ref())
            .and(check.game_results(&game.header, end.as_ref(), game.ms_per_row))
            .map_err(at(*line))
    }

    /// How far from the session's time for it the game began.
    pub(super) fn distance_to(&self, game: &Outline) -> Option<SignedDuration> {
        let expected = self.starts.get(&game.file())?.expected?;
        let started: Timestamp = game.header.started.parse().ok()?;
        Some(started.duration_since(expected).abs())
    }

    /// Whether `game` began at another time than the session's, though a later one of `games` was on
    /// time. A computer that sleeps or whose clock is set shifts all later games too.
    pub(super) fn is_out_of_step<'a>(
        &self,
        game: &Outline,
        mut games: impl Iterator<Item = &'a Outline>,
    ) -> bool {
        let Some(start) = self
            .starts
            .get(&game.file())
            .filter(|start| !start.is_noted)
        else {
            return false;
        };
        let is_on_time = |later: &Outline| {
            later.file() > game.file()
                && self
                    .starts
                    .get(&later.file())
                    .is_some_and(|s| s.run == start.run)
                && self.distance_to(later).is_some_and(|by| by < ON_TIME)
        };
        self.distance_to(game).is_some_and(|by| by > 4 * ON_TIME) && games.any(is_on_time)
    }
}

pub(super) fn is_named_for(folder: &Path, id: &str) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.to_lowercase().contains(&id.to_lowercase())
}

impl Outline {
    fn file(&self) -> LogFile {
        let (number, attempt) = (self.header.game, self.header.attempt);
        LogFile::Game { number, attempt }
    }

    /// Reads the first record, the last speed and the last record, which is much quicker than a replay.
    pub(super) fn read(input: &mut dyn BufRead) -> Result<Self, Fault> {
        let (mut line, mut first, mut last) = (Vec::new(), Vec::new(), Vec::new());
        let (mut number, mut last_number, mut speed) = (0, 0, Vec::new());
        loop {
            number += 1;
            line.clear();
            let read = input.take(LONGEST_LINE).read_until(b'\n', &mut line);
            let fault = |error| Fault {
                line: number,
                cause: format!("cannot be read: {error}"),
            };
            if read.map_err(fault)? == 0 {
                break;
            }
            if first.is_empty() && line.contains(&b'{') {
                first.clone_from(&line);
            }
            if line.starts_with(br#"{"type":"speed","#) {
                speed.clone_from(&line);
            }
            // A later version may write records of its own after the end.
            if line.contains(&b'{') && !last.starts_with(br#"{"type":"end","#) {
                std::mem::swap(&mut line, &mut last);
                last_number = number;
            }
        }
        let cause = match serde_json::from_slice(without_bom(&first)) {
            Ok(GameRecord::Header(header)) => {
                let end = match serde_json::from_slice(&last) {
                    Ok(GameRecord::End(end)) => Some(end),
                    _ => None,
                };
                let end = (end, last_number);
                let ms_per_row = match serde_json::from_slice(&speed) {
                    Ok(GameRecord::Speed(speed)) => Some(speed.ms_per_row),
                    _ => None,
                };
                return Ok(Self {
                    header,
                    end,
                    ms_per_row,
                });
            }
            Ok(_) => "a game's log begins with a header record".into(),
            Err(error) => format!("not a valid record: {error}"),
        };
        Err(Fault { line: 1, cause })
    }
}
