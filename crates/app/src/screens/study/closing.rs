//! The last screen: how the session ended, and what to send back.

use std::time::Duration;

use eframe::egui::{Align2, Ui, ViewportCommand, vec2};
use fourfive_study::{Outcome, Text as Word, Texts};

use super::layout::{Layout, paragraph, sentence};
use crate::{
    look::{
        palette,
        widgets::{self, Button, Text},
    },
    platform::{Event, Saved},
};

/// One press too many on the last question must not close the window before it is read.
const READING_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Closing {
    texts: Texts,
    /// `None` if the session was stopped because it could not be recorded.
    outcome: Option<Outcome>,
    saved: Saved,
    shown_at: Duration,
    done: bool,
}

impl Closing {
    pub(super) fn new(texts: Texts, outcome: Option<Outcome>, saved: Saved, now: Duration) -> Self {
        Self {
            texts,
            outcome: outcome.filter(|_| !matches!(saved, Saved::CutShort { .. })),
            saved,
            shown_at: now,
            done: false,
        }
    }

    pub(super) fn state(&self) -> &'static str {
        self.outcome.map_or("stopped", |_| "finished")
    }

    pub(super) fn event(&mut self, event: &Event) {
        if let Event::Key(key) = event {
            self.done |= key.pressed() == Some("Enter") && key.at >= self.shown_at + READING_TIME;
        }
    }

    pub(super) fn ui(&self, ui: &Ui, now: Duration) {
        let (title, text) = match self.outcome {
            Some(Outcome::Completed) => (Word::FinishedTitle, Word::FinishedText),
            Some(Outcome::Withdrawn | Outcome::Declined) => {
                (Word::WithdrawnTitle, Word::WithdrawnText)
            }
            None => (Word::StoppedTitle, Word::StoppedText),
        };
        let (request, path, cause) = match &self.saved {
            Saved::Packed(archive) => (Word::SendBack, archive, None),
            Saved::Unpacked { folder, cause } | Saved::CutShort { folder, cause } => {
                (Word::SendFolder, folder, Some(sentence(cause)))
            }
        };
        let height = if cause.is_some() { 480.0 } else { 380.0 };
        let layout = Layout::narrow(ui, self.texts.get(title), height);
        let mut body = layout.body;
        paragraph(ui, &mut body, Text::body(self.texts.get(text), 19.0), 16.0);
        if let Some(cause) = &cause {
            let cause = Text::body(cause, 15.0).colour(palette::ALERT);
            paragraph(ui, &mut body, cause, 16.0);
        }
        paragraph(
            ui,
            &mut body,
            Text::body(self.texts.get(request), 19.0),
            12.0,
        );
        let card = body.with_max_y(body.top() + 88.0);
        widgets::panel(ui, card);
        Text::bold(&path.display().to_string(), 17.0)
            .colour(palette::ACCENT)
            .wrap(card.width() - 40.0)
            .show(
                ui,
                Align2::LEFT_CENTER,
                card.left_center() + vec2(20.0, 0.0),
            );

        let close = Button::new(self.texts.get(Word::Close), "Enter").primary();
        let clicked = close.show(ui, layout.button) && now >= self.shown_at + READING_TIME;
        if clicked || self.done {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
