//! A questionnaire, answered by mouse or by keyboard.

mod card;
mod draft;

use eframe::egui::{self, Id, ImeEvent, Rangef, Rect, Ui};
use fourfive_study::{Answer, Question, QuestionKind, Questionnaire, Text as Word, Texts};

use self::{
    card::Card,
    draft::{Draft, Scale},
};
use super::{layout::Layout, markdown, materials::Materials};
use crate::{
    look::{palette, scroll::Scroll, stage, widgets::Text},
    screens::words::Words,
};

/// The answers given so far. None is given by default.
#[derive(Default)]
pub(super) struct Form {
    /// Tells its fields from those of other forms.
    stage: usize,
    drafts: Vec<Draft>,
    /// The question that keys answer.
    current: usize,
    /// Whether the current question is to be scrolled to.
    reveal: bool,
    /// The digits typed so far on the current scale.
    digits: i64,
    /// Whether a digit is the study's trigger. A slider's number, typed without it, would be wrong.
    lacks_a_digit: bool,
    /// Whether going on was tried, after which what is missing is marked.
    checked: bool,
    /// Held until the fields have had the text that was typed before them.
    keys: Vec<String>,
    /// Whether an input method is using the keys to put a character together.
    composing: bool,
    scroll: Scroll,
}

impl Form {
    pub(super) fn new(session: &fourfive_study::Session) -> Self {
        let triggers = |digit| {
            ["Digit", "Numpad"]
                .iter()
                .any(|row| session.is_trigger(&format!("{row}{digit}")))
        };
        Self {
            stage: session.stage(),
            lacks_a_digit: (0..=9).any(triggers),
            ..Self::default()
        }
    }

    /// Takes a press, which acts in the next [`show`](Self::show).
    pub(super) fn press(&mut self, code: &str) {
        self.keys.push(code.to_owned());
    }

