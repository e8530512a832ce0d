//! A session on a simulated clock, and its export.

use std::{
    collections::HashMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use fourfive_analysis::export::{Format, export};
use fourfive_store::Collection;
use fourfive_study::{Enrolment, Event, KeyEvent, Moment, Output, Session, Study};
use tempfile::TempDir;

pub struct Script {
    pub session: Session,
    moment: Moment,
    folder: TempDir,
}

pub struct Table(pub Vec<HashMap<String, String>>);

impl Script {
    /// At the start of one game with `settings`, which two questions follow.
    pub fn new(settings: &str) -> Self {
        let file = format!(
            r#"name = "test"
            seed = 1
            [[condition]]
            name = "only"
            speed = {{ model = "fixed", ms_per_row = 5000 }}
            time_limit_s = 60
            {settings}
            [[step]]
            type = "games"
            conditions = ["only"]
            [[step.after_each]]
            type = "questionnaire"
            title = "Questions"
            question = [
                {{ id = "age", type = "number", text = "Age?", required = false }},
                {{ id = "note", type = "text", text = "Notes?" }},
            ]"#
        );
        let study = Study::parse(file.as_bytes(), &|name| fs::read(name))
            .unwrap()
            .study;
        let enrolment = Enrolment {
            participant: "007".parse().unwrap(),
            bot: None,
            pilot: true,
            slot: None,
            music: false,
        };
        let wall = "2026-03-01T09:30:00+01:00[+01:00]".parse().unwrap();
        let moment = Moment {
            clock: Duration::ZERO,
            wall,
            sound: false,
        };
        let session = Session::new(study, enrolment, &moment).unwrap();
        Self {
            session,
            moment,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn send(&mut self, event: Event) {
        self.session.handle(event, &self.moment);
    }

    /// A key that moved `age_ms` ago.
    pub fn key(&mut self, code: &str, down: bool, age_ms: u64) {
        let at = self.moment.clock - Duration::from_millis(age_ms);
        self.send(Event::Key(KeyEvent {
            code: code.into(),
            down,
            at,
            clock: "test",
        }));
    }

    /// Taps each key, 100 ms after the one before.
    pub fn taps(&mut self, codes: &str) {
        for code in codes.split_whitespace() {
            self.wait(100);
            self.key(code, true, 0);
            self.key(code, false, 0);
        }
    }

    pub fn wait(&mut self, ms: u64) {
        self.moment.clock += Duration::from_millis(ms);
        self.session.advance(&self.moment);
    }

    /// The path of a log that holds all that has happened so far.
    pub fn log(&mut self, name: &str) -> PathBuf {
        for output in self.session.take_output() {
            if let Output::Append(file, line) = output {
                let path = self.folder.path().join(file.to_string());
                let mut log = fs::File::options()
                    .create(true)
                    .append(true)
                    .open(path)
                    .unwrap();
                log.write_all(line.as_bytes()).unwrap();
            }
        }
        self.folder.path().join(name)
    }

    pub fn table(&mut self, name: &str) -> Table {
        Table::exported(&self.log(""), name)
    }
}

impl Table {
    pub fn exported(data: &Path, name: &str) -> Self {
        let out = tempfile::tempdir().unwrap();
        let sittings = Collection::scan(data).unwrap().sittings;
        export(&sittings, out.path(), Format::Csv, || {}).unwrap();
        let mut reader = csv::Reader::from_path(out.path().join(format!("{name}.csv"))).unwrap();
        Self(reader.deserialize().map(Result::unwrap).collect())
    }

    /// `cells` is a list such as `lines=2 reason=`.
    #[track_caller]
    pub fn expect(&self, row: usize, cells: &str) {
        for (column, value) in cells
            .split_whitespace()
            .map(|cell| cell.split_once('=').unwrap())
        {
            assert_eq!(self.0[row][column], value, "{column} in row {row}");
        }
    }
}
