//! Turns the path of one finger into actions. Lengths are in points.

use std::{collections::VecDeque, time::Duration};

use eframe::egui::{Pos2, Vec2};
use fourfive_blocks::Action;

/// A finger that strays further, or stays longer, is no tap.
const TAP_REACH: f32 = 14.0;
const TAP_TIME: Duration = Duration::from_millis(500);
/// A shorter move has no direction that can be trusted.
const LEAST_MOVE: f32 = 4.0;
/// The share of a cell after which the piece follows. Over a half, so that a trembling finger does
/// not move it to and fro.
const FOLLOWS_AFTER: f32 = 0.7;
/// A flick leaves the screen after going this far down within `FLICK_TIME`, at `FLICK_SPEED`.
const FLICK_LENGTH: f32 = 30.0;
const FLICK_TIME: Duration = Duration::from_millis(100);
/// In points a second.
const FLICK_SPEED: f32 = 500.0;
const HOLD_LENGTH: f32 = 50.0;

pub(super) struct Gesture {
    cell: f32,
    /// Whether the game has a hard drop, for which a flick is kept.
    flicks: bool,
    start: (Duration, Pos2),
    /// Where the finger has been in the last `FLICK_TIME`, and the one place before.
    trail: VecDeque<(Duration, Pos2)>,
    /// Where the last move that had a direction ended.
    anchor: Pos2,
    /// How far the finger is ahead of the piece.
    lead: Vec2,
    may_be_a_tap: bool,
}

impl Gesture {
    pub(super) fn new(pos: Pos2, at: Duration, cell: f32, flicks: bool) -> Self {
        Self {
            // In a smaller cell, the wobble of a tap would move the piece.
            cell: cell.max(TAP_REACH),
            flicks,
            start: (at, pos),
            trail: VecDeque::from([(at, pos)]),
            anchor: pos,
            lead: Vec2::ZERO,
            may_be_a_tap: true,
        }
    }

    pub(super) fn moved(&mut self, pos: Pos2, at: Duration) -> Vec<Action> {
        let (then, there) = self.trail.back().copied().unwrap_or(self.start);
        self.follow(pos, at);
        // While it may become a flick, nothing is dropped softly.
        let speeds_up = pos.y - there.y > FLICK_SPEED * at.saturating_sub(then).as_secs_f32();
        let may_flick = (self.flicks && speeds_up) || self.flick_length(at).is_some();
        self.steps(!may_flick)
    }

    /// A tap comes as [`Action::RotateClockwise`].
    pub(super) fn lifted(&mut self, pos: Pos2, at: Duration) -> Vec<Action> {
        self.follow(pos, at);
        let is_flick = self.flick_length(at).is_some_and(|it| it >= FLICK_LENGTH);
        let mut actions = self.steps(!is_flick);
        if is_flick {
            actions.push(Action::HardDrop);
        } else if self.may_be_a_tap && at <= self.start.0 + TAP_TIME {
            actions.push(Action::RotateClockwise);
        }
        actions
    }

    fn follow(&mut self, pos: Pos2, at: Duration) {
        self.trail.push_back((at, pos));
        while (self.trail.get(1)).is_some_and(|(then, _)| *then + FLICK_TIME <= at) {
            self.trail.pop_front();
        }
        self.may_be_a_tap &= pos.distance(self.start.1) <= TAP_REACH;
        let step = pos - self.anchor;
        if step.length() < LEAST_MOVE {
            return;
        }
        self.anchor = pos;
        // Only the main direction counts, since a thumb goes down in an arc.
        if step.x.abs() > step.y.abs() {
            self.lead = Vec2::new(self.lead.x + step.x, 0.0);
        } else {
            self.lead.y += step.y;
        }
    }

    /// How far down the finger has just gone, if at the speed of a flick.
    fn flick_length(&self, at: Duration) -> Option<f32> {
        let way = self.trail.back()?.1 - self.trail.front()?.1;
        let time = at.saturating_sub(self.start.0).min(FLICK_TIME);
        let is_fast = way.y >= FLICK_SPEED * time.as_secs_f32();
        (self.flicks && is_fast && way.y > way.x.abs()).then_some(way.y)
    }

