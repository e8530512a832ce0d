//! What versus adds to a well: the meter of waiting garbage, and a small picture of the other board.

use eframe::egui::{Align2, Rect, Role, Ui, pos2, vec2};
use fourfive_blocks::Game;

use super::{RIM, View};
use crate::look::{
    palette, regions,
    widgets::{self, Text},
};

impl View {
    /// Beside the well's left edge.
    pub(crate) fn meter(&self) -> Rect {
        let right = self.well.left() - RIM - 2.0;
        let width = (self.side * 0.36).clamp(3.0, 10.0);
        Rect::from_x_y_ranges(right - width..=right, self.well.y_range())
    }

    /// A bar as high as the `rows` of garbage that wait, with a notch for each.
    pub(crate) fn paint_meter(&self, ui: &Ui, rows: u32) {
        let (meter, painter) = (self.meter(), ui.painter());
        painter.rect_filled(meter, 3.0, palette::raised());
        let shown = rows.min((meter.height() / self.side).round() as u32);
        for row in 0..shown {
            let notch = Rect::from_x_y_ranges(meter.x_range(), self.row(row as u8).y_range());
            painter.rect_filled(notch.shrink2(vec2(0.0, 1.0)), 2.0, palette::alert());
        }
        if rows > 0 && self.side >= 20.0 {
            let top = pos2(
                meter.left() - 4.0,
                meter.bottom() - shown as f32 * self.side,
            );
            let number = rows.to_string();
            let text = Text::bold(&number, 15.0).colour(palette::alert());
            text.paint(ui, Align2::RIGHT_TOP, top);
        }
        regions::note("garbage-meter", meter);
        widgets::describe(ui, meter, Role::Image, &format!("{}: +{rows}", self.name));
    }

    /// The opponent's `game` at the foot of `area`, for a layout that is built around one well.
    pub(crate) fn paint_opponent(ui: &Ui, area: Rect, game: &Game, name: String) -> Self {
        let area = area.with_min_x(area.left() + 10.0).shrink(RIM);
        let area = area.with_min_y(area.top().max(area.bottom() - area.width() * 2.2));
        let mut view = Self::within(ui, game.rules(), area);
        (view.grid, view.name) = (false, name);
        regions::unnoted(|| {
            view.paint_well(ui, game);
            view.paint_meter(ui, game.incoming());
        });
        regions::note("opponent", view.well);
        view
    }
}
