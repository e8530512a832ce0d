//! The one check of a session and its games against the plan. The server, `verify` and the analysis
//! all use it, so that none of them takes a log that another refuses.

mod branch;
mod game;
mod timed;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::BufRead,
    ops::Range,
};

use jiff::Timestamp;
use serde::Deserialize;

use super::{
    Checked, Fault, GameResult, GameResults, LogFile, Reason, SessionClock, SessionHeader,
    SessionRecord,
};
use crate::{Condition, Facts, Outcome, Placement, Plan, Stage, Study};

/// What a session's log says was planned and done, found to agree with the study that it holds.
#[derive(Clone, Debug)]
pub struct SessionCheck {
    header: SessionHeader,
    study: Study,
    plan: Plan,
    facts: Facts,
    has_expressions: bool,
    /// The conditions of the games that have formulas, with those worked out.
    computed: BTreeMap<u32, Condition>,
    /// The first stage that needs the slot, for as long as that has not come.
    slot_stage: Option<usize>,
    placement: Option<Placement>,
    clock: SessionClock,
    /// By game and attempt.
    attempts: BTreeMap<(u32, u32), Attempt>,
    shown: BTreeSet<usize>,
    consents: BTreeSet<usize>,
    answers: BTreeSet<(usize, String)>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
struct Attempt {
    t_us: u64,
    started: Option<String>,
    /// When it began by the session's clock, in case `started` is missing.
    expected: Option<Timestamp>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Open,
    Interrupted,
    Ended {
        t_us: u64,
        reason: Reason,
        played_us: Option<u64>,
        lines: Option<u32>,
        result: Option<GameResult>,
        results: Option<GameResults>,
    },
}

impl SessionCheck {
    /// Reads `session.jsonl` as [`read_session`](super::read_session) does, and holds each record against the plan. It is
    /// `None` if not even the first record was written.
    ///
    /// A session that says that it was completed, but lacks a step of its plan, is a fault. The
    /// games' own logs are checked apart: see [`ended_games`](Self::ended_games).
    pub fn read(
        input: impl BufRead,
        mut each: impl FnMut(SessionRecord, u64),
    ) -> Result<(Option<Self>, Checked), Fault> {
        let mut check: Option<Self> = None;
        let checked = super::verify::try_session(input, |record, t_us| {
            match (&mut check, &record) {
                (None, SessionRecord::Session(header)) => check = Some(Self::new(header)?),
                (Some(check), record) => check.follow(record)?,
                (None, _) => {}
            }
            each(record, t_us);
            Ok(())
        })?;
        Ok((check, checked))
    }

    /// Begins with a session's first record, which must agree with the study in it.
    pub fn new(header: &SessionHeader) -> Result<Self, String> {
        let study = Study::deserialize(&header.study)
            .ok()
            .filter(|study| study.hash() == header.study_hash)
            .ok_or(
                "the study in this record does not have its study_hash: it was changed, or a later \
                 version of fourfive wrote it",
            )?;
        let plan = Plan::new(&study, &header.participant, header.slot);
        let slot_stage = study.slot_stage(&header.participant, header.slot);
        let (group, games) = plan.logged(slot_stage);
        as_planned([
            ("slot", header.slot.is_none() || study.allocation.is_none()),
            ("group", header.group == group),
            ("plan", header.plan == games),
        ])?;
        Ok(Self {
            header: header.clone(),
            clock: SessionClock::new(header),
            facts: Facts::new(&header.participant),
            has_expressions: study.has_expressions(),
            computed: BTreeMap::new(),
            slot_stage,
            placement: None,
            study,
            plan,
            attempts: BTreeMap::new(),
            shown: BTreeSet::new(),
            consents: BTreeSet::new(),
            answers: BTreeSet::new(),
            outcome: None,
        })
    }

