//! Blocks by touch: fingers go in, and the presses and releases of their key codes come out.

mod buttons;
mod gesture;
mod layout;

use std::collections::{BTreeMap, VecDeque};

use eframe::egui::{Pos2, Rect, TouchPhase, Ui};
use fourfive_blocks::{Action, Bindings, Game, Piece};
use fourfive_study::{Text, Texts, TouchControl};

use self::gesture::Gesture;
pub(super) use self::layout::{TouchLayout, piece_panel};
use crate::platform::{KeyEvent, Modifiers, TouchEvent};

/// Tells a piece from the one before: the count of locks, and what is held if it came by a hold.
type PieceId = (u32, Option<Piece>);

fn piece_in(game: &Game) -> PieceId {
    let swapped = game.falling().is_some() && !game.may_hold();
    (game.pieces(), game.held().filter(|_| swapped))
}

/// The gestures that a game has, a sentence each.
pub(super) fn instructions(keys: &Bindings, texts: &Texts) -> String {
    let gestures = [
        (Action::Left, Text::GestureMove),
        (turn(&actions(keys)), Text::GestureTurn),
        (Action::SoftDrop, Text::GestureSoftDrop),
        (Action::HardDrop, Text::GestureHardDrop),
        (Action::Hold, Text::GestureHold),
    ];
    let offered = gestures.iter().filter(|it| actions(keys).contains(&it.0));
    let lines = offered.map(|it| it.1).chain([Text::GestureButtons]);
    Vec::from_iter(lines.map(|line| texts.get(line))).join("\n")
}

/// Those that are bound for touch.
fn actions(keys: &Bindings) -> Vec<Action> {
    let is_bound = |action: &Action| keys.action(&TouchControl::Button.code(*action)).is_some();
    Action::ALL.iter().copied().filter(is_bound).collect()
}

/// What a tap does.
fn turn(actions: &[Action]) -> Action {
    match actions.contains(&Action::RotateClockwise) {
        true => Action::RotateClockwise,
        false => Action::RotateAnticlockwise,
    }
}

enum Finger {
    Button(Action),
    /// With the piece for which it began.
    Gesture(Gesture, PieceId),
}

/// Where things were last drawn.
struct Surface {
    pixels_per_point: f32,
    cell: f32,
    buttons: Vec<(Action, Rect)>,
    /// It has buttons of the screen's own.
    corner: Rect,
}

impl Surface {
    /// The gaps between buttons belong to them.
    fn button_at(&self, pos: Pos2) -> Option<Action> {
        let is_near = |it: &&(Action, Rect)| it.1.expand(layout::GAP / 2.0).contains(pos);
        self.buttons.iter().find(is_near).map(|it| it.0)
    }
}

/// The gestures and the buttons of one game.
#[derive(Default)]
pub(super) struct TouchControls {
    surface: Option<Surface>,
    fingers: BTreeMap<u64, Finger>,
    /// A gesture's presses come with their piece.
    keys: VecDeque<(KeyEvent, Option<PieceId>)>,
}

impl TouchControls {
    /// Draws the buttons for what `keys` binds. Until then fingers do nothing.
    pub(super) fn show(&mut self, ui: &Ui, layout: &TouchLayout, keys: &Bindings, texts: &Texts) {
        let buttons = layout.buttons(&actions(keys));
        for &(action, rect) in &buttons {
            buttons::paint(ui, rect, action, self.is_held(action), texts);
        }
        self.surface = Some(Surface {
            pixels_per_point: ui.pixels_per_point(),
            cell: layout.view.side(),
            buttons,
            corner: layout.corner,
        });
    }

    /// Takes a touch, with the game as it stood then, or none if it was not being played. Then take
    /// every [`next_key`](Self::next_key).
    pub(super) fn touch(&mut self, touch: &TouchEvent, game: Option<&Game>) {
        let before = self.held();
        let finger = self.fingers.remove(&touch.id);
        let finger = game.and_then(|game| self.follow(finger, touch, game));
        let stays = matches!(touch.phase, TouchPhase::Start | TouchPhase::Move);
        self.fingers
            .extend(finger.filter(|_| stays).map(|it| (touch.id, it)));
        let after = self.held();
        for (these, others, down) in [(&before, &after, false), (&after, &before, true)] {
            for &action in these.iter().filter(|action| !others.contains(action)) {
                let key = key(TouchControl::Button.code(action), down, touch);
                self.keys.push_back((key, None));
            }
        }
    }

    /// The next key for `game`, which has had those before. One of them may have locked the piece,
    /// and the rest of a gesture is then dropped.
    pub(super) fn next_key(&mut self, game: Option<&Game>) -> Option<KeyEvent> {
        loop {
            let (key, piece) = self.keys.pop_front()?;
            if piece.is_none() || piece == game.map(piece_in) {
                return Some(key);
            }
            // Its release.
            self.keys.pop_front();
        }
    }

    /// What the finger is after `touch`.
    fn follow(&mut self, was: Option<Finger>, touch: &TouchEvent, game: &Game) -> Option<Finger> {
        let surface = self.surface.as_ref()?;
        let (pos, at) = (touch.pos / surface.pixels_per_point, touch.at);
        let offered: Vec<_> = surface.buttons.iter().map(|it| it.0).collect();
        let is_sideways = |action: &Action| matches!(action, Action::Left | Action::Right);
        match (touch.phase, was) {
            (TouchPhase::Start, _) if surface.corner.contains(pos) => None,
            (TouchPhase::Start, _) => Some(match surface.button_at(pos) {
                Some(action) => Finger::Button(action),
                None => {
                    let flicks = offered.contains(&Action::HardDrop);
                    Finger::Gesture(Gesture::new(pos, at, surface.cell, flicks), piece_in(game))
                }
            }),
            (TouchPhase::Cancel, _) | (_, None) => None,
            // A thumb may rock between Left and Right. It slips onto no other button.
            (_, Some(Finger::Button(held))) => {
                let under = surface.button_at(pos);
                let under = under.filter(|it| is_sideways(it) && is_sideways(&held));
                Some(Finger::Button(under.unwrap_or(held)))
            }
            (phase, Some(Finger::Gesture(mut gesture, piece))) => {
                let actions = match phase {
                    TouchPhase::End => gesture.lifted(pos, at),
                    _ => gesture.moved(pos, at),
                };
                let actions = actions.into_iter().map(|action| match action {
                    Action::RotateClockwise => turn(&offered),
                    action => action,
                });
                for action in actions.filter(|action| offered.contains(action)) {
                    let code = TouchControl::Gesture.code(action);
                    self.keys.extend([
                        (key(code.clone(), true, touch), Some(piece)),
                        (key(code, false, touch), None),
                    ]);
                }
                Some(Finger::Gesture(gesture, piece))
            }
        }
    }

    fn is_held(&self, action: Action) -> bool {
        let mut fingers = self.fingers.values();
        fingers.any(|finger| matches!(finger, Finger::Button(held) if *held == action))
    }

    fn held(&self) -> Vec<Action> {
        let all = Action::ALL.iter().copied();
        all.filter(|action| self.is_held(*action)).collect()
    }
}

fn key(code: String, down: bool, touch: &TouchEvent) -> KeyEvent {
    KeyEvent {
        code,
        down,
        at: touch.at,
        clock: touch.clock,
        modifiers: Modifiers::default(),
    }
}
