//! Fingers and pens, with the times that the browser gave them.

use eframe::egui::{TouchPhase, pos2};
use wasm_bindgen::{JsCast, JsValue};

use crate::platform::{Event, TouchEvent, dom};

pub(super) const PHASES: [(&str, TouchPhase); 4] = [
    ("pointerdown", TouchPhase::Start),
    ("pointermove", TouchPhase::Move),
    ("pointerup", TouchPhase::End),
    ("pointercancel", TouchPhase::Cancel),
];

/// What a pointer event holds, unless it is a mouse's.
pub(super) fn events(pointer: &web_sys::Event, phase: TouchPhase) -> Vec<Event> {
    let kind = dom::property(pointer, "pointerType");
    if kind != "touch" && kind != "pen" {
        return Vec::new();
    }
    // A browser sends one move a frame, and keeps the finer ones within it.
    let finer = dom::call(pointer, "getCoalescedEvents", &[]);
    let mut parts = finer.map_or(Vec::new(), |all| js_sys::Array::from(&all).to_vec());
    if parts.is_empty() {
        parts.push(pointer.into());
    }
    let number = |of: &JsValue, name: &str| dom::property(of, name).as_f64().unwrap_or_default();
    let scale = dom::window().device_pixel_ratio();
    let event = |part: &JsValue| {
        let [x, y] = ["clientX", "clientY"].map(|axis| (number(part, axis) * scale) as f32);
        Event::Touch(TouchEvent {
            // Safari's may be negative.
            id: number(pointer, "pointerId").to_bits(),
            phase,
            pos: pos2(x, y),
            at: dom::time_of(part.unchecked_ref()),
            clock: "browser-event",
        })
    };
    parts.iter().map(event).collect()
}
