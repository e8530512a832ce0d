//! A page that lists rows, worked by keys or by the mouse.

use eframe::egui::{Align2, Rangef, Rect, Ui, vec2};

use super::{
    row::{PITCH, Row, RowInput},
    scroll::Scroll,
    stage,
    widgets::Text,
};

const PAGE: usize = 8;

/// Which row is selected. Rows are made only when they are in sight, so there may be very many.
#[derive(Default)]
pub(crate) struct List {
    pub(crate) selected: usize,
    scroll: Scroll,
    /// Whether a row is selected by pointing at it, so that its explanation shows.
    follows_pointer: bool,
}

impl List {
    pub(crate) fn following_the_pointer() -> Self {
        Self {
            follows_pointer: true,
            ..Self::default()
        }
    }

    /// Moves among `count` rows if `code` is a key that does, and says whether it is.
    pub(crate) fn key(&mut self, code: &str, count: usize) -> bool {
        let Some(last) = count.checked_sub(1) else {
            return false;
        };
        let index = match code {
            "ArrowUp" => (self.selected + last) % count,
            "ArrowDown" | "Tab" => (self.selected + 1) % count,
            "PageUp" => self.selected.saturating_sub(PAGE),
            "PageDown" => (self.selected + PAGE).min(last),
            _ => return false,
        };
        self.select(index);
        true
    }

    /// Also scrolls to the row.
    pub(crate) fn select(&mut self, index: usize) {
        self.selected = index;
        let top = index as f32 * PITCH;
        self.scroll.reveal(Rangef::new(top, top + PITCH));
    }

    /// Draws the rows, and returns what the mouse did to one. Unless it is `active`, none is
    /// shown as selected.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        (count, active): (usize, bool),
        row: impl Fn(usize) -> Row,
    ) -> Option<(usize, RowInput)> {
        let selected = active.then_some(self.selected);
        let pointing = self.follows_pointer
            && ui.input(|input| input.pointer.delta().length() > 0.0 && !input.pointer.any_down());
        let mut pointed = None;
        let done = self.scroll.show(ui, view, |ui, area| {
            let first = ((view.top() - area.top()) / PITCH) as usize;
            let mut done = None;
            for index in (first..count).take((view.height() / PITCH) as usize + 2) {
                let corner = area.min + vec2(0.0, index as f32 * PITCH);
                let rect = Rect::from_min_size(corner, vec2(area.width(), PITCH - 6.0));
                let input = row(index).show(ui, rect, selected == Some(index));
                done = input.map(|input| (index, input)).or(done);
                if pointing && ui.rect_contains_pointer(rect) {
                    pointed = Some(index);
                }
            }
            area.min.y += count as f32 * PITCH;
            done
        });
        if let Some(index) = done.map(|(index, _)| index).or(pointed) {
            self.selected = index;
            ui.ctx().request_repaint();
        }
        done
    }
}

/// Where the parts of such a page go.
pub(crate) struct ListLayout {
    pub(crate) rows: Rect,
    pub(crate) remark: Rect,
    /// From the right.
    pub(crate) buttons: [Rect; 2],
}

impl ListLayout {
    /// Draws the heading.
    pub(crate) fn show(ui: &Ui, heading: &str) -> Self {
        if stage::is_compact(ui) {
            return Self::compact(ui, heading);
        }
        let corner = stage::rect(ui).min;
        let place =
            |x, y, width, height| Rect::from_min_size(corner + vec2(x, y), vec2(width, height));
        Text::bold(heading, 32.0).fit(vec2(720.0, 48.0)).announce(
            ui,
            Align2::LEFT_CENTER,
            corner + vec2(120.0, 56.0),
        );
        Self {
            rows: place(120.0, 96.0, 720.0, 9.0 * PITCH),
            remark: place(138.0, 534.0, 684.0, 56.0),
            buttons: [660.0, 468.0].map(|x| place(x, 598.0, 180.0, 42.0)),
        }
    }

    fn compact(ui: &Ui, heading: &str) -> Self {
        let page = stage::rect(ui).shrink(10.0);
        let head = page.with_max_y(page.top() + 40.0);
        Text::bold(heading, 24.0).fit(head.size()).announce(
            ui,
            Align2::LEFT_CENTER,
            head.left_center(),
        );
        let foot = page.with_min_y(page.bottom() - stage::FINGER);
        let height = if page.height() > page.width() {
            84.0
        } else {
            40.0
        };
        let remark = Rect::from_x_y_ranges(page.x_range(), foot.top() - height..=foot.top() - 4.0);
        let middle = foot.center().x;
        Self {
            // The scroll bar stands to the right of the rows.
            rows: Rect::from_min_max(head.left_bottom(), remark.right_top() - vec2(16.0, 6.0)),
            remark,
            buttons: [foot.with_min_x(middle + 4.0), foot.with_max_x(middle - 4.0)],
        }
    }
}

/// `text` with its middle left out if it has over `most` characters.
pub(crate) fn elide(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.to_owned();
    }
    let (head, tail) = (&letters[..most / 2], &letters[letters.len() - most / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}
