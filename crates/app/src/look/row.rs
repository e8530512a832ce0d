//! One line of a menu.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align, Align2, Id, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::{
    palette, stage,
    widgets::{self, Text, keycap},
};

/// From the top of one row to the top of the next.
pub(crate) const PITCH: f32 = 48.0;

/// What was done to a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowInput {
    Set(u32),
    Open,
    Add,
}

#[derive(Clone)]
pub(crate) enum Control {
    /// One of `count` values, in a ring.
    Ring { at: u32, count: u32 },
    Slider {
        at: u32,
        range: RangeInclusive<u32>,
        step: u32,
    },
    /// Does what the word says.
    Button(&'static str),
    /// Does what the key with this label does.
    Shortcut(&'static str),
    /// Keys that can be changed or added to.
    Keys,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) label: String,
    pub(crate) value: String,
    /// Shown while the row is selected.
    pub(crate) about: &'static str,
    pub(crate) control: Control,
}

impl Row {
    pub(crate) fn new(
        label: &str,
        value: impl ToString,
        control: Control,
        about: &'static str,
    ) -> Self {
        Self {
            label: label.into(),
            value: value.to_string(),
            about,
            control,
        }
    }

    pub(crate) const fn is_slider(&self) -> bool {
        matches!(self.control, Control::Slider { .. })
    }

