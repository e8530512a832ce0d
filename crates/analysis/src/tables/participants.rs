//! The table of participants, and what else a session's log holds.

use std::collections::BTreeMap;

use fourfive_store::{Sitting, StoreError};
use fourfive_study::{
    Plan, Stage, Study,
    log::{SessionHeader, SessionRecord, read_session},
};
use serde::Deserialize;

use super::{
    answers::AnswerRow,
    column::{columns, logged_name},
    origin::Origin,
};

#[derive(Default)]
pub(super) struct ParticipantRow {
    pub(super) header: Option<Box<SessionHeader>>,
    pub(super) answers: Vec<AnswerRow>,
    /// By game and attempt.
    pub(super) starts: BTreeMap<(u32, u32), Start>,
    pub(super) games_ended: usize,
    pub(super) problem: Option<String>,
    /// The parameters of the first link; a later one only resumed the session.
    pub(super) link: Option<BTreeMap<String, String>>,
    study_hash: String,
    consent: Option<bool>,
    outcome: Option<String>,
    duration_us: Option<u64>,
    resumes: u32,
    trigger_us: Option<i64>,
}

/// When a game began, on the session's clock.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) t_us: u64,
    pub(super) trigger_us: Option<i64>,
}

impl ParticipantRow {
    pub(super) fn read(sitting: &Sitting) -> Self {
        let mut row = Self {
            study_hash: sitting.study_hash.clone(),
            ..Self::default()
        };
        row.problem = match &sitting.session {
            Some(log) => log
                .read(|input| read_session(input, |record, _| row.follow(record)))
                .err()
                .as_ref()
                .map(StoreError::to_string),
            None => Some(format!(
                "{}: session.jsonl is missing or has no header",
                sitting.subject
            )),
        };
        row.look_up_questions();
        row
    }

    /// What all of this participant's rows have in common.
    pub(super) fn origin(&self, sitting: &Sitting) -> Origin {
        let header = self.header.as_ref();
        Origin {
            subject: sitting.subject.clone(),
            participant: sitting.participant.clone(),
            group: header.and_then(|header| header.group.clone()),
            bot: header.is_some_and(|header| header.player != "human"),
            pilot: header.is_some_and(|header| header.pilot),
            id_clash: sitting.id_clash,
            other_study: sitting.other_study,
            ..Origin::default()
        }
    }

    /// As [`origin`](Self::origin), with what the session's plan says of `game`.
    pub(super) fn planned(&self, sitting: &Sitting, game: Option<u32>) -> Origin {
        let mut plan = self.header.iter().flat_map(|header| &header.plan);
        let entry = plan.find(|entry| Some(entry.game) == game);
        Origin {
            game,
            condition: entry.map(|entry| entry.condition.clone()),
            practice: entry.is_some_and(|entry| entry.practice),
            ..self.origin(sitting)
        }
    }

    fn follow(&mut self, record: SessionRecord) {
        match record {
            SessionRecord::Session(header) => self.header = Some(header),
            SessionRecord::Resume { .. } => {
                self.resumes += 1;
                self.trigger_us = None;
            }
            SessionRecord::Link { parameters, .. } => _ = self.link.get_or_insert(parameters),
            SessionRecord::Consent { given, .. } => self.consent = Some(given),
            SessionRecord::Trigger { event_us, .. } => self.trigger_us = Some(event_us),
            SessionRecord::GameStart {
                t_us,
                game,
                attempt,
                ..
            } => {
                let trigger_us = self.trigger_us;
                self.starts
                    .insert((game, attempt), Start { t_us, trigger_us });
            }
            SessionRecord::Answer {
                t_us,
                stage,
                game,
                question,
                value,
            } => {
                // A questionnaire that a crash cut short is asked again, and the later answer counts.
                self.answers
                    .retain(|old| (old.stage, &old.question) != (stage, &question));
                self.answers.push(AnswerRow {
                    t_us,
                    stage,
                    game,
                    question,
                    value,
                    asked: None,
                });
            }
            SessionRecord::Finish { t_us, outcome } => {
                self.outcome = logged_name(outcome);
                self.duration_us = Some(t_us);
            }
            _ => {}
        }
    }

    fn look_up_questions(&mut self) {
        let Some(header) = &self.header else { return };
        let Ok(study) = Study::deserialize(&header.study) else {
            return;
        };
        let plan = Plan::new(&study, &header.participant, header.slot);
        for answer in &mut self.answers {
            if let Some(Stage::Questions(form, _)) = plan.stages.get(answer.stage) {
                let asked = form
                    .questions
                    .iter()
                    .find(|asked| asked.id == answer.question);
                answer.asked = asked.cloned();
            }
        }
    }
}

columns!(COLUMNS of row: ParticipantRow {
    /// `human`, or the bot's name.
    player: Text = row.header.as_ref().map(|header| &header.player);
    /// The place in the design, from 1. Empty if none was taken, as for pilots and bots.
    slot: Integer = row.header.as_ref().and_then(|header| header.slot);
    /// The local date and time at the start, with its offset (RFC 3339).
    started: Text = row.header.as_ref().map(|header| &header.started);
    /// The program's version at the start.
    version: Text = row.header.as_ref().map(|header| &header.version);
    /// The study's name.
    study: Text = row.header.as_ref().and_then(|header| header.study["name"].as_str());
    /// The SHA-256 of the resolved study.
    study_hash: Text = &row.study_hash;
    /// Music was asked for at set-up.
    music_wanted: Boolean = row.header.as_ref().map(|header| header.music_wanted);
    /// A sound device was open.
    sound_device: Boolean = row.header.as_ref().map(|header| header.sound_device);
    /// The last answer to a consent step. Empty if there was none.
    consent: Boolean = row.consent;
    /// `completed`, `declined` or `withdrawn`. Empty if the session is unfinished.
    outcome: Text = row.outcome.as_ref();
    /// The session's clock when it finished.
    duration_us: Integer "us" = row.duration_us;
    /// How often the session was resumed.
    resumes: Integer = row.header.as_ref().map(|_| row.resumes);
    /// The games in the participant's plan, practice included.
    games_planned: Integer = row.header.as_ref().map(|header| header.plan.len());
    /// The games whose logs run to their end.
    games_ended: Integer = row.games_ended;
    /// No finish was read in the session's log.
    interrupted: Boolean = row.outcome.is_none();
    /// The session's log is missing, or fails verification. Nothing after a faulty record is used.
    damaged: Boolean = row.problem.is_some();
    /// What is wrong with the session's log, and where.
    problem: Text = row.problem.as_ref();
});
