//! The tables of the window: when things were shown, where they lay, and the photodiode's patch.

use std::collections::HashSet;

use fourfive_study::log::{EquipmentRecord, PatchChange, Presented, ScreenLayout, SessionRecord};
use serde_json::{Value, json};

use super::{EquipmentLog, EquipmentTable};
use crate::column::{columns, headings};

const fn event(record: &SessionRecord) -> Option<&EquipmentRecord> {
    match record {
        SessionRecord::Equipment { event, .. } => Some(event),
        _ => None,
    }
}

pub(super) static FRAMES: EquipmentTable = EquipmentTable {
    name: "frames",
    row: "frame that showed another screen, piece or move than the one before",
    takes: |record| matches!(event(record), Some(EquipmentRecord::Presented(_))),
    headings: || headings(FRAME),
    write: |log, add| {
        let mut seen = HashSet::new();
        for (entry, record) in log.equipment() {
            let EquipmentRecord::Presented(record) = record else {
                continue;
            };
            let frame = FrameRow {
                presented_us: entry.time(record.at.presented_us),
                event_us: record.event_us.map(|us| entry.time(us)),
                first: seen.insert((&record.shown, record.event_us))
                    || record.shown.screen == "target",
                record: record.clone(),
            };
            // A game may have ended by the time that the frame of its last move is presented.
            let about_us = frame.event_us.unwrap_or(frame.presented_us);
            add(about_us, &|row| row.cells(FRAME, &frame));
        }
    },
};

pub(super) static LAYOUTS: EquipmentTable = EquipmentTable {
    name: "layouts",
    row: "region of the screen, whenever the layout changed",
    takes: |record| matches!(event(record), Some(EquipmentRecord::Layout(_))),
    headings: || headings(REGION),
    write: |log, add| {
        for (entry, record) in log.equipment() {
            let EquipmentRecord::Layout(layout) = record else {
                continue;
            };
            let [left, top] = layout.place.window_at.unwrap_or_default().map(f64::from);
            let [width, height] = layout.place.window_px.map(f64::from);
            let window = ("window".to_owned(), [left, top, width, height]);
            for (name, rect) in [window].into_iter().chain(layout.regions.clone()) {
                let region = RegionRow {
                    presented_us: entry.time(layout.at.presented_us),
                    name,
                    rect,
                    layout: layout.clone(),
                };
                add(region.presented_us, &|row| row.cells(REGION, &region));
            }
        }
    },
};

pub(super) static PATCH: EquipmentTable = EquipmentTable {
    name: "photodiode",
    row: "frame in which the photodiode's patch changed or had an event",
    takes: |record| matches!(event(record), Some(EquipmentRecord::Patch(_))),
    headings: || headings(CHANGE),
    write: |log, add| {
        let mut white = false;
        for (entry, record) in log.equipment() {
            match record {
                EquipmentRecord::Setup { .. } => white = false,
                EquipmentRecord::Patch(record) => {
                    let change = ChangeRow {
                        presented_us: entry.time(record.at.presented_us),
                        changed: std::mem::replace(&mut white, record.white) != record.white,
                        labels: record.labels.join(" "),
                        record: record.clone(),
                    };
                    add(change.presented_us, &|row| row.cells(CHANGE, &change));
                }
                _ => {}
            }
        }
    },
};

impl EquipmentLog {
    /// BIDS's `StimulusPresentation`, if the lab file has `[screen]`. It tells of the last game's screen.
    pub(crate) fn stimulus_presentation(&self) -> Option<Value> {
        let (mut screen, mut place) = (None, None);
        for (_, record) in self.equipment() {
            match record {
                EquipmentRecord::Setup { settings, .. } => {
                    screen = settings.get("screen").or(screen);
                }
                EquipmentRecord::Layout(it) if it.cell_px.is_some() || place.is_none() => {
                    place = Some(it.place);
                }
                _ => {}
            }
        }
        let (screen, place) = screen.zip(place)?;
        let metres = |key: &str| Some((screen[key].as_f64()? * 1e3).round() / 1e5);
        let mut fields = json!({
            "ScreenDistance": metres("distance_cm"),
            "ScreenSize": metres("width_cm").zip(metres("height_cm")),
            "ScreenResolution": place.screen_px,
            "ScreenRefreshRate": place.refresh_hz,
            "ScreenOrigin": ["top", "left"],
        });
        fields.as_object_mut()?.retain(|_, value| !value.is_null());
        Some(fields)
    }
}

