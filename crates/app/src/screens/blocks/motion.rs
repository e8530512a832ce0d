//! Sparks, shakes and flying attacks. Each is a function of its age on the game's clock.

use std::{f32::consts::TAU, time::Duration};

use eframe::egui::{Color32, Pos2, Rect, Stroke, Ui, Vec2, vec2};
use fourfive_blocks::{Event, EventKind, Lock};

use crate::{look::palette, screens::well::View};

/// Nothing lasts longer.
const LONGEST: Duration = Duration::from_millis(650);

/// The recent events that move the picture.
#[derive(Default)]
pub(super) struct Motion(Vec<Event>);

/// From 0 to 1, and always the same for a `seed`.
fn scatter(seed: usize) -> f32 {
    let mixed = (seed as u32).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65536.0
}

/// How far something that lasts `seconds` has come at `age`, while it lasts.
fn phase(age: f32, seconds: f32) -> Option<f32> {
    Some(age / seconds).filter(|phase| *phase < 1.0)
}

impl Motion {
    pub(super) fn follow(&mut self, event: &Event) {
        self.0.retain(|old| event.at < old.at + LONGEST);
        if matches!(event.kind, EventKind::Lock(_) | EventKind::Garbage(_)) {
            self.0.push(event.clone());
        }
    }

    fn recent(&self, now: Duration) -> impl Iterator<Item = (&EventKind, f32)> {
        let ages = self
            .0
            .iter()
            .map(move |event| (&event.kind, now.saturating_sub(event.at)));
        ages.filter(|(_, age)| *age < LONGEST)
            .map(|(kind, age)| (kind, age.as_secs_f32()))
    }

    /// How far the well is out of its place, in cells: it gives under a lock, and garbage rattles it.
    pub(super) fn shake(&self, now: Duration) -> Vec2 {
        let push = |(kind, age): (&EventKind, f32)| match kind {
            EventKind::Lock(lock) => phase(age, 0.16).map(|t| {
                let depth = 0.06 + 0.05 * lock.attack().min(6) as f32;
                vec2(0.0, depth * (t * TAU / 2.0).sin() * (1.0 - t))
            }),
            EventKind::Garbage(holes) => phase(age, 0.3).map(|t| {
                let size = (0.1 + 0.04 * holes.len() as f32) * (1.0 - t);
                vec2((t * 3.0 * TAU).sin(), -(t * TAU).cos().abs()) * size
            }),
            _ => None,
        };
        self.recent(now)
            .filter_map(push)
            .fold(Vec2::ZERO, |sum, push| sum + push)
    }

    /// `strength` runs from 0 to 1. An attack flies to `target`.
    pub(super) fn paint(
        &self,
        ui: &Ui,
        view: &View,
        now: Duration,
        strength: f32,
        target: Option<Pos2>,
    ) {
        for (kind, age) in self.recent(now) {
            ui.ctx().request_repaint();
            match kind {
                EventKind::Lock(lock) => {
                    sparks(ui, view, lock, age, strength);
                    let middle = view.square(lock.placement.srs_centre()).center();
                    if let Some(t) = phase(age, 0.4).filter(|_| lock.spin.is_some()) {
                        let ink = palette::piece(lock.placement.piece())
                            .gamma_multiply(strength * (1.0 - t));
                        let radius = view.side() * (1.0 + 2.5 * t.sqrt());
                        ui.painter().circle_stroke(
                            middle,
                            radius,
                            Stroke::new(view.side() / 5.0, ink),
                        );
                    }
                    if let Some((t, to)) = phase(age, 0.35).zip(target).filter(|_| lock.sent > 0) {
                        let size = view.side() * (0.22 + 0.05 * lock.sent.min(10) as f32);
                        missile(ui, [middle, to], t, size, strength);
                    }
                }
                EventKind::Garbage(holes) => {
                    let risen = view.row(0).union(view.row(holes.len() as u8 - 1));
                    let light = phase(age, 0.4).map_or(0.0, |t| 0.6 * strength * (1.0 - t));
                    ui.painter()
                        .rect_filled(risen, 0.0, palette::alert().gamma_multiply(light));
                }
                _ => {}
            }
        }
    }
}

/// More of them, and brighter, for a harder clear and a longer combo.
fn sparks(ui: &Ui, view: &View, lock: &Lock, age: f32, strength: f32) {
    let Some(t) = phase(age, LONGEST.as_secs_f32()) else {
        return;
    };
    let each = (8.0 + 3.0 * (lock.attack() + lock.combo).min(8) as f32) * strength;
    let ink: Color32 = match lock.attack() {
        0 => palette::muted(),
        _ if lock.spin.is_some() => palette::piece(lock.placement.piece()),
        _ => palette::accent(),
    };
    for &y in &lock.rows {
        for spark in 0..each as usize {
            let dice = |n: usize| {
                scatter(lock.score as usize + usize::from(y) * 997 + spark * 31 + n * 7919)
            };
            let from = view.row(y).lerp_inside(vec2(dice(0), 0.5));
            let speed = vec2((dice(0) + dice(1) - 1.0) * 7.0, -2.0 - dice(2) * 8.0);
            let at = from + (speed * age + vec2(0.0, 13.0) * age * age) * view.side();
            let size = Vec2::splat(view.side() * (0.12 + 0.18 * dice(3)));
            ui.painter().rect_filled(
                Rect::from_center_size(at, size),
                1.5,
                ink.gamma_multiply(1.0 - t * t),
            );
        }
    }
}

/// A ball with a tail, on an arc.
fn missile(ui: &Ui, [from, to]: [Pos2; 2], phase: f32, size: f32, strength: f32) {
    for behind in 0..8 {
        let (t, fade) = (
            (phase - 0.03 * behind as f32).max(0.0),
            1.0 - behind as f32 / 8.0,
        );
        let at = from.lerp(to, t) - vec2(0.0, (to - from).length() * t * (1.0 - t));
        let ink = palette::accent().gamma_multiply(fade * strength);
        ui.painter().circle_filled(at, size * fade, ink);
    }
}
