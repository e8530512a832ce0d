//! Draws ratings as the rows of a grid, under their labels.

use eframe::egui::{Align2, Rect, Shape, StrokeKind, Ui, epaint::RectShape, vec2};
use fourfive_study::{Question, QuestionKind, Text as Word};

use super::card::{Card, OPTION_MARGINS, column_labels, ends};
use crate::{
    look::{
        palette, stage,
        widgets::{Button, Text},
    },
    screens::study::layout::paragraph,
};

/// The labels come again after this many rows, so that a view that is scrolled still has them.
const ROWS_UNDER_LABELS: usize = 6;
const GAP: f32 = 6.0;

/// The place of the question `index` in its grid, from 0.
pub(super) fn row(questions: &[Question], index: usize) -> Option<usize> {
    let own = &questions[index];
    own.grid.as_ref()?;
    let above = questions[..index].iter().rev();
    Some(
        above
            .take_while(|it| (&it.grid, &it.kind) == (&own.grid, &own.kind))
            .count(),
    )
}

impl Card<'_> {
    /// Draws the row `row` of a grid, and what stands above it. A phone gets a card for each row.
    pub(super) fn in_grid(mut self, ui: &mut Ui, area: &mut Rect, row: usize) -> bool {
        let question = self.question;
        if let Some(heading) = question
            .grid
            .as_ref()
            .filter(|it| row == 0 && !it.is_empty())
        {
            paragraph(ui, area, Text::bold(heading, 20.0).marked(), 8.0);
        }
        let (
            QuestionKind::Likert {
                points,
                low,
                high,
                labels,
            },
            false,
        ) = (&question.kind, stage::is_compact(ui))
        else {
            return self.show(ui, area);
        };
        let points = usize::from(*points);
        let width = (points as f32 * 88.0).min(area.width() * 0.64);
        let columns = |area: &Rect| {
            area.with_min_x(area.right() - width - GAP)
                .with_max_x(area.right() - GAP)
        };
        if row.is_multiple_of(ROWS_UNDER_LABELS) {
            let mut above = columns(area);
            match labels.is_empty() {
                true => ends(ui, &mut above, low, high),
                false => column_labels(ui, &mut above, labels, Align2::CENTER_BOTTOM),
            }
            area.min.y = above.top() + GAP;
        }
        let backdrop = ui.painter().add(Shape::Noop);
        let mut buttons = columns(area);
        let mut words = area.with_max_x(buttons.left()).shrink2(vec2(14.0, 0.0));
        let text = Text::body(&question.text, 18.0).marked();
        let height = Text::body(&question.text, 18.0)
            .marked()
            .wrap(words.width())
            .size(ui)
            .y;
        let button = Text::bold("1", 19.0).size(ui).y + OPTION_MARGINS;
        let least = button + 2.0 * GAP;
        words.min.y += ((least - height) / 2.0).max(8.0);
        paragraph(ui, &mut words, text, 0.0);
        let mut used = self.row_remark(ui, &mut words);
        let rect = area.with_max_y((words.top() + 8.0).max(area.top() + least));
        buttons.min.y = rect.center().y - button / 2.0;
        let numbers: Vec<_> = (1..=points).map(|point| point.to_string()).collect();
        used |= self.options(ui, &mut buttons, &numbers, points);
        area.min.y = rect.bottom();
        let edge = self.edge();
        let shape = RectShape::new(rect, 12.0, palette::panel(), edge, StrokeKind::Inside);
        ui.painter().set(backdrop, shape);
        used
    }

    /// Under an item's words: what is missing, that it is optional, or a way to take its answer back.
    fn row_remark(&mut self, ui: &Ui, words: &mut Rect) -> bool {
        if let Some(complaint) = &self.complaint {
            paragraph(
                ui,
                words,
                Text::body(complaint, 15.0).colour(palette::alert()),
                0.0,
            );
        }
        if self.question.required {
            return false;
        }
        let rect = Rect::from_min_size(words.min + vec2(0.0, 2.0), vec2(120.0, 30.0));
        words.min.y = rect.bottom();
        if self.draft.place.is_none() {
            let note = Text::muted(self.texts.get(Word::Optional), 15.0).fit(rect.size());
            note.show(ui, Align2::LEFT_CENTER, rect.left_center());
            return false;
        }
        let button = Button::new(
            self.texts.get(Word::Clear),
            self.texts.get(Word::KeycapDelete),
        );
        let cleared = button.without_keycap().show(ui, rect);
        self.draft.place.take_if(|_| cleared).is_some()
    }
}