pub(super) struct FrameRow {
    record: Presented,
    presented_us: i64,
    event_us: Option<i64>,
    first: bool,
}

pub(super) struct RegionRow {
    layout: ScreenLayout,
    presented_us: i64,
    name: String,
    rect: [f64; 4],
}

pub(super) struct ChangeRow {
    record: PatchChange,
    presented_us: i64,
    changed: bool,
    labels: String,
}

columns!(FRAME of row: FrameRow {
    /// The frame's number since the window opened.
    frame_number: Integer = row.record.at.frame;
    /// When the system took the finished frame, on the session's clock.
    presented_us: Integer "us" = row.presented_us;
    /// The screen's place among the session's screens, from 0.
    stage: Integer = row.record.shown.stage;
    /// The kind of screen: `page`, `consent`, `questions`, `sound`, `video`, `game`, `fixation`, `rest`,
    /// `countdown`, `watch`, `reaction`, its `target`, `paused`, `withdraw`, `full-screen` or `blank`.
    screen: Text = &row.record.shown.screen;
    /// The latest piece, as the table `pieces` numbers it. A piece that no frame showed has no row.
    piece_number: Integer = row.record.shown.piece_number;
    /// The latest move, as the table `moves` numbers it.
    move_number: Integer = row.record.shown.move_number;
    /// No earlier frame showed it. False when it comes back, as after a pause.
    first_shown: Boolean = row.first;
    /// When the screen, piece or move came, on the session's clock: the time of its marker.
    event_us: Integer "us" = row.event_us;
    /// From the event to the frame that first showed it.
    frame_delay_us: Integer "us" = row.event_us.filter(|_| row.first)
        .map(|us| row.presented_us.saturating_sub(us));
});

columns!(REGION of row: RegionRow {
    /// The number of the first frame with this layout. It holds until the next one.
    frame_number: Integer = row.layout.at.frame;
    /// When the system took that frame, on the session's clock.
    presented_us: Integer "us" = row.presented_us;
    /// `window`, `well`, `above-well`, `next`, `next-1` and so on, `hold`, `garbage-meter`, `opponent`, `score`, `lines`, `level`,
    /// `timer`, `board`, `grid`, `status` or `patch`.
    region_name: Text = &row.name;
    /// The region's left edge, in physical pixels from the screen's.
    left_px: Number "px" = row.rect[0];
    /// The region's top edge, in physical pixels from the screen's.
    top_px: Number "px" = row.rect[1];
    /// The region's width.
    width_px: Number "px" = row.rect[2];
    /// The region's height.
    height_px: Number "px" = row.rect[3];
    /// The side of a cell of the well, or the distance between the lines of Gomoku's grid.
    cell_px: Number "px" = row.layout.cell_px;
    /// How many physical pixels a point of the program's layout took.
    pixels_per_point: Number = row.layout.scale;
    /// The system told where the window was. If not, edges count from the window's corner.
    place_known: Boolean = row.layout.place.window_at.is_some();
    /// The screen's width.
    screen_width_px: Integer "px" = row.layout.place.screen_px.map(|[width, _]| width);
    /// The screen's height.
    screen_height_px: Integer "px" = row.layout.place.screen_px.map(|[_, height]| height);
});

columns!(CHANGE of row: ChangeRow {
    /// The frame's number since the window opened.
    frame_number: Integer = row.record.at.frame;
    /// When the system took the finished frame, on the session's clock.
    presented_us: Integer "us" = row.presented_us;
    /// The patch is white from this frame on, and not black.
    patch_white: Boolean = row.record.white;
    /// The sensor sees an edge. False for an event that came during a flash, and made it longer.
    patch_changed: Boolean = row.changed;
    /// The labels of the frame's events, with spaces between. Empty at the end of a flash.
    patch_markers: Text = &row.labels;
});
