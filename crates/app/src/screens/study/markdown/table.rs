//! Where the cells of a table go.

use eframe::egui::{Align, Rangef, Rect, Stroke, Ui};
use fourfive_study::Part;
use pulldown_cmark::{Alignment, Tag, TagEnd};

use super::SIZE;
use crate::look::{palette, widgets::Text};

/// Between two columns.
const GUTTER: f32 = 28.0;
/// Above and below a row.
const PADDING: f32 = 8.0;
/// What an image adds to the width of its cell.
const IMAGE: f32 = 160.0;

pub(super) struct TableLayout {
    /// The sides of the page.
    page: Rangef,
    /// In the order of reading.
    columns: Vec<(Rangef, Option<Align>)>,
    /// The column that is being written.
    column: usize,
    /// The top of the row that is being written, and the bottom of its highest cell so far.
    row: Rangef,
}

impl TableLayout {
    /// A table at the top of `area`, of `parts`. A `leftward` one has its first column at the right.
    pub(super) fn new(
        ui: &Ui,
        area: Rect,
        alignments: &[Alignment],
        parts: &[Part],
        leftward: bool,
    ) -> Self {
        let count = alignments.len();
        let mut widths = unwrapped_widths(ui, count, parts);
        share(&mut widths, area.width() - GUTTER * (count - 1) as f32);
        let mut left = area.left();
        let columns = widths.iter().zip(alignments).map(|(width, alignment)| {
            let mut sides = Rangef::new(left, left + width);
            left = sides.max + GUTTER;
            if leftward {
                let mirrored = |x: f32| area.left() + area.right() - x;
                sides = Rangef::new(mirrored(sides.max), mirrored(sides.min));
            }
            match alignment {
                Alignment::None | Alignment::Left => (sides, None),
                Alignment::Center => (sides, Some(Align::Center)),
                Alignment::Right => (sides, Some(Align::Max)),
            }
        });
        Self {
            page: area.x_range(),
            columns: columns.collect(),
            column: 0,
            row: Rangef::point(area.top()),
        }
    }

    /// Narrows `area` to the next cell, and says how its text is aligned, unless at its start.
    pub(super) fn begin_cell(&self, area: &mut Rect) -> Option<Align> {
        let (sides, align) = self.columns[self.column];
        *area = Rect::from_x_y_ranges(sides, self.row.min + PADDING..=area.bottom());
        align
    }

    /// After a row's last cell, rules it off, and `area` is the page below it.
    pub(super) fn end_cell(&mut self, ui: &Ui, area: &mut Rect) {
        self.row.max = self.row.max.max(area.top() + PADDING);
        self.column = (self.column + 1) % self.columns.len();
        if self.column == 0 {
            let line = Stroke::new(1.0, palette::outline());
            let first = self.columns[0].0;
            let sides = first.min.min(area.left())..=first.max.max(area.right());
            ui.painter().hline(sides, self.row.max, line);
            self.row.min = self.row.max;
            *area = Rect::from_x_y_ranges(self.page, self.row.max..=area.bottom());
        }
    }
}

/// The width of each column's widest cell. The parser gives every row `count` cells.
fn unwrapped_widths(ui: &Ui, count: usize, parts: &[Part]) -> Vec<f32> {
    let (mut widths, mut column, mut width) = (vec![0.0_f32; count], 0, 0.0);
    for part in parts {
        match part {
            Part::Words(span) if span.style.code => {
                width += 0.6 * SIZE * span.text.chars().count() as f32;
            }
            Part::Words(span) => width += Text::bold(&span.text, SIZE).size(ui).x,
            Part::Start(Tag::Image { .. }) => width += IMAGE,
            Part::End(TagEnd::TableCell) => {
                widths[column] = widths[column].max(width + 2.0);
                (column, width) = ((column + 1) % count, 0.0);
            }
            _ => {}
        }
    }
    widths
}

/// Narrows the widest columns until all fit `room`.
fn share(widths: &mut [f32], mut room: f32) {
    let mut narrowest_first: Vec<_> = widths.iter_mut().collect();
    narrowest_first.sort_by(|a, b| a.total_cmp(b));
    for (left, width) in (1..=narrowest_first.len()).rev().zip(narrowest_first) {
        *width = width.min(room.max(0.0) / left as f32);
        room -= *width;
    }
}