    /// The actions with which the piece catches up.
    fn steps(&mut self, downwards: bool) -> Vec<Action> {
        let (mut actions, enough) = (Vec::new(), self.cell * FOLLOWS_AFTER);
        while self.lead.x.abs() >= enough {
            let right = self.lead.x > 0.0;
            actions.push(if right { Action::Right } else { Action::Left });
            self.lead.x -= self.cell.copysign(self.lead.x);
        }
        while downwards && self.lead.y >= self.cell {
            actions.push(Action::SoftDrop);
            self.lead.y -= self.cell;
        }
        if self.lead.y <= -HOLD_LENGTH {
            actions.push(Action::Hold);
            self.lead.y = 0.0;
        }
        self.may_be_a_tap &= actions.is_empty();
        actions
    }
}

#[cfg(test)]
mod tests {
    use Action::{HardDrop, Hold, Left, Right, RotateClockwise, SoftDrop};
    use eframe::egui::vec2;

    use super::*;

    /// What a path of straight legs gives, each `(right, down, milliseconds)`, with cells of 28.
    fn drawn(legs: &[(f32, f32, u64)], flicks: bool) -> Vec<Action> {
        let (mut pos, mut at, mut actions) = (Pos2::ZERO, Duration::ZERO, Vec::new());
        let mut gesture = Gesture::new(pos, at, 28.0, flicks);
        for &(x, y, millis) in legs {
            for _ in 0..millis / 10 {
                pos += vec2(x, y) / (millis / 10) as f32;
                at += Duration::from_millis(10);
                // A resting finger sends nothing.
                if (x, y) != (0.0, 0.0) {
                    actions.extend(gesture.moved(pos, at));
                }
            }
        }
        actions.extend(gesture.lifted(pos, at));
        actions
    }

    #[test]
    fn a_wobbly_tap_turns_and_a_long_press_does_nothing() {
        assert_eq!(drawn(&[(6.0, 9.0, 60)], true), [RotateClockwise]);
        assert_eq!(drawn(&[(0.0, 0.0, 900)], true), []);
    }

    #[test]
    fn the_piece_follows_by_a_column_a_cell_at_any_speed() {
        for millis in [30, 200, 2000] {
            assert_eq!(drawn(&[(84.0, 20.0, millis)], true), [Right; 3]);
        }
        let there_and_back = [(-56.0, 0.0, 200), (56.0, 0.0, 200)];
        assert_eq!(drawn(&there_and_back, true), [Left, Left, Right, Right]);
    }

    #[test]
    fn a_trembling_finger_moves_the_piece_once() {
        let mut path = vec![(24.0, 0.0, 50)];
        path.extend([(-8.0, 0.0, 20), (8.0, 0.0, 20)].repeat(5));
        assert_eq!(drawn(&path, true), [Right]);
    }

    #[test]
    fn a_slanting_flick_only_drops() {
        assert_eq!(drawn(&[(60.0, 140.0, 90)], true), [HardDrop]);
        let aimed = [(-56.0, 0.0, 200), (0.0, 0.0, 600), (10.0, 90.0, 60)];
        assert_eq!(drawn(&aimed, true), [Left, Left, HardDrop]);
    }

    #[test]
    fn a_drag_down_is_soft_if_it_is_slow_or_stops_or_there_is_no_hard_drop() {
        assert_eq!(drawn(&[(0.0, 90.0, 500)], true), [SoftDrop; 3]);
        let stops = [(0.0, 90.0, 60), (0.0, 0.0, 200)];
        assert_eq!(drawn(&stops, true), [SoftDrop; 3]);
        assert_eq!(drawn(&[(0.0, 90.0, 60)], false), [SoftDrop; 3]);
    }

    #[test]
    fn a_swipe_up_holds_but_a_rising_drag_does_not() {
        assert_eq!(drawn(&[(10.0, -80.0, 100)], true), [Hold]);
        assert_eq!(drawn(&[(112.0, -70.0, 300)], true), [Right; 4]);
    }
}