    /// What its keys do, and their labels.
    pub(crate) fn keys(&self) -> Vec<(&'static str, &'static [&'static str])> {
        match self.control {
            Control::Ring { .. } | Control::Slider { .. } => vec![("Change", &["←", "→"])],
            Control::Button(verb) => vec![(verb, &["Enter"])],
            Control::Shortcut(_) => vec![("Choose", &["Enter"])],
            Control::Keys => vec![("Change", &["Enter"]), ("Add a key", &["→"])],
        }
    }

    pub(crate) fn key(&self, code: &str) -> Option<RowInput> {
        let to = match (&self.control, code) {
            (Control::Button(_) | Control::Shortcut(_) | Control::Keys, "Enter" | "Space") => {
                return Some(RowInput::Open);
            }
            (Control::Keys, "ArrowRight") => return Some(RowInput::Add),
            (Control::Ring { at, count }, "ArrowLeft") => (at + count - 1) % count,
            (Control::Ring { at, count }, "ArrowRight" | "Enter" | "Space") => (at + 1) % count,
            (Control::Slider { at, step, .. }, "ArrowLeft") => at.saturating_sub(1) / step * step,
            (Control::Slider { at, step, .. }, "ArrowRight") => (at / step + 1) * step,
            (Control::Slider { .. }, "Home") => 0,
            (Control::Slider { .. }, "End") => u32::MAX,
            _ => return None,
        };
        self.set(to)
    }

    fn set(&self, to: u32) -> Option<RowInput> {
        match &self.control {
            Control::Slider { at, range, .. } => Some(to.clamp(*range.start(), *range.end()))
                .filter(|to| to != at)
                .map(RowInput::Set),
            _ => Some(RowInput::Set(to)),
        }
    }

    /// Makes the whole row a control, and tells screen readers what it is.
    fn whole(&self, ui: &Ui, rect: Rect, selected: bool) -> Response {
        let name = match self.value.as_str() {
            "" => self.label.clone(),
            value => format!("{}: {value}", self.label),
        };
        let info = match self.control {
            Control::Slider { at, .. } => WidgetInfo::slider(true, at.into(), name),
            _ => WidgetInfo::labeled(Role::Button, true, name),
        };
        let response = widgets::control(ui, rect, selected, info);
        match &self.control {
            Control::Shortcut(key) => widgets::set_shortcut(&response, key),
            Control::Slider { range, .. } => {
                widgets::set_range(&response, (*range.start()).into()..=(*range.end()).into());
            }
            _ => {}
        }
        response
    }

    pub(crate) fn show(&self, ui: &Ui, rect: Rect, selected: bool) -> Option<RowInput> {
        let whole = self.whole(ui, rect, selected);
        let input = self.key("Enter").filter(|_| whole.clicked());
        widgets::panel(ui, rect);
        if selected {
            ui.painter().rect_stroke(
                rect,
                12.0,
                Stroke::new(2.0, palette::accent()),
                StrokeKind::Inside,
            );
        }
        let compact = stage::is_compact(ui);
        if compact && matches!(self.control, Control::Button(_) | Control::Shortcut(_)) {
            self.paint_in_two_lines(ui, rect.shrink2(vec2(18.0, 2.0)));
            return input;
        }
        let at = rect.left_center() + vec2(18.0, 0.0);
        let mut label = Text::body(&self.label, 17.0);
        if compact {
            // What the arrows and the value leave.
            label = label.fit(vec2(rect.width() - 240.0, rect.height() - 4.0));
        }
        label.paint(ui, Align2::LEFT_CENTER, at);
        self.show_value(ui, rect).or(input)
    }

    /// Draws the value, and what changes it, at the right of the row.
    fn show_value(&self, ui: &Ui, rect: Rect) -> Option<RowInput> {
        let arrow = match stage::is_compact(ui) {
            true => vec2(stage::FINGER, rect.height()),
            false => vec2(32.0, 30.0),
        };
        let from_right = |x: f32| rect.right_center() - vec2(x, 0.0);
        let mut input = None;
        let mut button = |x, sign, name: &str, (code, key)| {
            let rect = Rect::from_center_size(from_right(x), arrow);
            let response = small_button(ui, rect, sign, &format!("{name} {}", self.label));
            widgets::set_shortcut(&response, key);
            if response.clicked() {
                input = self.key(code);
            }
        };
        let (left, right) = (("ArrowLeft", "←"), ("ArrowRight", "→"));
        let (anchor, x) = match self.control {
            Control::Button(verb) => {
                let word = Text::bold(verb, 16.0).colour(palette::accent());
                word.paint(ui, Align2::RIGHT_CENTER, from_right(18.0));
                (Align2::RIGHT_CENTER, 96.0)
            }
            Control::Shortcut(key) => {
                if !key.is_empty() {
                    keycap::outlined(ui, Align::Max, from_right(12.0), key, palette::text());
                }
                (Align2::RIGHT_CENTER, 56.0)
            }
            Control::Keys => {
                button(24.0, "+", "Add a key for", right);
                (Align2::RIGHT_CENTER, 56.0)
            }
            Control::Ring { .. } | Control::Slider { .. } => {
                button(204.0, "←", "Previous", left);
                button(24.0, "→", "Next", right);
                (Align2::CENTER_CENTER, 114.0)
            }
        };
        Text::bold(&self.value, 17.0).paint(ui, anchor, from_right(x));
        if stage::is_compact(ui) {
            return input;
        }
        let track = Rect::from_center_size(from_right(340.0), vec2(190.0, 6.0));
        input.or(self.track(ui, track))
    }

    fn paint_in_two_lines(&self, ui: &Ui, room: Rect) {
        let share = if self.value.is_empty() { 1.0 } else { 0.55 };
        let (top, bottom) = room.split_top_bottom_at_fraction(share);
        for (text, line) in [
            (Text::body(&self.label, 16.0), top),
            (Text::muted(&self.value, 13.0), bottom),
        ] {
            text.fit(line.size())
                .paint(ui, Align2::LEFT_CENTER, line.left_center());
        }
    }

    fn track(&self, ui: &Ui, track: Rect) -> Option<RowInput> {
        let Control::Slider {
            at,
            ref range,
            step,
        } = self.control
        else {
            return None;
        };
        let (least, span) = (*range.start() as f32, (range.end() - range.start()) as f32);
        let x = track.left() + track.width() * ((at as f32 - least) / span).min(1.0);
        let painter = ui.painter();
        painter.rect_filled(track, 3.0, palette::outline());
        painter.rect_filled(track.with_max_x(x), 3.0, palette::accent());
        painter.circle_filled(pos2(x, track.center().y), 8.0, palette::accent());
        let id = Id::unique(("track", &self.label));
        let pointer = ui
            .interact(track.expand(14.0), id, Sense::CLICK | Sense::DRAG)
            .interact_pointer_pos()?;
        let value = least + span * (pointer.x - track.left()) / track.width();
        self.set((value / step as f32).round() as u32 * step)
    }
}

fn small_button(ui: &Ui, rect: Rect, sign: &str, name: &str) -> Response {
    let response = widgets::control(
        ui,
        rect,
        false,
        WidgetInfo::labeled(Role::Button, true, name),
    );
    let fill = if response.hovered() {
        palette::outline()
    } else {
        palette::raised()
    };
    let face = Rect::from_center_size(rect.center(), rect.size().min(vec2(36.0, 32.0)));
    ui.painter().rect_filled(face, 8.0, fill);
    Text::bold(sign, 16.0).paint(ui, Align2::CENTER_CENTER, rect.center());
    response
}
