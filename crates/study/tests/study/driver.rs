//! A session on a simulated clock, with its logs kept in memory.

use std::{collections::BTreeMap, time::Duration};

use fourfive_study::{
    Bot, Enrolment, Input, KeyEvent, Loaded, Mistake, Moment, Output, Session, Study, Template,
};
use serde_json::Value;

pub struct SessionDriver {
    pub session: Session,
    pub moment: Moment,
    pub files: BTreeMap<String, String>,
    pub synced: Vec<String>,
}

pub fn moment() -> Moment {
    let wall = "2026-03-01T09:30:00+01:00[+01:00]".parse().unwrap();
    Moment {
        clock: Duration::from_secs(77),
        wall,
        sound: true,
    }
}

pub fn enrolment(id: &str) -> Enrolment {
    Enrolment {
        participant: id.parse().unwrap(),
        bot: None,
        pilot: false,
        slot: None,
        allocation: None,
        slot_counter: None,
        music: true,
    }
}

impl SessionDriver {
    pub fn new(study: Study, id: &str) -> Self {
        Self::of(Session::new(study, enrolment(id), &moment()).unwrap())
    }

    pub fn of(session: Session) -> Self {
        Self {
            session,
            moment: moment(),
            files: BTreeMap::new(),
            synced: Vec::new(),
        }
    }

    /// A Pytris session at the start of its first game.
    pub fn in_first_game() -> Self {
        let mut driver = Self::new(Template::PYTRIS.study(), "P1");
        driver.tap("Enter");
        driver
    }

    pub fn send(&mut self, input: Input) {
        self.session.handle(input, &self.moment);
    }

    /// A key that moved `age_ms` ago.
    pub fn key(&mut self, code: &str, down: bool, age_ms: u64) {
        let at = self.moment.clock - Duration::from_millis(age_ms);
        self.send(Input::Key(KeyEvent {
            code: code.into(),
            down,
            at,
            clock: "test",
        }));
    }

    pub fn tap(&mut self, code: &str) {
        self.key(code, true, 0);
        self.key(code, false, 0);
    }

    pub fn ask_to_leave(&mut self) {
        self.tap(self.session.leave_key());
    }

    /// Time passes, and the session is not told.
    pub fn pass(&mut self, ms: u64) {
        self.moment.clock += Duration::from_millis(ms);
        self.moment.wall = self.moment.wall.saturating_add(Duration::from_millis(ms));
    }

    pub fn wait(&mut self, ms: u64) {
        self.pass(ms);
        self.session.advance(&self.moment);
    }

    pub fn play_out(mut self) -> Self {
        let mut bot: Bot = "dellacherie".parse().unwrap();
        while bot.act(&mut self.session, &mut self.moment) {}
        self.collect();
        self
    }

    pub fn collect(&mut self) {
        for output in self.session.take_events().iter().map(Output::from) {
            match output {
                Output::Append(file, line) => {
                    *self.files.entry(file.to_string()).or_default() += &line
                }
                Output::Sync(file) => self.synced.push(file.to_string()),
            }
        }
    }

    pub fn text(&mut self, file: &str) -> String {
        self.collect();
        self.files[file].clone()
    }

    /// The records of a type in a file; all of them for `""`.
    pub fn records(&mut self, file: &str, kind: &str) -> Vec<Value> {
        let text = self.text(file);
        let records = text
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        records
            .filter(|record| kind.is_empty() || record["type"] == kind)
            .collect()
    }
}

/// Reads a study whose folder holds `logo.png`, `intro.md` and the templates' files.
pub fn load(bytes: impl AsRef<[u8]>) -> Result<Loaded, Mistake> {
    Study::parse(bytes.as_ref(), &|name| match name {
        "logo.png" => Ok(b"\x89PNG\r\n\x1a\n".to_vec()),
        "intro.md" => Ok("\u{feff}Hallo\r\n\r\n![](logo.png)".into()),
        _ => (Template::ALL.iter())
            .find_map(|template| template.file(name).map(Vec::from))
            .ok_or(std::io::ErrorKind::NotFound.into()),
    })
}

pub fn study(text: &str) -> Study {
    load(text)
        .unwrap_or_else(|mistake| panic!("{mistake}"))
        .study
}