    /// Draws the form, and returns the answers once the participant goes on with a full set.
    /// Clicks on its button count only if it is `settled`.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        asked: &Questionnaire,
        words: Words<'_>,
        materials: &Materials,
        settled: bool,
    ) -> Option<Vec<Answer>> {
        let questions = &asked.questions;
        self.drafts.resize(questions.len(), Draft::default());
        let (mut keys, shift) = (self.take_keys(ui), ui.input(|input| input.modifiers.shift));
        let mut go_on = self.keys_before_typing(ui, &mut keys, shift, questions);
        let mut layout = Layout::wide(ui, &asked.page.title);
        let mut scroll = std::mem::take(&mut self.scroll);
        let reveal = std::mem::take(&mut self.reveal);
        let span = scroll.show(ui, layout.body, |ui, area| {
            let top = area.top();
            markdown::show(ui, area, &asked.page.text, materials);
            let span = self.cards(ui, area, questions, words.texts);
            Rangef::new(span.min - top, span.max - top)
        });
        self.scroll = scroll;
        if reveal {
            self.scroll.reveal(span);
        }
        layout.scroll_hint(ui, &self.scroll, words);
        go_on |= layout.button(ui, words.button(Word::Continue, "Enter").primary()) && settled;
        self.advise(ui, &layout, questions, words.texts);

        for code in &keys {
            go_on = go_on || self.key(code, shift, questions);
        }
        if reveal || !keys.is_empty() {
            ui.ctx().request_repaint();
        }
        go_on.then(|| self.submit(questions, words.texts))?
    }

    /// Returns the heights between which the current question lies.
    fn cards(
        &mut self,
        ui: &mut Ui,
        area: &mut Rect,
        questions: &[Question],
        texts: &Texts,
    ) -> Rangef {
        let (mut span, mut used) = (Rangef::point(area.top()), None);
        for (index, (question, draft)) in questions.iter().zip(&mut self.drafts).enumerate() {
            area.min.y += if index > 0 { 14.0 } else { 0.0 };
            let (top, current) = (area.top(), index == self.current);
            let complaint = draft.answer(question, texts).err().filter(|_| self.checked);
            let id = Id::unique(("question", self.stage, index));
            if (Card {
                id,
                question,
                draft,
                current,
                complaint,
                texts,
            })
            .show(ui, area)
            {
                used = Some(index);
            }
            if current {
                span = Rangef::new(top, area.top());
            }
        }
        // Nothing scrolls under the mouse, or a double click would answer another question.
        if let Some(index) = used {
            (self.current, self.digits) = (index, 0);
        }
        span
    }

    fn advise(&self, ui: &Ui, layout: &Layout, questions: &[Question], texts: &Texts) {
        let open = self
            .drafts
            .iter()
            .zip(questions)
            .filter(|(draft, question)| draft.answer(question, texts).is_err())
            .count();
        if self.checked && open > 0 {
            let missing = texts
                .get(Word::AnswersMissing)
                .replace("{count}", &open.to_string());
            return layout.aside(ui, Text::body(&missing, 16.0).colour(palette::ALERT));
        }
        if stage::is_compact(ui) {
            return;
        }
        let mut hint = texts
            .get(match questions[self.current].kind {
                QuestionKind::Likert { .. } => Word::RatingHint,
                QuestionKind::Slider { .. } => Word::SliderHint,
                QuestionKind::Choice { .. } => Word::ChoiceHint,
                QuestionKind::Number { .. } | QuestionKind::Text => Word::TypingHint,
            })
            .to_owned();
        if questions.len() > 1 {
            hint = format!("{hint}\n{}", texts.get(Word::QuestionsHint));
        }
        layout.aside(ui, Text::muted(&hint, 15.0));
    }

    /// The presses since the last frame, unless an input method has used them.
    fn take_keys(&mut self, ui: &Ui) -> Vec<String> {
        let mut used = self.composing;
        ui.input(|input| {
            for event in &input.events {
                match event {
                    egui::Event::Ime(ImeEvent::Preedit { text, .. }) => {
                        self.composing = !text.is_empty()
                    }
                    egui::Event::Ime(_) | egui::Event::PointerButton { .. } => {
                        self.composing = false
                    }
                    _ => {}
                }
                used |= self.composing;
            }
        });
        let keys = std::mem::take(&mut self.keys);
        if used { Vec::new() } else { keys }
    }

    /// A slow frame brings several keys at once. Those that lead to a field must act before it is
    /// drawn, or it would miss its first characters. Takes them out of `keys`.
    fn keys_before_typing(
        &mut self,
        ui: &Ui,
        keys: &mut Vec<String>,
        shift: bool,
        questions: &[Question],
    ) -> bool {
        let turns =
            |code: &String| matches!(code.as_str(), "Enter" | "Tab" | "ArrowUp" | "ArrowDown");
        let mut go_on = false;
        while !go_on
            && !keys.iter().all(turns)
            && (turns(&keys[0]) || Scale::of(&questions[self.current].kind).is_some())
        {
            let code = keys.remove(0);
            go_on |= self.key(&code, shift, questions);
            if code.starts_with("Digit") {
                // It has answered a scale, and is not also to be typed into the next field.
                ui.input_mut(|input| {
                    let text = input
                        .events
                        .iter()
                        .position(|event| matches!(event, egui::Event::Text(_)));
                    text.map(|index| input.events.remove(index))
                });
            }
        }
        go_on
    }

    /// Says whether the key asks to go on.
    fn key(&mut self, code: &str, shift: bool, questions: &[Question]) -> bool {
        let (current, count) = (self.current, questions.len());
        match (code, Scale::of(&questions[current].kind)) {
            ("Enter", None) if current + 1 < count => self.turn_to(current + 1),
            ("Enter", _) => return true,
            ("ArrowUp", _) => self.turn_to(current.saturating_sub(1)),
            ("ArrowDown", _) => self.turn_to(current + 1),
            ("Tab", _) => self.turn_to((current + if shift { count - 1 } else { 1 }) % count),
            ("PageUp" | "PageDown", _) => self.scroll.key(code),
            (_, Some(scale)) => self.scale_key(code, scale, &questions[current].kind),
            (_, None) => self.reveal = true,
        }
        false
    }

    fn scale_key(&mut self, code: &str, scale: Scale, kind: &QuestionKind) {
        let old = self.drafts[self.current].place;
        let start = if matches!(kind, QuestionKind::Choice { .. }) {
            0
        } else {
            scale.last / 2
        };
        let digit = code
            .strip_prefix("Digit")
            .and_then(|digit| digit.parse::<i64>().ok())
            .filter(|_| !(self.lacks_a_digit && matches!(kind, QuestionKind::Slider { .. })));
        let longer = digit
            .map(|digit| self.digits * 10 + digit)
            .filter(|&value| value <= scale.value(scale.last));
        self.digits = longer.or(digit).unwrap_or(0);
        self.drafts[self.current].place = match code {
            "ArrowLeft" => Some(old.map_or(start, |place| place.saturating_sub(1))),
            "ArrowRight" => Some(old.map_or(start, |place| (place + 1).min(scale.last))),
            "Home" => Some(0),
            "End" => Some(scale.last),
            "Backspace" | "Delete" => None,
            _ if digit.is_some() && scale.place(self.digits).is_some() => scale.place(self.digits),
            _ => return,
        };
        self.reveal = true;
        // On a longer scale a second digit may follow.
        if digit.is_some() && scale.value(scale.last) < 10 {
            self.turn_to(self.current + 1);
        }
    }

    fn turn_to(&mut self, index: usize) {
        (self.current, self.digits, self.reveal) = (index.min(self.drafts.len() - 1), 0, true);
    }

    /// The answers if each will do. Otherwise turns to the first that will not.
    fn submit(&mut self, questions: &[Question], texts: &Texts) -> Option<Vec<Answer>> {
        self.checked = true;
        let answers = self.drafts.iter().zip(questions).enumerate();
        let answers: Result<_, _> = answers
            .map(|(index, (draft, question))| draft.answer(question, texts).map_err(|_| index))
            .collect();
        answers.map_err(|open| self.turn_to(open)).ok()
    }
}