    /// Takes the next record after the first.
    pub fn follow(&mut self, record: &SessionRecord) -> Result<(), String> {
        self.clock.follow(record);
        self.follow_slot(record)?;
        self.follow_branch(record)?;
        timed::check(record, &self.plan, &self.facts)?;
        self.check_visit(record)?;
        self.facts.follow(record, &self.study, &self.plan);
        let stage = |stage: usize| self.plan.stages.get(stage);
        match *record {
            SessionRecord::Screen { stage, .. } => drop(self.shown.insert(stage)),
            SessionRecord::Consent {
                stage, given: true, ..
            } => drop(self.consents.insert(stage)),
            SessionRecord::Order {
                stage: at,
                ref questions,
                ..
            } => {
                let agrees = matches!(stage(at), Some(Stage::Questions(form, _))
                    if form.drawn_order().as_ref() == Some(questions));
                as_planned([("questions", agrees)])?;
            }
            SessionRecord::Answer {
                stage: at,
                game,
                ref question,
                ref value,
                ..
            } => {
                let asks = matches!(stage(at), Some(Stage::Questions(form, about)) if *about == game
                    && form.questions.iter().any(|q| q.id == *question && q.accepts(value)));
                if !asks {
                    return Err(format!(
                        "the plan has no question {question:?} at stage {at} that takes this answer"
                    ));
                }
                self.answers.insert((at, question.clone()));
            }
            SessionRecord::GameStart {
                t_us,
                stage: at,
                game,
                attempt,
                ref started,
                ..
            } => {
                if !matches!(stage(at), Some(Stage::Game(planned)) if planned.number == game) {
                    return Err(format!("the plan has no game {game} at stage {at}"));
                }
                if self.ended(game).is_some() || self.attempts.contains_key(&(game, attempt)) {
                    return Err(format!("game {game} is started a second time"));
                }
                let begun = Attempt {
                    t_us,
                    started: started.clone(),
                    expected: self.clock.instant(t_us),
                    state: State::Open,
                };
                self.attempts.insert((game, attempt), begun);
            }
            SessionRecord::GameEnd {
                t_us,
                game,
                attempt,
                reason,
                played_us,
                lines,
                result,
                results,
            } => {
                let state = State::Ended {
                    t_us,
                    reason,
                    played_us,
                    lines,
                    result,
                    results,
                };
                self.close(game, attempt, state)?;
            }
            SessionRecord::Media { stage: at, .. }
                if !matches!(stage(at), Some(Stage::Media(_))) || !self.shown.contains(&at) =>
            {
                return Err(format!("no sound or video was shown at stage {at}"));
            }
            SessionRecord::Interrupted { game, attempt, .. } => {
                self.close(game, attempt, State::Interrupted)?;
            }
            SessionRecord::Device { device, .. } if !self.study.admits(device) => {
                return Err(format!("the study does not admit {}", device.noun()));
            }
            SessionRecord::Finish { outcome, .. } => self.finish(outcome)?,
            _ => {}
        }
        Ok(())
    }

