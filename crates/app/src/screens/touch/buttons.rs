//! The faces of the buttons that steer.

use std::f32::consts::PI;

use eframe::egui::{Align2, Pos2, Rect, Role, Stroke, Ui, Vec2, vec2};
use fourfive_blocks::Action;
use fourfive_study::{Text as Word, Texts};

use crate::look::{
    palette,
    widgets::{self, Text},
};

/// From the middle of a sign to its edge.
const REACH: f32 = 11.0;

pub(super) fn paint(ui: &Ui, rect: Rect, action: Action, held: bool, texts: &Texts) {
    let (fill, ink) = match held {
        true => (palette::accent(), palette::background()),
        false => (palette::raised(), palette::text()),
    };
    let (painter, centre, name) = (ui.painter(), rect.center(), Word::of_action(action));
    painter.rect_filled(rect, 14.0, fill);
    widgets::describe(ui, rect, Role::Button, texts.get(name));
    let pen = Stroke::new(3.0, ink);
    let head = |tip: Pos2, way: Vec2| {
        let barb = |side: f32| tip + (way.rot90() * side - way) * 7.0;
        painter.line(vec![barb(1.0), tip, barb(-1.0)], pen);
    };
    let arrow = |way: Vec2| {
        painter.line_segment([centre - way * REACH, centre + way * REACH], pen);
        head(centre + way * REACH, way);
    };
    // Three quarters of a circle that end at the top, heading right or left.
    let turn = |sense: f32| {
        let point = |step: u8| {
            let on_circle = Vec2::angled(1.5 * PI * f32::from(step) / 18.0) * REACH;
            centre + on_circle * vec2(sense, 1.0) + vec2(0.0, 2.0)
        };
        let tip = point(18) + vec2(5.0 * sense, 0.0);
        painter.line((0..=18).map(point).chain([tip]).collect(), pen);
        head(tip, vec2(sense, 0.0));
    };
    let word = |word: &str| {
        let text = Text::bold(word, 16.0).colour(ink);
        text.fit(rect.size() - vec2(8.0, 4.0))
            .paint(ui, Align2::CENTER_CENTER, centre);
    };
    match action {
        Action::Left => arrow(Vec2::LEFT),
        Action::Right => arrow(Vec2::RIGHT),
        Action::SoftDrop => arrow(Vec2::DOWN),
        Action::RotateClockwise => turn(1.0),
        Action::RotateAnticlockwise => turn(-1.0),
        Action::RotateHalf => word("180°"),
        _ => word(texts.get(name)),
    }
}
