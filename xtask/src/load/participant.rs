//! A participant whose session a bot has played, and whose logs go up at the pace of play.

use std::{collections::BTreeMap, net::SocketAddr, time::Duration};

use anyhow::{Result, ensure};
use fourfive_protocol::{
    Admission, Application, Chunk, Delivery, Lines, Receipt, Refusal, STUDY_PROTOCOL, Secret,
};
use fourfive_study::{Bot, EventKind, Moment, Output, Session, Template, log::GameRecord};
use ureq::Agent;

use super::timetable::{ExchangeError, PATIENCE, Timetable, persist};

/// How often a browser sends what it has recorded.
const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Participant {
    agent: Agent,
    address: SocketAddr,
    /// What was recorded in the head start, and then in each interval, if anything.
    deliveries: Vec<Option<Delivery>>,
    games_ended: usize,
}

impl Participant {
    /// Plays for `head_start` and `length`, and uploads the head start.
    pub(super) fn enrol(
        address: SocketAddr,
        index: u32,
        head_start: Duration,
        length: Duration,
    ) -> Result<Self> {
        let mut participant = Self {
            agent: agent(),
            address,
            deliveries: Vec::new(),
            games_ended: 0,
        };
        let application = Application {
            protocol: STUDY_PROTOCOL,
            participant: format!("P{index:04}").parse()?,
            secret: Secret::new(std::array::from_fn(|at| index.to_le_bytes()[at % 4])),
            parameters: BTreeMap::new(),
            pilot: None,
            release: None,
            before_consent: false,
        };
        let route = Application::route(Template::PYTRIS.name);
        let answer = participant.post(&route, &serde_json::to_vec(&application)?)?;
        let mut number = 0;
        for parts in participant.play(serde_json::from_str(&answer)?, head_start, length)? {
            number += u32::from(!parts.is_empty());
            participant
                .deliveries
                .push((!parts.is_empty()).then(|| Delivery {
                    protocol: STUDY_PROTOCOL,
                    participant: application.participant.clone(),
                    secret: application.secret.clone(),
                    chunk: Chunk { number, parts },
                }));
        }
        participant.deliver(0)?;
        Ok(participant)
    }

    pub(super) fn upload(&self, timetable: Timetable<'_>) -> Result<Vec<Duration>> {
        timetable.run(INTERVAL, |turn| self.deliver(turn as usize + 1))
    }

    /// Each log's path in the download, and what it must hold.
    pub(super) fn logs(&self) -> BTreeMap<String, String> {
        let mut logs = BTreeMap::<_, String>::new();
        for delivery in self.deliveries.iter().flatten() {
            for Lines { file, text } in &delivery.chunk.parts {
                let path = format!("{}/{file}", delivery.participant);
                logs.entry(path).or_default().push_str(text);
            }
        }
        logs
    }

    /// After the head start. The server replays each.
    pub(super) const fn games_ended(&self) -> usize {
        self.games_ended
    }

    fn play(
        &mut self,
        admission: Admission,
        head_start: Duration,
        length: Duration,
    ) -> Result<Vec<Vec<Lines>>> {
        let mut moment = Moment {
            clock: Duration::ZERO,
            wall: jiff::ZonedDateTime::now(),
            sound: false,
        };
        let (enrolment, mut bot) = (admission.enrolment(false), "mixed".parse::<Bot>()?);
        let mut session = Session::new(admission.study, enrolment, &moment)?;
        let (mut intervals, mut goes_on) = (Vec::new(), true);
        for turn in 0..=length.div_duration_f64(INTERVAL) as u32 {
            while goes_on && moment.clock < head_start + INTERVAL * turn {
                goes_on = bot.act(&mut session, &mut moment);
            }
            let mut parts = Vec::<Lines>::new();
            for event in session.take_events() {
                let Output::Append(file, text) = Output::from(&event) else {
                    continue;
                };
                let ends = matches!(event.kind, EventKind::Game(_, GameRecord::End(_)));
                self.games_ended += usize::from(ends && turn > 0);
                match parts.last_mut().filter(|part| part.file == file) {
                    Some(part) => part.text += &text,
                    None => parts.push(Lines { file, text }),
                }
            }
            intervals.push(parts);
        }
        Ok(intervals)
    }

    /// Says whether there was anything to send.
    fn deliver(&self, turn: usize) -> Result<bool> {
        let Some(delivery) = &self.deliveries[turn] else {
            return Ok(false);
        };
        let route = Delivery::route(Template::PYTRIS.name);
        let answer = self.post(&route, &serde_json::to_vec(delivery)?)?;
        let (sent, Receipt { number, .. }) =
            (delivery.chunk.number, serde_json::from_str(&answer)?);
        ensure!(number == sent, "chunk {sent} got the receipt for {number}");
        Ok(true)
    }

    fn post(&self, route: &str, body: &[u8]) -> Result<String> {
        persist(|| {
            let request = self.agent.post(format!("http://{}/{route}", self.address));
            let response = request.content_type("application/json").send(body);
            let mut response = response.map_err(ExchangeError::passing)?;
            let answer = response.body_mut().read_to_string();
            let answer = answer.map_err(ExchangeError::passing)?;
            if response.status().is_success() {
                return Ok(answer);
            }
            Err(match serde_json::from_str(&answer) {
                Ok(busy @ Refusal::Busy { .. }) => ExchangeError::passing(busy),
                Ok(refusal) => ExchangeError::fault(refusal),
                Err(_) => ExchangeError::fault(format!("{}: {answer}", response.status())),
            })
        })
    }
}

/// One connection that stays open, as a browser's does.
fn agent() -> Agent {
    Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false)
        .max_idle_age(PATIENCE)
        .timeout_recv_response(Some(PATIENCE))
        .input_buffer_size(16 << 10)
        .output_buffer_size(16 << 10)
        .build()
        .into()
}
