//! Rating scales, answered by mouse, digits or arrows.

use std::collections::BTreeMap;

use eframe::egui::{Align2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use fourfive_study::{Answer, Question, QuestionKind, Questionnaire, Text as Word, Texts};

use super::layout::Layout;
use crate::{
    look::{
        palette,
        widgets::{self, Button, Text},
    },
    platform::Event,
};

const HEIGHT: f32 = 176.0;
const GAP: f32 = 16.0;

/// The answers given so far. None is given by default.
#[derive(Default)]
pub(super) struct Form {
    /// By the question's index.
    answers: BTreeMap<usize, u8>,
    /// The question that keys answer.
    current: usize,
}

impl Form {
    /// The answers if there is one to each question. Otherwise turns to the first that lacks one.
    pub(super) fn submit(&mut self, questions: &[Question]) -> Option<Vec<Answer>> {
        match (0..questions.len()).find(|index| !self.answers.contains_key(index)) {
            Some(open) => {
                self.current = open;
                None
            }
            None => Some(
                self.answers
                    .values()
                    .map(|&point| Answer::Number(point.into()))
                    .collect(),
            ),
        }
    }

    pub(super) fn key(&mut self, event: &Event, questions: &[Question]) {
        let (Some(code), Some(question)) = (event.pressed(), questions.get(self.current)) else {
            return;
        };
        match code {
            "ArrowUp" => self.current = self.current.saturating_sub(1),
            "ArrowDown" => self.current = (self.current + 1).min(questions.len() - 1),
            "Tab" => self.current = (self.current + 1) % questions.len(),
            "ArrowLeft" => self.step(-1, likert(question).0),
            "ArrowRight" => self.step(1, likert(question).0),
            _ => {
                if let Some(point) =
                    (1..=likert(question).0).find(|&n| event.digit() == Some(n.into()))
                {
                    self.answer(self.current, point, questions);
                }
            }
        }
    }

    /// The first step lands on the middle of the scale.
    fn step(&mut self, by: i8, points: u8) {
        self.answers
            .entry(self.current)
            .and_modify(|point| *point = point.saturating_add_signed(by).max(1).min(points))
            .or_insert(points.div_ceil(2));
    }

    fn answer(&mut self, index: usize, point: u8, questions: &[Question]) {
        self.answers.insert(index, point);
        self.current = (index + 1).min(questions.len() - 1);
    }

    /// Draws the form, and returns the answers if its button was clicked.
    /// If not all questions fit, those up to the current one do.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        asked: &Questionnaire,
        texts: &Texts,
    ) -> Option<Vec<Answer>> {
        let Layout {
            body,
            aside,
            button,
        } = Layout::wide(ui, &asked.page.title, 530.0);
        let questions = &asked.questions;
        let room = (((body.height() + GAP) / (HEIGHT + GAP)) as usize).max(1);
        let first = (self.current + 1).saturating_sub(room);
        let mut rect = body.with_max_y(body.top() + HEIGHT);
        for (index, question) in questions.iter().enumerate().skip(first).take(room) {
            let answer = self.answers.get(&index).copied();
            if let Some(point) = scale(ui, rect, question, answer, index == self.current) {
                self.answer(index, point, questions);
            }
            rect = rect.translate(vec2(0.0, HEIGHT + GAP));
        }
        Text::muted(texts.get(Word::RatingHint), 15.0)
            .wrap(aside.width())
            .show(ui, Align2::LEFT_CENTER, aside.left_center());
        let go_on = Button::new(texts.get(Word::Continue), "Enter")
            .primary()
            .enabled(self.answers.len() == questions.len());
        go_on.show(ui, button).then(|| self.submit(questions))?
    }
}

fn likert(question: &Question) -> (u8, &str, &str) {
    match &question.kind {
        QuestionKind::Likert { points, low, high } => (*points, low, high),
        _ => (0, "", ""),
    }
}

/// Draws one question, and returns the point that was clicked.
fn scale(
    ui: &Ui,
    rect: Rect,
    question: &Question,
    answer: Option<u8>,
    current: bool,
) -> Option<u8> {
    widgets::panel(ui, rect);
    if current {
        let edge = Stroke::new(1.5, palette::ACCENT);
        ui.painter()
            .rect_stroke(rect, 12.0, edge, StrokeKind::Inside);
    }
    let inner = rect.shrink2(vec2(28.0, 22.0));
    Text::bold(&question.text, 20.0).wrap(inner.width()).show(
        ui,
        Align2::LEFT_CENTER,
        inner.left_top() + vec2(0.0, 16.0),
    );
    Text::muted(likert(question).1, 15.0).show(ui, Align2::LEFT_BOTTOM, inner.left_bottom());
    Text::muted(likert(question).2, 15.0).show(ui, Align2::RIGHT_BOTTOM, inner.right_bottom());

    let gap = 10.0;
    let step = (inner.width() + gap) / f32::from(likert(question).0);
    let mut clicked = None;
    for point in 1..=likert(question).0 {
        let corner = pos2(
            inner.left() + f32::from(point - 1) * step,
            inner.top() + 50.0,
        );
        let button = Rect::from_min_size(corner, vec2(step - gap, 52.0));
        let name = format!("{} {point}", question.text);
        let focused = current && point == answer.unwrap_or(1);
        if widgets::option(
            ui,
            button,
            &point.to_string(),
            &name,
            answer == Some(point),
            focused,
        ) {
            clicked = Some(point);
        }
    }
    clicked
}
