//! Turns what a game does into sounds and call-outs.

use std::time::Duration;

use eframe::egui::{Align2, Rect, Ui, vec2};
use fourfive_blocks::{Action, EndReason, Event, EventKind, Game, Lock, Placement, Spin};
use fourfive_sound::Effect;

use crate::{
    look::{palette, widgets::Text},
    screens::words::thousands,
};

/// How long a call-out stays, on the game's clock.
const CALL_OUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Feedback {
    /// Yet to be played.
    pub(super) sounds: Vec<Effect>,
    /// The rows last cleared, and when.
    pub(super) cleared: Option<(Vec<u8>, Duration)>,
    call_out: Option<(Vec<String>, Duration)>,
    falling: Option<Placement>,
    level: Option<u32>,
}

impl Feedback {
    /// Takes in `events`, which came of time or of the key just `pressed`.
    pub(super) fn observe(&mut self, game: &Game, events: Vec<Event>, pressed: Option<Action>) {
        let before = std::mem::replace(&mut self.falling, game.falling());
        if let Some((before, after)) = before.zip(self.falling).filter(|_| events.is_empty()) {
            if before.orientation() != after.orientation() {
                self.sound(Effect::Turn);
            } else if before.cells()[0].x != after.cells()[0].x {
                self.sound(Effect::Move);
            }
        }
        for Event { at, kind, .. } in events {
            match kind {
                EventKind::Piece { .. } if pressed == Some(Action::Hold) => {
                    self.sound(Effect::Hold)
                }
                EventKind::Lock(lock) => self.lock(lock, at, pressed),
                EventKind::End(EndReason::TopOut) => self.sound(Effect::GameOver),
                EventKind::End(_) => self.sound(Effect::Finish),
                _ => {}
            }
        }
        if self
            .level
            .replace(game.level())
            .is_some_and(|level| level < game.level())
        {
            self.sound(Effect::LevelUp);
        }
    }

    fn sound(&mut self, effect: Effect) {
        if !self.sounds.contains(&effect) {
            self.sounds.push(effect);
        }
    }

    fn lock(&mut self, lock: Lock, at: Duration, pressed: Option<Action>) {
        let dropped = pressed == Some(Action::HardDrop);
        self.sound(if dropped {
            Effect::HardDrop
        } else {
            Effect::Lock
        });
        if lock.spin.is_some() {
            self.sound(Effect::Spin);
        }
        let words = call_out(&lock);
        if !words.is_empty() {
            self.call_out = Some((words, at));
        }
        if !lock.rows.is_empty() {
            self.sound(Effect::Clear(lock.rows.len() as u8));
            self.cleared = Some((lock.rows, at));
        }
    }

    /// Draws the latest call-out in the middle of `room`, where it hides nothing.
    pub(super) fn paint_call_out(&self, ui: &Ui, room: Rect, now: Duration) {
        let fresh = self
            .call_out
            .as_ref()
            .filter(|(_, at)| now < *at + CALL_OUT);
        let Some((first, rest)) = fresh.and_then(|(words, _)| words.split_first()) else {
            return;
        };
        let heading = Text::bold(first, 22.0)
            .colour(palette::accent())
            .fit(vec2(room.width(), 28.0));
        heading.show(ui, Align2::CENTER_BOTTOM, room.center() - vec2(0.0, 2.0));
        Text::bold(&rest.join(" · "), 15.0)
            .fit(vec2(room.width(), 38.0))
            .show(ui, Align2::CENTER_TOP, room.center());
    }
}

/// What a lock achieved, the main thing first.
fn call_out(lock: &Lock) -> Vec<String> {
    let rows = ["", "Single", "Double", "Triple", "Quad"][lock.rows.len().min(4)];
    let name = match lock.spin {
        None if lock.rows.is_empty() => return Vec::new(),
        None => rows.to_owned(),
        Some(Spin::Mini) => format!("Mini T-spin {}", rows.to_lowercase()),
        Some(_) => format!("T-spin {}", rows.to_lowercase()),
    };
    let mut words = Vec::from_iter(lock.perfect_clear.then(|| "Perfect clear".to_owned()));
    words.push(name.trim_end().to_owned());
    words.extend(lock.back_to_back.then(|| "Back-to-back".into()));
    words.extend((lock.combo > 0).then(|| format!("Combo {}", lock.combo)));
    words.push(format!("+{}", thousands(lock.points)));
    words
}

#[cfg(test)]
mod tests {
    use fourfive_blocks::{
        Action::{HardDrop, Left, Right, RotateClockwise, SoftDrop},
        DealerSpec, Input, Piece, Rules,
    };

    use super::*;

    /// The call-out that stands after `taps`, when every piece is `piece`.
    fn called_out(mut rules: Rules, piece: Piece, taps: &[Action]) -> Vec<String> {
        rules.soft_drop = Duration::ZERO;
        let dealer = DealerSpec::Sequence {
            pieces: vec![piece],
        };
        let (mut game, mut feedback) = (Game::new(rules, &dealer, 0).unwrap(), Feedback::default());
        for &action in taps {
            game.apply(Input::press(action), game.now());
            game.apply(Input::release(action), game.now());
            let events = game.take_events();
            feedback.observe(&game, events, Some(action));
        }
        feedback.call_out.unwrap().0
    }

    #[test]
    fn a_t_spin_is_called_out_with_its_rows() {
        let mut rules = Rules::modern();
        let board = "####......
                     ###...####
                     ####.#####";
        rules.starting_board = Some(board.parse().unwrap());
        let taps = [RotateClockwise, SoftDrop, RotateClockwise, HardDrop];
        assert_eq!(
            called_out(rules, Piece::T, &taps),
            ["T-spin double", "+1,200"]
        );
    }

    #[test]
    fn a_perfect_clear_comes_first_and_a_second_quad_is_back_to_back() {
        let mut rules = Rules::modern();
        rules.width = 4;
        let shifts: [&[Action]; 4] = [&[Left, Left], &[Left], &[], &[Right]];
        let quad = shifts
            .map(|shift| [&[RotateClockwise], shift, &[HardDrop]].concat())
            .concat();
        let [first, second] =
            [1, 2].map(|times| called_out(rules.clone(), Piece::I, &quad.repeat(times)));
        assert_eq!(first[..first.len() - 1], ["Perfect clear", "Quad"]);
        assert_eq!(second[..3], ["Perfect clear", "Quad", "Back-to-back"]);
    }
}
