//! A session as a state machine: events go in, and what to show and to record comes out.

mod event;
mod input;
mod play;
mod stages;

use std::{collections::BTreeSet, time::Duration};

use fourfive_blocks::RulesError;

pub use self::event::{Enrolment, Event, KeyEvent, Moment, Outcome, Output, Screen};
use self::play::Play;
use crate::{
    Plan, Stage, Study,
    log::{GameRecord, LogFile, SessionRecord, micros},
};

/// One participant's sitting of a study.
///
/// In each frame: [`handle`](Self::handle) the events in order, [`advance`](Self::advance), store
/// what [`take_output`](Self::take_output) gives, and draw the [`screen`](Self::screen).
pub struct Session {
    study: Study,
    study_hash: String,
    enrolment: Enrolment,
    plan: Plan,
    stage: usize,
    phase: Phase,
    confirming: bool,
    /// [`Moment::clock`] when the session's clock stood at zero, in microseconds.
    origin_us: i64,
    now: Duration,
    /// When the present screen came up. A key pressed before then is not meant for it.
    shown_at: Duration,
    held: BTreeSet<String>,
    output: Vec<Output>,
}

enum Phase {
    Waiting,
    Playing(Box<Play>),
    Closed(Outcome),
}

impl Session {
    /// The keys that, held together, ask whether to withdraw. Either Control or Shift key will do.
    pub const WITHDRAW_CHORD: [&str; 3] = ["ControlLeft", "ShiftLeft", "KeyQ"];

    /// Starts a session at its first screen.
    pub fn new(study: Study, enrolment: Enrolment, moment: &Moment) -> Result<Self, RulesError> {
        for condition in &study.conditions {
            condition.rules.check()?;
            condition.dealer.build()?;
        }
        let mut session = Self {
            plan: Plan::new(&study, &enrolment.participant),
            study_hash: study.hash(),
            study,
            enrolment,
            stage: 0,
            phase: Phase::Waiting,
            confirming: false,
            origin_us: micros(moment.clock) as i64,
            now: Duration::ZERO,
            shown_at: Duration::ZERO,
            held: BTreeSet::new(),
            output: Vec::new(),
        };
        session.write_header(moment);
        session.enter(0, moment);
        Ok(session)
    }

    /// The study that is being sat.
    pub const fn study(&self) -> &Study {
        &self.study
    }

    /// What to draw now.
    pub fn screen(&self) -> Screen<'_> {
        match (&self.phase, self.plan.stages.get(self.stage)) {
            (Phase::Closed(outcome), _) => Screen::Closed(*outcome),
            _ if self.confirming => Screen::ConfirmWithdrawal,
            (Phase::Playing(play), Some(Stage::Game(planned))) => Screen::Game {
                game: play.game(),
                condition: &planned.condition,
                last_clear: play.last_clear.as_ref(),
            },
            (_, Some(Stage::Page(page))) => {
                let next = self
                    .plan
                    .games(self.stage)
                    .next()
                    .filter(|_| page.show_keys);
                Screen::Page {
                    page,
                    keys: next.map(|game| &game.condition),
                }
            }
            (_, Some(Stage::Questions(questions, _))) => Screen::Questions(questions),
            (_, Some(Stage::Game(_)) | None) => {
                unreachable!("entering these stages sets the phase")
            }
        }
    }

    /// The index of the present stage. When it changes, a new screen has come up.
    pub const fn stage(&self) -> usize {
        self.stage
    }

    /// The seed of the present or the coming game.
    pub(crate) fn game_seed(&self) -> u64 {
        self.plan
            .games(self.stage)
            .next()
            .map_or(self.study.seed, |game| game.seed)
    }

    /// Whether music should be playing now.
    pub fn wants_music(&self) -> bool {
        matches!(&self.phase, Phase::Playing(play) if play.music)
    }

    /// When to call [`advance`](Self::advance) at the latest, on the clock of [`Moment::clock`].
    pub fn next_change(&self) -> Option<Duration> {
        let Phase::Playing(play) = &self.phase else {
            return None;
        };
        let at_us = micros(play.next_change()?).saturating_add_signed(self.origin_us);
        Some(Duration::from_micros(at_us))
    }

    /// Lets time pass.
    pub fn advance(&mut self, moment: &Moment) {
        self.advance_to(moment.clock, moment);
    }

    /// Hands over what is to be recorded, in order.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    /// A time of [`Moment::clock`] on the session's clock.
    fn session_us(&self, clock: Duration) -> i64 {
        micros(clock) as i64 - self.origin_us
    }

    fn advance_to(&mut self, clock: Duration, moment: &Moment) {
        self.now = self
            .now
            .max(Duration::from_micros(self.session_us(clock).max(0) as u64));
        let Phase::Playing(play) = &mut self.phase else {
            return;
        };
        play.advance(self.now, &mut self.output);
        if play.music && !moment.sound && play.game().ended().is_none() {
            play.music = false;
            play.input(
                |t_us| GameRecord::Music {
                    t_us,
                    playing: false,
                },
                &mut self.output,
            );
        }
        self.leave_finished_game(moment);
    }

    fn write(&mut self, record: impl FnOnce(u64) -> SessionRecord) {
        self.output
            .push(Output::record(LogFile::Session, &record(micros(self.now))));
    }
}