    /// Takes a slot that comes late, and checks that no stage that needs it comes earlier.
    fn follow_slot(&mut self, record: &SessionRecord) -> Result<(), String> {
        match *record {
            SessionRecord::Slot(ref given) => {
                let stage = self.slot_stage.ok_or("the session has its slot already")?;
                if let Some(undone) = self.first_undone(0..stage) {
                    return Err(format!("the slot is given, but {undone} is missing"));
                }
                self.plan = given.check(&self.study, &self.header)?;
                self.header.follow(record);
                (self.slot_stage, self.placement) = (None, Some(given.placement.clone()));
            }
            SessionRecord::Screen { stage, .. }
            | SessionRecord::Skip { stage, .. }
            | SessionRecord::Consent { stage, .. }
            | SessionRecord::Answer { stage, .. }
            | SessionRecord::GameStart { stage, .. }
                if self.slot_stage.is_some_and(|first| stage >= first) =>
            {
                return Err(format!("stage {stage} comes before the session's slot"));
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks that each visit is sat on its days, and is whole if it is said to have ended.
    fn check_visit(&self, record: &SessionRecord) -> Result<(), String> {
        let attendance = &self.facts.visits;
        attendance.check_stage(record, &self.plan)?;
        let SessionRecord::Visit(visit) = record else {
            return Ok(());
        };
        attendance.check(visit, &self.study.visits(), self.header.pilot)?;
        let ended = visit.state == super::VisitState::Ended;
        match ended.then(|| self.first_undone(0..visit.stage)).flatten() {
            Some(undone) => Err(format!(
                "the visit is said to have ended, but {undone} is missing"
            )),
            None => Ok(()),
        }
    }

    fn close(&mut self, game: u32, attempt: u32, state: State) -> Result<(), String> {
        let played = self.ended(game).is_some();
        let open = self.attempts.get_mut(&(game, attempt));
        let open = open.filter(|open| open.state == State::Open && !played);
        open.ok_or(format!("attempt {attempt} at game {game} is not under way"))?
            .state = state;
        Ok(())
    }

    fn finish(&mut self, outcome: Outcome) -> Result<(), String> {
        if self.outcome.is_some() {
            return Err("the session is finished a second time".into());
        }
        if let (Outcome::Completed, Some(undone)) = (outcome, self.first_undone(0..usize::MAX)) {
            return Err(format!(
                "the session is said to be completed, but {undone} is missing"
            ));
        }
        let last = self
            .facts
            .last_entered()
            .and_then(|stage| self.plan.stages.get(stage));
        if outcome == Outcome::ScreenedOut && !matches!(last, Some(Stage::End(_))) {
            return Err("the session is said to be screened out, but came to no end step".into());
        }
        let asks_consent = |stage: &Stage| matches!(stage, Stage::Consent(_));
        let unconsented = self.consents.is_empty() && self.plan.stages.iter().any(asks_consent);
        self.outcome = Some(match outcome {
            Outcome::Withdrawn if unconsented => Outcome::Declined,
            outcome => outcome,
        });
        Ok(())
    }

    /// What is missing of the stages `among`.
    fn first_undone(&self, among: Range<usize>) -> Option<String> {
        let undone = |(at, stage): (usize, &Stage)| match stage {
            _ if self.facts.skipped(at).is_some() => None,
            Stage::End(_) => Some(format!("the way past the end at stage {at}")),
            Stage::Game(game) => (self.ended(game.number))
                .is_none_or(|reason| reason == Reason::Withdrawn)
                .then(|| format!("game {}", game.number)),
            Stage::Media(media) => (self.facts.media.get(&at))
                .is_none_or(|(event, _)| event.outcome().is_none())
                .then(|| format!("the end of {}", media.describe())),
            Stage::Timed(timed) => {
                (!self.facts.timed.get(&at).is_some_and(|it| it.done)).then(|| {
                    format!(
                        "the end of the {} screen at stage {at}",
                        timed.content.name()
                    )
                })
            }
            Stage::Consent(_) => (!self.consents.contains(&at)).then(|| "the consent".into()),
            Stage::Questions(form, _) => (form.questions.iter())
                .find(|question| !self.answers.contains(&(at, question.id.clone())))
                .map(|question| format!("the answer to {:?}", question.id)),
            Stage::Visit(_) | Stage::Page(_) | Stage::Wait(_) => {
                (!self.shown.contains(&at)).then(|| format!("the screen of stage {at}"))
            }
        };
        self.plan
            .stages
            .iter()
            .enumerate()
            .take(among.end)
            .skip(among.start)
            .find_map(undone)
    }

    /// Why an attempt at `game` ended, if one has.
    fn ended(&self, game: u32) -> Option<Reason> {
        let mut attempts = self.attempts.range((game, 0)..=(game, u32::MAX));
        attempts.find_map(|(_, attempt)| match attempt.state {
            State::Ended { reason, .. } => Some(reason),
            _ => None,
        })
    }

    /// What the session knew at its last record.
    pub const fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The numbers of the games that were passed over. They are not missing.
    pub fn skipped_games(&self) -> impl Iterator<Item = u32> {
        let stages = self.facts.skipped.keys();
        stages.filter_map(|stage| self.plan.stages.get(*stage)?.game())
    }

    /// Whether the session stops before the slot that its study gives late.
    pub const fn lacks_slot(&self) -> bool {
        self.slot_stage.is_some()
    }

    /// Whether it has done all that comes before its slot, and lacks only that to go on.
    pub fn awaits_slot(&self) -> bool {
        let is_due = |stage| self.first_undone(0..stage).is_none();
        self.outcome.is_none() && self.slot_stage.is_some_and(is_due)
    }

    /// The answer that chooses the participant's list of permuted blocks, if one does.
    pub fn stratum(&self) -> Option<String> {
        self.study.stratum(&self.facts)
    }

    /// What its `slot` record gave it, if it has one.
    pub const fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// The session's first record, with the slot, group and plan that came later.
    pub const fn header(&self) -> &SessionHeader {
        &self.header
    }

    /// The study that was sat.
    pub const fn study(&self) -> &Study {
        &self.study
    }

    /// How the session ended, if it has. Whoever left before they consented has declined, whatever
    /// the `finish` record says.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The games that the session ended. Data is missing unless each has a log that passes.
    pub fn ended_games(&self) -> impl Iterator<Item = LogFile> {
        let ended = |(&(number, attempt), begun): (_, &Attempt)| {
            matches!(begun.state, State::Ended { .. }).then_some(LogFile::Game { number, attempt })
        };
        self.attempts.iter().filter_map(ended)
    }
}

pub(super) fn as_planned(
    fields: impl IntoIterator<Item = (&'static str, bool)>,
) -> Result<(), String> {
    match fields.into_iter().find(|(_, agrees)| !agrees) {
        Some((field, _)) => Err(format!(
            "the field {field:?} does not match the participant's plan"
        )),
        None => Ok(()),
    }
}
