//! The bar to scrub on, which charts a measure of the game.

use std::time::Duration;

use eframe::egui::{
    CursorIcon, Id, Mesh, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, lerp, pos2, remap_clamp,
    vec2,
};
use fourfive_study::log::Timeline;

use super::view;
use crate::look::{palette, tab_ring, widgets};

pub(super) const COLUMNS: u32 = 450;

pub(super) struct Bar {
    duration: Duration,
    /// For each column the height of the chart, from 0 to 1.
    heights: Vec<f32>,
}

impl Bar {
    pub(super) fn new(timeline: &Timeline) -> Self {
        let duration = timeline.duration();
        let heights = view(timeline).chart(duration);
        Self { duration, heights }
    }

    /// Draws the bar, and returns the time under the pointer while that holds it.
    pub(super) fn show(&self, ui: &Ui, rect: Rect, position: Duration) -> Option<Duration> {
        let info = WidgetInfo::slider(true, position.as_secs_f64(), "Position in seconds");
        let (id, focused) = (Id::unique("replay bar"), tab_ring::is_on_the_page(ui));
        let response = widgets::interact(ui, rect, id, Sense::CLICK | Sense::DRAG, focused, info)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        widgets::set_range(&response, 0.0..=self.duration.as_secs_f64());
        let painter = ui.painter();
        let edge = Stroke::new(1.0, palette::raised());
        painter.rect(rect, 8.0, palette::well(), edge, StrokeKind::Inside);

        let chart = rect.shrink(6.0);
        let played = position.div_duration_f32(self.duration.max(Duration::from_micros(1)));
        let head = lerp(chart.x_range(), played);
        // One mesh, since separate rectangles would show seams.
        let mut mesh = Mesh::default();
        let x = |column: usize| lerp(chart.x_range(), column as f32 / COLUMNS as f32);
        for (column, height) in self.heights.iter().enumerate() {
            let top = lerp(chart.bottom() - 2.0..=chart.top(), *height);
            let colour = if x(column) < head {
                palette::accent().lerp_to_gamma(palette::well(), 0.25)
            } else {
                palette::outline()
            };
            let span = Rect::from_x_y_ranges(x(column)..=x(column + 1), top..=chart.bottom());
            mesh.add_colored_rect(span, colour);
        }
        painter.add(mesh);
        let handle =
            Rect::from_center_size(pos2(head, rect.center().y), vec2(3.0, rect.height() + 6.0));
        painter.rect_filled(handle, 1.5, palette::text());

        let pointer = response.interact_pointer_pos()?;
        let share = remap_clamp(pointer.x, chart.x_range(), 0.0..=1.0);
        Some(self.duration.mul_f64(share.into()))
    }
}
