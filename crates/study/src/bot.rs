//! A stand-in participant, for trying a study without a person.

use std::{ops::Range, str::FromStr, time::Duration};

use fourfive_blocks::{Action, Game, Rng, Route, UnknownName, Weights};

use crate::{
    Answer, Condition, Event, KeyEvent, Moment, Question, QuestionKind, Screen, Session,
    design::hash_seed,
};

/// Plays a session through key events, at a person's pace, on a simulated clock.
#[derive(Clone, Debug)]
pub struct Bot {
    name: &'static str,
    weights: Weights,
    rng: Rng,
    stage: Option<usize>,
    /// The count of locked pieces when it last stopped to look at a new piece.
    seen: Option<u32>,
}

/// How long it plays a game that has no time limit.
const PATIENCE: Duration = Duration::from_mins(10);
const READING_MS: Range<u32> = 3000..8000;
const REACTION_MS: Range<u32> = 180..340;
const KEY_HELD_MS: Range<u32> = 40..80;
const BETWEEN_KEYS_MS: Range<u32> = 40..100;

impl FromStr for Bot {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, weights) = ("dellacherie", Weights::DELLACHERIE);
        if !text.trim().eq_ignore_ascii_case(name) {
            return Err(UnknownName::new("bot", text, [name]));
        }
        Ok(Self {
            name,
            weights,
            rng: Rng::new(0),
            stage: None,
            seen: None,
        })
    }
}

impl Bot {
    /// The name that logs give as the player.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Makes one move (a look, a key, an answer), and moves `moment` on by the time it takes.
    /// Returns false once the session is over.
    pub fn act(&mut self, session: &mut Session, moment: &mut Moment) -> bool {
        if self.stage.replace(session.stage()) != Some(session.stage()) {
            // Seeded by stage, so that a resumed session plays as an unbroken one would.
            let (seed, id) = (session.study().seed, &session.enrolment().participant);
            self.rng = Rng::new(hash_seed(seed, id, "bot", session.stage() as u32));
            self.seen = None;
        }
        match session.screen() {
            Screen::Closed(_) => return false,
            Screen::ConfirmWithdrawal => session.handle(Event::Withdraw(false), moment),
            Screen::Consent(_) => {
                self.wait(READING_MS, session, moment);
                session.handle(Event::Consent(true), moment);
            }
            Screen::Page { .. } => {
                self.wait(READING_MS, session, moment);
                let key = session.awaited_keys().first().cloned();
                self.tap(key.as_deref().unwrap_or("Enter"), session, moment);
            }
            Screen::Questions(form) => {
                let answers = form
                    .questions
                    .iter()
                    .map(|question| self.answer(question))
                    .collect();
                self.wait(READING_MS, session, moment);
                session.handle(Event::Answers(answers), moment);
            }
            Screen::Game { game, .. }
                if game.rules().time_limit.is_none() && game.now() > PATIENCE =>
            {
                // Like a person it tires, and lets the pile reach the top.
                self.wait(READING_MS, session, moment);
            }
            Screen::Game {
                game, condition, ..
            } => {
                let piece = game.falling().map(|_| game.pieces());
                if std::mem::replace(&mut self.seen, piece) != piece {
                    self.wait(REACTION_MS, session, moment);
                } else if let Some(key) = self.choose_key(game, condition) {
                    self.tap(&key, session, moment);
                } else {
                    self.wait(BETWEEN_KEYS_MS, session, moment);
                }
            }
        }
        true
    }

    /// Any answer that the question accepts.
    fn answer(&mut self, question: &Question) -> Answer {
        let mut any = |min: f64, steps: u32, step: f64| {
            Answer::Number(min + f64::from(self.rng.below(steps + 1)) * step)
        };
        match question.kind {
            QuestionKind::Likert { points, .. } => any(1.0, u32::from(points) - 1, 1.0),
            QuestionKind::Slider { min, max, step, .. } => {
                any(min.into(), max.abs_diff(min) / step, step.into())
            }
            QuestionKind::Number { min, max, whole } => {
                let min =
                    min.unwrap_or_else(|| max.map_or(0.0, |max| max.min(100.0) - 100.0).max(-1e15));
                let min = if whole { min.ceil() } else { min };
                any(
                    min,
                    max.map_or(100.0, |max| max - min).min(100.0) as u32,
                    1.0,
                )
            }
            QuestionKind::Choice { ref options } => {
                Answer::Text(options[self.rng.below(options.len() as u32) as usize].clone())
            }
            QuestionKind::Text => Answer::Text(format!("Written by the bot {}.", self.name)),
        }
    }

    /// The first key on the way to the best place that the piece can still reach.
    fn choose_key(&self, game: &Game, condition: &Condition) -> Option<String> {
        let routes = Route::all(game.board(), game.falling()?);
        let rating = |route: &&Route| self.weights.rate(game.board(), route.rest.cells());
        // Of equally good places `max_by_key` takes the last, which reversed is the nearest.
        let best = routes.iter().rev().max_by_key(rating)?;
        let wanted = best.actions.first().map_or(
            &[Action::HardDrop, Action::SoftDrop][..],
            std::slice::from_ref,
        );
        let mut allowed = wanted.iter().filter(|action| game.rules().allows(**action));
        allowed
            .find_map(|action| condition.keys.keys(*action).next())
            .map(str::to_owned)
    }

    fn tap(&mut self, code: &str, session: &mut Session, moment: &mut Moment) {
        for (down, pause) in [(true, KEY_HELD_MS), (false, BETWEEN_KEYS_MS)] {
            let key = KeyEvent {
                code: code.to_owned(),
                down,
                at: moment.clock,
                clock: "simulated",
            };
            session.handle(Event::Key(key), moment);
            self.wait(pause, session, moment);
        }
    }

    fn wait(&mut self, millis: Range<u32>, session: &mut Session, moment: &mut Moment) {
        let micros = millis.start * 1000 + self.rng.below((millis.end - millis.start) * 1000);
        let time = Duration::from_micros(micros.into());
        moment.clock += time;
        moment.wall = moment.wall.saturating_add(time);
        session.advance(moment);
    }
}
