//! A question's check-boxes, one under the other.

use eframe::egui::{Align2, Rect, Role, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use fourfive_study::plain_text;

use super::card::Card;
use crate::look::{
    palette, stage,
    widgets::{self, Text},
};

impl Card<'_> {
    /// Says whether one was clicked.
    pub(super) fn checkboxes(&mut self, ui: &Ui, inner: &mut Rect, options: &[String]) -> bool {
        let (asked, mut used) = (plain_text(&self.question.text), false);
        for (place, option) in (0..).zip(options) {
            let label = Text::body(option, 19.0).marked().wrap(inner.width() - 60.0);
            let height = (label.size(ui).y + 16.0).max(stage::FINGER);
            let rect = inner.with_max_y(inner.top() + height);
            inner.min.y = rect.bottom() + 4.0;
            let ticked = self.draft.ticked.contains(&place);
            let focused = self.current && place == self.draft.place.unwrap_or(0);
            let name = format!("{asked} {}", plain_text(option));
            let info = WidgetInfo::selected(Role::CheckBox, true, ticked, &name);
            let response = widgets::control(ui, rect, focused, info);
            let painter = ui.painter();
            let fill = match response.hovered() {
                true => palette::outline(),
                false => palette::raised(),
            };
            let ring = Stroke::new(if focused { 1.5 } else { 0.0 }, palette::accent());
            painter.rect(rect, 10.0, fill, ring, StrokeKind::Inside);
            let middle = rect.left_center() + vec2(24.0, 0.0);
            let square = Rect::from_center_size(middle, vec2(22.0, 22.0));
            if ticked {
                painter.rect_filled(square, 4.0, palette::accent());
                let tick =
                    [vec2(-6.0, 0.0), vec2(-2.0, 5.0), vec2(6.0, -5.0)].map(|to| middle + to);
                painter.add(Shape::line(
                    tick.into(),
                    Stroke::new(2.5, palette::background()),
                ));
            } else {
                let edge = Stroke::new(1.5, palette::muted());
                painter.rect_stroke(square, 4.0, edge, StrokeKind::Inside);
            }
            label.paint(ui, Align2::LEFT_CENTER, middle + vec2(24.0, 0.0));
            if focused {
                *self.focus = Some(rect.y_range());
            }
            if response.clicked() {
                self.draft.toggle(place);
                used = true;
            }
        }
        used
    }
}
