//! Turns what a game does into sounds, call-outs and motion, and counts its finesse faults.

use std::time::Duration;

use eframe::egui::{Align2, Pos2, Rect, Ui, vec2};
use fourfive_blocks::{
    Action, EndReason, Event, EventKind, Finesse, FinesseFault, Game, Lock, Placement, Press,
    Scoring, Spin,
};
use fourfive_sound::Effect;

use super::{Profile, motion::Motion};
use crate::{
    look::{palette, widgets::Text},
    screens::{well::View, words::thousands},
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
    motion: Motion,
    /// Once a game under the modern rules has been seen, unless a bot or someone elsewhere plays it.
    finesse: Option<Finesse>,
    is_anothers: bool,
    /// Whether a clear is worth its attack, and not its points.
    is_versus: bool,
    fault: Option<(FinesseFault, Duration)>,
    last_lock: Option<Duration>,
}

impl Feedback {
    pub(super) fn new(is_anothers: bool, is_versus: bool) -> Self {
        Self {
            is_anothers,
            is_versus,
            ..Self::default()
        }
    }

    /// Follows a game that is under way, and whose earlier events are gone.
    pub(super) fn start_on(&mut self, game: &Game) {
        self.finesse = Some(Finesse::on(game));
    }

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
        let (rules, is_modern) = (game.rules(), game.rules().scoring == Scoring::Modern);
        for event in events {
            if is_modern {
                self.motion.follow(&event);
            }
            if is_modern && !self.is_anothers {
                let fault = self.finesse.get_or_insert_default().follow(rules, &event);
                self.fault = fault.map(|fault| (fault, event.at)).or(self.fault.take());
            }
            let Event { at, kind, .. } = event;
            match kind {
                EventKind::Incoming(_) => self.sound(Effect::Incoming),
                EventKind::Garbage(_) if rules.dig_rows == 0 => self.sound(Effect::Garbage),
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
        if lock.combo > 0 {
            self.sound(Effect::Combo(lock.combo.min(8) as u8));
        }
        self.last_lock = Some(at);
        let mut words = call_out(&lock);
        if let Some(points) = words.last_mut().filter(|_| self.is_versus) {
            *points = format!("Attack {}", lock.attack());
        }
        if !words.is_empty() {
            self.call_out = Some((words, at));
        }
        if !lock.rows.is_empty() {
            self.sound(Effect::Clear(lock.rows.len() as u8));
            self.cleared = Some((lock.rows, at));
        }
    }

    /// Whether something that is shown has yet to fade.
    pub(super) fn is_fresh(&self, now: Duration) -> bool {
        self.last_lock.is_some_and(|at| now < at + CALL_OUT)
    }

    /// The count of finesse faults, if they are counted.
    pub(super) fn faults(&self, profile: &Profile) -> Option<(&'static str, String)> {
        let finesse = self
            .finesse
            .as_ref()
            .filter(|_| !profile.settings.hide_finesse)?;
        Some(("Finesse faults", finesse.faults().to_string()))
    }

    /// The well of a running game, with as much motion as the player wants. Attacks fly to `target`.
    pub(super) fn paint_well(
        &self,
        ui: &Ui,
        view: &View,
        game: &Game,
        profile: &Profile,
        target: Option<Pos2>,
    ) {
        let (strength, now) = (profile.settings.motion().0 as f32 / 100.0, game.now());
        let (view, delay) = (
            view.moved(ui, self.motion.shake(now) * strength),
            game.rules().clear_delay,
        );
        match self.cleared.as_ref().map(|(rows, at)| (rows, now - *at)) {
            Some((rows, age)) if age < delay => {
                view.paint_clearing(ui, game.grid(), rows, age.div_duration_f32(delay));
            }
            Some((rows, age)) if delay.is_zero() && strength > 0.0 => {
                view.paint_well(ui, game);
                view.flash(ui, rows, age, strength);
            }
            _ => view.paint_well(ui, game),
        }
        if strength > 0.0 {
            self.motion.paint(ui, &view, now, strength, target);
        }
    }

    /// Names the shorter way to the last faulty place under the `well`, and says whether it did.
    pub(super) fn paint_fault(
        &self,
        ui: &Ui,
        well: Rect,
        now: Duration,
        profile: &Profile,
    ) -> bool {
        let is_shown =
            |(_, at): &&(_, Duration)| now < *at + CALL_OUT && !profile.settings.hide_finesse;
        let Some((fault, _)) = self.fault.as_ref().filter(is_shown) else {
            return false;
        };
        let way: Vec<_> = fault
            .shorter
            .iter()
            .map(|press| name(*press))
            .chain(["drop"])
            .collect();
        let words = format!(
            "{} took {}. Shorter: {}",
            fault.placement.piece(),
            presses(fault.presses),
            way.join(", ")
        );
        let below = well.center_bottom() + vec2(0.0, 7.0);
        Text::body(&words, 14.0)
            .colour(palette::accent())
            .announce(ui, Align2::CENTER_TOP, below);
        true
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
        let lines = if room.width() < 120.0 { 2.0 } else { 1.0 };
        let heading = Text::bold(first, 22.0)
            .colour(palette::accent())
            .fit(vec2(room.width(), 28.0 * lines));
        heading.show(ui, Align2::CENTER_BOTTOM, room.center() - vec2(0.0, 2.0));
        Text::bold(
            &rest.join(if lines > 1.0 { "\n" } else { " · " }),
            if lines > 1.0 { 13.0 } else { 15.0 },
        )
        .fit(vec2(room.width(), 38.0 * lines))
        .show(ui, Align2::CENTER_TOP, room.center());
    }
}

fn presses(count: u32) -> String {
    format!("{count} {}", if count == 1 { "press" } else { "presses" })
}

const fn name(press: Press) -> &'static str {
    match press {
        Press::ToWall(Action::Left) => "hold ←",
        Press::ToWall(_) => "hold →",
        Press::Tap(Action::Left) => "←",
        Press::Tap(Action::Right) => "→",
        Press::Tap(Action::RotateClockwise) => "turn right",
        Press::Tap(Action::RotateAnticlockwise) => "turn left",
        Press::Tap(_) => "half turn",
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
