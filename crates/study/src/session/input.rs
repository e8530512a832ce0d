//! What each event does to a session.

use super::{Event, KeyEvent, Moment, Outcome, Phase, Screen, Session};
use crate::{
    Stage,
    log::{GameRecord, SessionRecord, micros},
};

impl Session {
    /// Takes an event. One that does not suit the present screen is ignored.
    pub fn handle(&mut self, event: Event, moment: &Moment) {
        match (&event, &mut self.phase) {
            (_, Phase::Closed(_)) => return,
            // It passes no time, so keys that came during the frame still act when they happened.
            (Event::Frame(time), Phase::Playing(play)) => return play.frame(*time),
            (Event::Frame(_), _) => return,
            (Event::Key(key), _) => self.advance_to(key.at.min(moment.clock), moment),
            _ => self.advance(moment),
        }
        match (event, self.screen()) {
            (_, Screen::Closed(_)) => {}
            (Event::Key(key), _) => self.key(&key, moment),
            (Event::Focus(focused), _) => {
                // Releases go elsewhere while another window has the keyboard.
                self.held.clear();
                self.game_input(|t_us| GameRecord::Focus { t_us, focused });
                self.write(|t_us| SessionRecord::Focus { t_us, focused });
            }
            (Event::FullScreen(on), _) => {
                self.game_input(|t_us| GameRecord::Fullscreen { t_us, on });
                self.write(|t_us| SessionRecord::Fullscreen { t_us, on });
            }
            (Event::Continue, Screen::Page { .. }) => self.enter(self.stage + 1, moment),
            (Event::Answers(answers), Screen::Questions(_)) => self.answer(&answers, moment),
            (Event::Withdraw(true), Screen::ConfirmWithdrawal) => {
                self.game_input(|t_us| GameRecord::Withdraw { t_us });
                self.end_game();
                self.close(Outcome::Withdrawn);
            }
            (Event::Withdraw(false), Screen::ConfirmWithdrawal) => self.confirm(false),
            _ => {}
        }
        self.leave_finished_game(moment);
    }

    fn key(&mut self, key: &KeyEvent, moment: &Moment) {
        if key.down {
            self.held.insert(key.code.clone());
        } else {
            self.held.remove(&key.code);
        }
        let at_us = self.session_us(key.at.min(moment.clock));
        if let Phase::Playing(play) = &mut self.phase {
            play.key(key, at_us, &mut self.output);
            if play.game().ended().is_some() {
                return;
            }
        }
        if !key.down || self.confirming {
            return;
        }
        let fresh = at_us >= micros(self.shown_at) as i64;
        let enter = matches!(key.code.as_str(), "Enter" | "NumpadEnter");
        let held = |code: &&str| {
            self.held.contains(*code) || self.held.contains(&code.replace("Left", "Right"))
        };
        if Self::WITHDRAW_CHORD.last() == Some(&&*key.code) && Self::WITHDRAW_CHORD.iter().all(held)
        {
            self.confirm(true);
        } else if enter && fresh && matches!(self.screen(), Screen::Page { .. }) {
            // The next screen starts when it can be drawn, not when the key went down.
            self.advance(moment);
            self.enter(self.stage + 1, moment);
        }
    }

    fn confirm(&mut self, on: bool) {
        self.confirming = on;
        self.shown_at = self.now;
        self.game_input(|t_us| GameRecord::Pause { t_us, on });
    }

    fn answer(&mut self, answers: &[u8], moment: &Moment) {
        let Stage::Questions(form, game) = self.plan.stages[self.stage].clone() else {
            return;
        };
        let possible = form
            .questions
            .iter()
            .zip(answers)
            .all(|(q, a)| (1..=q.points).contains(a));
        if !possible || answers.len() != form.questions.len() {
            return;
        }
        for (question, value) in form.questions.into_iter().zip(answers) {
            let (question, value) = (question.id, (*value).into());
            self.write(|t_us| SessionRecord::Answer {
                t_us,
                game,
                question,
                value,
            });
        }
        self.enter(self.stage + 1, moment);
    }

    fn game_input(&mut self, record: impl FnOnce(u64) -> GameRecord) {
        if let Phase::Playing(play) = &mut self.phase {
            play.input(record, &mut self.output);
        }
    }
}
