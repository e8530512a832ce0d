//! Joins a session to the platform: events in, records and music out.

use std::{path::Path, time::Duration};

use eframe::egui::Ui;
use fourfive_study::{self as study, Enrolment, Moment, Screen, Session, Study};

use super::{closing::Closing, pages, play, questions::Form};
use crate::platform::{Event, Logs, Platform};

/// The second click of a double click is not meant for the screen that the first brought up.
const DOUBLE_CLICK: Duration = Duration::from_millis(350);
/// For this long after a game, an arrow key is still an attempt to steer a piece, not an answer.
const STILL_STEERING: Duration = Duration::from_secs(1);

pub(crate) struct Sitting {
    session: Session,
    /// Given up when the session closes.
    logs: Option<Box<dyn Logs>>,
    /// The stage that `form` and `shown_at` belong to.
    stage: usize,
    form: Form,
    shown_at: Duration,
    /// When a visible timer next shows another second.
    tick: Option<Duration>,
}

fn moment(platform: &dyn Platform) -> Moment {
    // Asking may open the device, which takes time, so the clocks come after.
    let sound = platform.sound_problem().is_none();
    Moment {
        clock: platform.now(),
        wall: platform.wall_clock(),
        sound,
    }
}

impl Sitting {
    pub(super) fn begin(
        study: Study,
        mut enrolment: Enrolment,
        data: &Path,
        platform: &mut dyn Platform,
    ) -> Result<Self, String> {
        let logs = platform.create_logs(data, &study, &mut enrolment)?;
        let session =
            Session::new(study, enrolment, &moment(platform)).map_err(|error| error.to_string())?;
        let mut sitting = Self {
            logs: Some(logs),
            stage: session.stage(),
            session,
            form: Form::default(),
            shown_at: platform.now(),
            tick: None,
        };
        sitting.settle(platform);
        Ok(sitting)
    }

    /// A word for the window's title, which gives away no condition.
    pub(super) fn state(&self) -> &'static str {
        match self.session.screen() {
            Screen::Page { .. } | Screen::Consent(_) => "instructions",
            Screen::Questions(_) => "questions",
            Screen::Game { .. } => "game",
            Screen::ConfirmWithdrawal => "withdraw?",
            Screen::Closed(_) => "saving",
        }
    }

    pub(super) fn event(&mut self, event: &Event, platform: &mut dyn Platform) {
        let reply = self.reply(event);
        let event = match event.clone() {
            Event::Key(key) => study::Event::Key(study::KeyEvent {
                code: key.code,
                down: key.down,
                at: key.at,
                clock: key.clock,
            }),
            Event::Focus { focused } => study::Event::Focus(focused),
            Event::FullScreen { on } => study::Event::FullScreen(on),
            Event::Frame { took } => study::Event::Frame(took),
        };
        for event in [event].into_iter().chain(reply) {
            self.handle(event, platform);
        }
    }

    /// What a key answers on the screens whose keys the session leaves to the window.
    fn reply(&mut self, event: &Event) -> Option<study::Event> {
        let Event::Key(key) = event else { return None };
        let shown_for = key.at.checked_sub(self.shown_at)?;
        match (self.session.screen(), key.pressed()?) {
            (Screen::ConfirmWithdrawal, pages::LEAVE_KEY) => Some(study::Event::Withdraw(true)),
            (Screen::ConfirmWithdrawal, "Enter" | "KeyN") => Some(study::Event::Withdraw(false)),
            (Screen::Questions(asked), "Enter") => self
                .form
                .submit(&asked.questions)
                .map(study::Event::Answers),
            (Screen::Questions(asked), code) => {
                if shown_for >= STILL_STEERING || !code.starts_with("Arrow") {
                    self.form.key(event, &asked.questions);
                }
                None
            }
            _ => None,
        }
    }

    fn handle(&mut self, event: study::Event, platform: &mut dyn Platform) {
        self.session.handle(event, &moment(platform));
        self.settle(platform);
    }

    /// Carries out what the session now asks for.
    fn settle(&mut self, platform: &mut dyn Platform) {
        if let Some(logs) = &mut self.logs {
            logs.append(self.session.take_output());
        }
        platform.set_music(self.session.music().is_some());
        if self.stage != self.session.stage() {
            self.stage = self.session.stage();
            self.form = Form::default();
            self.shown_at = platform.now();
        }
    }

    /// Lets time pass. Returns the closing screen once the session is over or cannot be recorded.
    pub(super) fn advance(&mut self, platform: &mut dyn Platform) -> Option<Closing> {
        let moment = moment(platform);
        self.session.advance(&moment);
        self.settle(platform);
        self.tick = None;
        let outcome = match self.session.screen() {
            Screen::Closed(outcome) => Some(outcome),
            Screen::Game {
                game, condition, ..
            } if condition.show.timer => {
                self.tick = Some(moment.clock + play::until_next_second(game));
                None
            }
            _ => None,
        };
        let logs = self
            .logs
            .take_if(|logs| outcome.is_some() || logs.have_failed())?;
        platform.set_music(false);
        let texts = self.session.study().texts.clone();
        Some(Closing::new(texts, outcome, logs.finish(), platform.now()))
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.session
            .next_change()
            .into_iter()
            .chain(self.tick)
            .min()
    }

    pub(super) fn ui(&mut self, ui: &Ui, platform: &mut dyn Platform) {
        let texts = &self.session.study().texts;
        let clicked = match self.session.screen() {
            Screen::Page { page, keys, .. } => pages::page(ui, page, keys, texts, platform),
            Screen::Questions(asked) => self.form.show(ui, asked, texts).map(study::Event::Answers),
            Screen::ConfirmWithdrawal => pages::confirm_withdrawal(ui, texts, platform),
            Screen::Game {
                game,
                condition,
                last_clear,
            } => return play::show(ui, game, condition.show, last_clear, texts),
            Screen::Consent(_) | Screen::Closed(_) => None,
        };
        if let Some(event) = clicked
            && platform.now() >= self.shown_at + DOUBLE_CLICK
        {
            self.handle(event, platform);
        }
    }
}
