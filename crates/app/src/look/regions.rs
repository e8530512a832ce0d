//! Where the parts of a screen were drawn, as the code that draws them tells it.

use std::cell::RefCell;

use eframe::egui::Rect;

/// A part, in points.
#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
pub(crate) struct Region {
    pub(crate) name: String,
    pub(crate) rect: Rect,
    /// The side of a cell, if it is divided into cells.
    pub(crate) cell: Option<f32>,
}

thread_local! {
    /// `None` unless someone collects them.
    static NOTED: RefCell<Option<Vec<Region>>> = const { RefCell::new(None) };
}

/// Begins to collect what is noted.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn collect() {
    NOTED.set(Some(Vec::new()));
}

/// What has been noted since [`collect`].
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn take() -> Vec<Region> {
    NOTED.take().unwrap_or_default()
}

pub(crate) fn note(name: &str, rect: Rect) {
    note_cells(name, rect, None);
}

/// Runs `paint`, and notes none of its regions.
pub(crate) fn unnoted(paint: impl FnOnce()) {
    let noted = NOTED.take();
    paint();
    NOTED.set(noted);
}

pub(crate) fn note_cells(name: &str, rect: Rect, cell: Option<f32>) {
    NOTED.with_borrow_mut(|noted| {
        if let Some(noted) = noted {
            let name = name.to_owned();
            noted.push(Region { name, rect, cell });
        }
    });
}

/// The panel of coming pieces. If it has several `places`, each `slot` high, those too.
pub(crate) fn note_previews(panel: Rect, heading: f32, slot: f32, places: u8) {
    note("next", panel);
    for place in (0..places).filter(|_| places > 1) {
        let top = panel.top() + heading + f32::from(place) * slot;
        let rect = Rect::from_x_y_ranges(panel.x_range(), top..=top + slot);
        note(&format!("next-{}", place + 1), rect);
    }
}

/// Gives the regions that were noted as `name` their own `names`, in order.
pub(crate) fn rename<'a>(name: &str, names: impl Iterator<Item = &'a str>) {
    NOTED.with_borrow_mut(|noted| {
        let alike = noted.iter_mut().flatten().filter(|it| it.name == name);
        for (region, name) in alike.zip(names) {
            region.name = name.to_owned();
        }
    });
}
