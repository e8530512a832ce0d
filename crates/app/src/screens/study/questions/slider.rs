//! A question's slider. It has no handle until it is answered, so that no value is suggested.

use eframe::egui::{
    Align2, CursorIcon, Rangef, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use fourfive_study::{QuestionKind, plain_text};

use super::{card::Card, draft::Scale};
use crate::look::{
    palette,
    swipe::Swipe,
    widgets::{self, Text},
};

impl Card<'_> {
    /// Says whether it was moved.
    pub(super) fn slider(&mut self, ui: &Ui, inner: &mut Rect, scale: Scale) -> bool {
        let rect = inner.with_max_y(inner.top() + 36.0);
        inner.min.y = rect.bottom();
        let (line, y) = (rect.x_range().shrink(18.0), rect.center().y);
        let info = WidgetInfo {
            value: self.draft.place.map(|place| scale.value(place) as f64),
            ..WidgetInfo::labeled(Role::Slider, true, plain_text(&self.question.text))
        };
        let sense = Sense::CLICK | Sense::DRAG;
        let response = widgets::interact(ui, rect, self.id, sense, self.current, info)
            .on_hover_cursor(CursorIcon::PointingHand);
        let (least, most) = (scale.value(0), scale.value(scale.last));
        widgets::set_range(&response, least as f64..=most as f64);
        if let QuestionKind::Slider { low, high, .. } = &self.question.kind {
            widgets::set_description(&response, || {
                plain_text(&format!("{least}: {low}, {most}: {high}"))
            });
        }
        let moved = self.follow_pointer(ui, &response, line, scale);
        let x = |place: u32| line.min + line.span() * place as f32 / scale.last as f32;
        let painter = ui.painter();
        painter.hline(line, y, Stroke::new(4.0, palette::muted()));
        let stride = if scale.last <= 25 { 1 } else { scale.last };
        for place in (0..=scale.last).step_by(stride as usize) {
            painter.vline(
                x(place),
                y - 9.0..=y + 9.0,
                Stroke::new(1.5, palette::muted()),
            );
        }
        if let Some(place) = self.draft.place {
            let label = scale.value(place).to_string();
            let label = Text::bold(&label, 16.0).colour(palette::background());
            let handle =
                Rect::from_center_size(pos2(x(place), y), vec2(label.size(ui).x + 20.0, 30.0));
            painter.rect_filled(handle, 15.0, palette::accent());
            label.paint(ui, Align2::CENTER_CENTER, handle.center());
        }
        moved
    }

    /// A press alone moves nothing, since a finger may be about to scroll. One that goes on to
    /// scroll after a sideways start puts the answer back.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, line: Rangef, scale: Scale) -> bool {
        let place = &mut self.draft.place;
        if ui.input(|input| input.pointer.any_pressed()) {
            ui.data_mut(|data| data.insert_temp(self.id.with("at press"), *place));
        }
        let Some(pointer) = response.interact_pointer_pos() else {
            return false;
        };
        let dragged = response.dragged() || response.drag_stopped();
        let moves = match Swipe::current(ui) {
            None | Some(Swipe::Sideways) => response.clicked() || dragged,
            Some(Swipe::Resting) => response.clicked() || response.drag_stopped(),
            Some(Swipe::Scrolling) => {
                let before = ui.data(|data| data.get_temp(self.id.with("at press")));
                *place = before.unwrap_or(*place);
                false
            }
        };
        if moves {
            let share = ((pointer.x - line.min) / line.span()).clamp(0.0, 1.0);
            *place = Some((share * scale.last as f32).round() as u32);
        }
        moves
    }
}
