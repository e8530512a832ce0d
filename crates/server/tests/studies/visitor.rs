//! A participant's browser.

use std::{collections::BTreeMap, time::Duration};

use fourfive_protocol::{
    Admission, Application, Chunk, Delivery, Lines, Receipt, Refusal, STUDY_PROTOCOL, Secret,
};
use fourfive_study::{Bot, Moment, Output, Session, log::LogFile};
use serde::{Serialize, de::DeserializeOwned};

use crate::site::Site;

pub struct Visitor(pub Application);

impl Visitor {
    /// Two visitors with one `browser` have one secret.
    pub fn new(id: &str, browser: u8) -> Self {
        Self(Application {
            protocol: STUDY_PROTOCOL,
            participant: id.parse().unwrap(),
            secret: Secret::new([browser; 32]),
            parameters: [("site".to_owned(), "<b>x y".to_owned())].into(),
            pilot: None,
            release: None,
            before_consent: false,
        })
    }

    pub fn enrol(&self, site: &Site) -> Result<Admission, Refusal> {
        post(site, &Application::route("s"), &self.0)
    }

    /// Opens the link, and does not consent yet.
    pub fn arrive(&self, site: &Site) -> Result<Admission, Refusal> {
        let application = Application {
            before_consent: true,
            ..self.0.clone()
        };
        post(site, &Application::route("s"), &application)
    }

    /// Takes the key from the one-time link that the researcher's page shows.
    pub fn with_link(mut self, site: &Site) -> Self {
        let page = site.page(&format!("participant={}", self.0.participant));
        let (_, key) = page.split_once("release.key=").unwrap();
        self.0.release = key.split(' ').next().map(str::to_owned);
        self
    }

    pub fn slot(&self, site: &Site) -> Result<Option<u32>, Refusal> {
        self.enrol(site).map(|admission| admission.slot)
    }

    pub fn send(&self, site: &Site, chunk: &Chunk) -> Result<Receipt, Refusal> {
        let delivery = Delivery {
            protocol: STUDY_PROTOCOL,
            participant: self.0.participant.clone(),
            secret: self.0.secret.clone(),
            chunk: chunk.clone(),
        };
        post(site, &Delivery::route("s"), &delivery)
    }

    /// Returns the last receipt.
    pub fn send_all(&self, site: &Site, chunks: &[Chunk]) -> Receipt {
        let receipts = chunks.iter().map(|chunk| self.send(site, chunk).unwrap());
        receipts.collect::<Vec<_>>().pop().unwrap()
    }

    /// Enrols, and has a bot play what is left of the session. Nothing is sent yet.
    pub fn play(&self, site: &Site) -> Vec<Chunk> {
        let admission = self.enrol(site).unwrap();
        let (mut session, mut moment) = begin(&admission);
        let mut bot: Bot = "casual".parse().unwrap();
        while bot.act(&mut session, &mut moment) {}
        chunks(&mut session, admission.next_chunk)
    }

    /// Enrols, plays and sends the whole session.
    pub fn sit(&self, site: &Site) -> Vec<Chunk> {
        let chunks = self.play(site);
        self.send_all(site, &chunks);
        chunks
    }
}

pub fn post<T: DeserializeOwned>(
    site: &Site,
    route: &str,
    body: &impl Serialize,
) -> Result<T, Refusal> {
    let answer = site.ask(route, &[], Some(&serde_json::to_string(body).unwrap()));
    match answer.status {
        200 => Ok(serde_json::from_slice(&answer.body).unwrap()),
        _ => Err(serde_json::from_slice(&answer.body).unwrap()),
    }
}

pub fn begin(admission: &Admission) -> (Session, Moment) {
    let moment = Moment {
        clock: Duration::ZERO,
        wall: jiff::ZonedDateTime::now(),
        sound: false,
    };
    let study = admission.study.clone();
    let session = match admission.history().unwrap() {
        Some(history) => Session::resume(study, history, &moment),
        None => Session::new(study, admission.enrolment(false), &moment),
    };
    (session.unwrap(), moment)
}

/// What the session has written, five records to a chunk.
pub fn chunks(session: &mut Session, first: u32) -> Vec<Chunk> {
    let events = session.take_events();
    let lines = events
        .iter()
        .map(Output::from)
        .filter_map(|output| match output {
            Output::Append(file, text) => Some(Lines { file, text }),
            Output::Sync(_) => None,
        });
    let lines: Vec<_> = lines.collect();
    let chunk = |(number, parts): (u32, &[Lines])| Chunk {
        number,
        parts: parts.to_vec(),
    };
    (first..).zip(lines.chunks(5)).map(chunk).collect()
}

/// Changes the first record that has `from`.
pub fn alter(session: &mut [Chunk], from: &str, to: &str) {
    let mut parts = session.iter_mut().flat_map(|chunk| &mut chunk.parts);
    let part = parts.find(|part| part.text.contains(from)).unwrap();
    part.text = part.text.replace(from, to);
}

/// A chunk that adds `text` to the session's log.
pub fn chunk(number: u32, text: &str) -> Chunk {
    let (file, text) = (LogFile::Session, text.to_owned());
    let parts = vec![Lines { file, text }];
    Chunk { number, parts }
}

/// The files that the lab's writer would make of the same records.
pub fn folder(id: &str, chunks: &[Chunk]) -> BTreeMap<String, String> {
    let mut files = BTreeMap::<_, String>::new();
    for Lines { file, text } in chunks.iter().flat_map(|chunk| &chunk.parts) {
        *files.entry(format!("{id}/{file}")).or_default() += text;
    }
    files
}
