//! Every screen is laid out on a stage of one size, which is scaled to the window.

use eframe::egui::{Context, Rect, Ui, Vec2, ViewportCommand, emath::GuiRounding, vec2};

/// In points.
pub(crate) const SIZE: Vec2 = vec2(960.0, 660.0);

/// Each scale rasterises the fonts anew, so dragging the window's edge passes through few.
const STEPS_PER_UNIT: f32 = 32.0;

/// Sets the scale at which the stage and `headroom` just fit the window, from the next frame.
pub(crate) fn fit(ctx: &Context, headroom: f32) {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let size = SIZE + vec2(0.0, headroom);
    // The margin keeps rounding noise from flipping between two steps.
    let steps = ((window / size).min_elem() * STEPS_PER_UNIT + 0.01).floor();
    ctx.set_zoom_factor((steps / STEPS_PER_UNIT).clamp(0.25, 8.0));
}

/// Shrinks and centres a new window that, with its frame, might not fit the monitor.
pub(crate) fn fit_monitor(ctx: &Context) {
    let Some(monitor) = ctx.input(|input| input.viewport().monitor_size) else {
        return;
    };
    let scale = (0.88 * monitor / SIZE).min_elem();
    if scale < 1.0 {
        ctx.send_viewport_cmd(ViewportCommand::InnerSize(SIZE * scale));
        let corner = (monitor - SIZE * scale) / vec2(2.0, 3.0);
        ctx.send_viewport_cmd(ViewportCommand::OuterPosition(corner.to_pos2()));
    }
}

/// The stage, in the middle of the window.
pub(crate) fn rect(ui: &Ui) -> Rect {
    Rect::from_center_size(ui.max_rect().center(), SIZE).round_to_pixels(ui.pixels_per_point())
}

/// The longest length that is a whole number of pixels and at most `length`.
pub(crate) fn whole_pixels(ui: &Ui, length: f32) -> f32 {
    let scale = ui.pixels_per_point();
    (length * scale).floor().max(1.0) / scale
}
