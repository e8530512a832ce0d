//! The list of moves.

use eframe::egui::{Align2, Rangef, Rect, Role, Ui, WidgetInfo, vec2};
use fourfive_gomoku::Review;

use super::scene::Scene;
use crate::look::{
    palette,
    scroll::Scroll,
    stage,
    widgets::{self, Text},
};

/// Even, so that each column holds one colour.
const COLUMNS: usize = 4;
/// The room that the scroll bar takes.
const BAR: f32 = 24.0;

#[derive(Default)]
pub(super) struct MoveList {
    scroll: Scroll,
    /// The turn shown, the number of turns and the height for which it last scrolled.
    revealed: Option<(usize, usize, f32)>,
    /// The scroll knows its extent only after it has been drawn, so revealing takes two frames.
    settling: bool,
}

impl MoveList {
    /// Returns the number of a move that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, area: Rect, scene: &Scene) -> Option<usize> {
        let (turns, shown) = (scene.game().turns(), scene.turn());
        if turns.is_empty() {
            Text::muted("No moves yet", 14.0).show(ui, Align2::CENTER_CENTER, area.center());
            return None;
        }
        let line = if stage::is_compact(ui) { 36.0 } else { 24.0 };
        let state = Some((shown, turns.len(), area.height()));
        let changed = std::mem::replace(&mut self.revealed, state) != state;
        if std::mem::replace(&mut self.settling, changed) || changed {
            let top = (shown.saturating_sub(1) / COLUMNS) as f32 * line;
            self.scroll.reveal(Rangef::new(top, top + line));
            ui.ctx().request_repaint();
        }
        let mistake = scene
            .review()
            .and_then(Review::mistake)
            .map(|mistake| mistake.turn);
        let view = area.with_max_x(area.right() - BAR);
        let cell = vec2((view.width() + 10.0) / COLUMNS as f32, line);
        self.scroll.show(ui, view, |ui, rest| {
            let mut clicked = None;
            for (index, turn) in turns.iter().enumerate() {
                let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
                let rect = Rect::from_min_size(rest.min + place * cell, cell - vec2(6.0, 1.0));
                let name = turn.map_or("pass".into(), |point| point.to_string());
                if rect.intersects(view)
                    && entry(
                        ui,
                        rect,
                        (index + 1, &name),
                        index + 1 == shown,
                        mistake == Some(index),
                    )
                {
                    clicked = Some(index + 1);
                }
            }
            rest.min.y += turns.len().div_ceil(COLUMNS) as f32 * line;
            clicked
        })
    }
}

fn entry(ui: &Ui, rect: Rect, (number, name): (usize, &str), shown: bool, lost: bool) -> bool {
    let info = WidgetInfo::selected(Role::Button, true, shown, format!("{number}. {name}"));
    let response = widgets::control(ui, rect, false, info);
    if shown || response.hovered() {
        let fill = if shown {
            palette::outline()
        } else {
            palette::raised()
        };
        ui.painter().rect_filled(rect, 6.0, fill);
    }
    let middle = rect.left_center() + vec2(26.0, 0.0);
    Text::muted(&format!("{number}."), 12.0).paint(
        ui,
        Align2::RIGHT_CENTER,
        middle - vec2(3.0, 0.0),
    );
    let (name, ink) = match lost {
        true => (format!("{name}?"), palette::alert()),
        false => (name.to_owned(), palette::text()),
    };
    Text::bold(&name, 13.0)
        .colour(ink)
        .paint(ui, Align2::LEFT_CENTER, middle);
    response.clicked()
}
