//! Every screen is laid out on a stage of one size, which is scaled to the window. Some have a
//! second, compact layout for phones.

use eframe::egui::{Context, Id, Rect, Ui, Vec2, ViewportCommand, emath::GuiRounding, vec2};

/// In points.
pub(crate) const SIZE: Vec2 = vec2(960.0, 660.0);

/// The least that a compact stage measures.
const UPRIGHT: Vec2 = vec2(376.0, 590.0);
const SIDEWAYS: Vec2 = vec2(640.0, 330.0);

/// Below this the text of the full stage is too small to read.
const LEAST_SCALE: f32 = 0.68;

/// The least height of a control for fingers.
pub(crate) const FINGER: f32 = 44.0;

/// Each scale rasterises the fonts anew, so dragging the window's edge passes through few.
const STEPS_PER_UNIT: f32 = 32.0;

/// Sets the scale at which the stage and `headroom` just fit the window, from the next frame.
/// A screen that `fits_a_phone` gets the compact stage in an upright or small window.
pub(crate) fn fit(ctx: &Context, headroom: f32, fits_a_phone: bool) {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let upright = window.x < window.y;
    let compact = fits_a_phone && (upright || (window / SIZE).min_elem() < LEAST_SCALE);
    ctx.data_mut(|data| data.insert_temp(compact_id(), compact));
    let size = match (compact, upright) {
        (false, _) => SIZE + vec2(0.0, headroom),
        (true, true) => UPRIGHT,
        (true, false) => SIDEWAYS,
    };
    // The margin keeps rounding noise from flipping between two steps.
    let steps = ((window / size).min_elem() * STEPS_PER_UNIT + 0.01).floor();
    ctx.set_zoom_factor((steps / STEPS_PER_UNIT).clamp(0.25, 8.0));
}

fn compact_id() -> Id {
    Id::unique("compact stage")
}

/// Whether the stage is a phone's: the whole window, with controls for fingers and no key caps.
pub(crate) fn is_compact(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(compact_id())).unwrap_or(false)
}

/// Resizes and centres a new window that might not fit the monitor, or would be lost on it.
pub(crate) fn fit_monitor(ctx: &Context) {
    let Some(monitor) = ctx.input(|input| input.viewport().monitor_size) else {
        return;
    };
    let size = first_size(monitor);
    if size != SIZE {
        ctx.send_viewport_cmd(ViewportCommand::InnerSize(size));
        let corner = (monitor - size) / vec2(2.0, 3.0);
        ctx.send_viewport_cmd(ViewportCommand::OuterPosition(corner.to_pos2()));
    }
}

/// It leaves room for the window's frame, and takes at least 60% of the monitor's width or height.
fn first_size(monitor: Vec2) -> Vec2 {
    let whole = (monitor / SIZE).min_elem();
    SIZE * (0.6 * whole).max(1.0).min(0.88 * whole)
}

/// The stage, in the middle of the window.
pub(crate) fn rect(ui: &Ui) -> Rect {
    if is_compact(ui) {
        return ui.ctx().content_rect();
    }
    Rect::from_center_size(ui.max_rect().center(), SIZE).round_to_pixels(ui.pixels_per_point())
}

/// The longest length that is a whole number of pixels and at most `length`.
pub(crate) fn whole_pixels(ui: &Ui, length: f32) -> f32 {
    let scale = ui.pixels_per_point();
    (length * scale).floor().max(1.0) / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_window_suits_its_monitor() {
        for (monitor, size) in [
            (vec2(800.0, 600.0), vec2(704.0, 484.0)),
            (vec2(1920.0, 1080.0), SIZE),
            (vec2(3840.0, 2160.0), vec2(1885.0, 1296.0)),
        ] {
            assert_eq!(first_size(monitor).round(), size);
        }
    }
}
