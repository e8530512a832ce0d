//! A review's verdicts as a graph.

use eframe::egui::{Align2, CursorIcon, Id, Rect, Role, Sense, Stroke, Ui, pos2, vec2};
use fourfive_gomoku::{Colour, Review, Verdict};

use crate::look::{
    palette,
    widgets::{self, Text},
};

/// The width of the labels on the left.
const AXIS: f32 = 39.0;

/// Draws a bar for each position, up for Black and down for White: grey for an estimate, which
/// never reaches the edge, and gold for a proof. Returns the position that was clicked.
pub(super) fn show(
    ui: &Ui,
    area: Rect,
    review: &Review,
    turns: usize,
    shown: usize,
) -> Option<usize> {
    let name = "Evaluation graph: grey bars are estimates, gold bars are proven wins";
    let plot = area.with_min_x(area.left() + AXIS);
    // Keys step through the same positions, so to a screen reader it is only a picture.
    widgets::describe(ui, plot, Role::Image, name);
    let response = ui
        .interact(plot, Id::unique("review graph"), Sense::CLICK)
        .on_hover_cursor(CursorIcon::PointingHand);
    let painter = ui.painter();
    painter.rect_filled(plot, 0.0, palette::well());
    Text::muted("Black", 12.0).paint(ui, Align2::LEFT_TOP, area.left_top());
    Text::muted("White", 12.0).paint(ui, Align2::LEFT_BOTTOM, area.left_bottom());
    let pitch = plot.width() / (turns + 1) as f32;
    let x = |turn: usize| plot.left() + (turn as f32 + 0.5) * pitch;
    let (middle, reach) = (plot.center().y, plot.height() / 2.0);
    for (turn, &verdict) in review.verdicts().iter().enumerate() {
        let (scale, fill) = match verdict {
            Verdict::Proven(_) => (1.0, palette::accent()),
            _ => (0.85, palette::muted()),
        };
        let height = (2.0 * verdict.chance(Colour::Black) - 1.0) * reach * scale;
        let bar = Rect::from_two_pos(pos2(x(turn), middle), pos2(x(turn), middle - height));
        painter.rect_filled(bar.expand2(vec2(pitch * 0.4, 0.0)), 0.0, fill);
    }
    painter.hline(plot.x_range(), middle, Stroke::new(1.0, palette::outline()));
    painter.vline(x(shown), plot.y_range(), Stroke::new(1.5, palette::glow()));
    if let Some(mistake) = review.mistake() {
        painter.circle(
            pos2(x(mistake.turn + 1), middle),
            4.0,
            palette::marker(),
            Stroke::new(1.0, palette::well()),
        );
    }
    let at = response
        .interact_pointer_pos()
        .filter(|_| response.clicked())?;
    Some((((at.x - plot.left()) / pitch) as usize).min(turns))
}
