//! The last screen: how the session ended, the debrief, and what to send back.

use std::time::Duration;

use eframe::egui::{Align2, OpenUrl, Rect, Ui, ViewportCommand, vec2};
use fourfive_study::{Debrief, Outcome, Session, Text as Word, Texts};

use super::{
    layout::{Layout, paragraph},
    markdown,
    materials::Materials,
};
use crate::{
    look::{
        palette,
        scroll::Scroll,
        widgets::{self, Button, Text},
    },
    platform::{Event, Platform, Saved},
    screens::words::Words,
};

/// One press too many on the last question must not close the window before it is read.
const READING_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Closing {
    pub(super) texts: Texts,
    participant: String,
    /// `None` if the session was stopped because it could not be recorded.
    outcome: Option<Outcome>,
    debrief: Option<Debrief>,
    materials: Materials,
    saved: Saved,
    shown_at: Duration,
    scroll: Scroll,
    /// Until the debrief's link has been opened, Enter opens it instead of closing the window.
    link_waits: bool,
    enter: bool,
    escape: bool,
}

impl Closing {
    pub(super) fn new(
        session: &Session,
        outcome: Option<Outcome>,
        saved: Saved,
        materials: Materials,
        now: Duration,
    ) -> Self {
        let outcome = outcome.filter(|_| !matches!(saved, Saved::CutShort { .. }));
        let debrief = outcome.and(session.debrief()).cloned();
        Self {
            texts: session.study().texts.clone(),
            participant: session.enrolment().participant.to_string(),
            outcome,
            link_waits: debrief
                .as_ref()
                .is_some_and(|debrief| debrief.link.is_some()),
            debrief,
            materials,
            saved,
            shown_at: now,
            scroll: Scroll::default(),
            enter: false,
            escape: false,
        }
    }

    pub(super) fn state(&self) -> &'static str {
        self.outcome.map_or("stopped", |_| "finished")
    }

    pub(super) fn event(&mut self, event: &Event) {
        if let Event::Key(key) = event
            && let Some(code) = key
                .pressed()
                .filter(|_| key.at >= self.shown_at + READING_TIME)
        {
            self.enter |= code == "Enter";
            self.escape |= code == "Escape";
            self.scroll.key(code);
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, platform: &dyn Platform) {
        let words = Words {
            texts: &self.texts,
            platform,
        };
        let (title, text) = match self.outcome {
            Some(Outcome::Completed) => (Word::FinishedTitle, Word::FinishedText),
            Some(Outcome::Withdrawn) => (Word::WithdrawnTitle, Word::WithdrawnText),
            Some(Outcome::Declined) => (Word::DeclinedTitle, Word::DeclinedText),
            None => (Word::StoppedTitle, Word::StoppedText),
        };
        let completed = self.outcome == Some(Outcome::Completed);
        let mut layout = match &self.debrief {
            Some(debrief) if completed && !debrief.page.title.is_empty() => {
                Layout::wide(ui, &debrief.page.title)
            }
            Some(_) => Layout::wide(ui, words.get(title)),
            None if self.outcome == Some(Outcome::Declined) => {
                Layout::narrow(ui, words.get(title), 260.0)
            }
            None => Layout::narrow(
                ui,
                words.get(title),
                if self.outcome.is_some() { 400.0 } else { 500.0 },
            ),
        };
        let mut scroll = std::mem::take(&mut self.scroll);
        scroll.show(ui, layout.body, |ui, area| self.body(ui, area, text));
        layout.scroll_hint(ui, &scroll, words);
        self.scroll = scroll;

        let (now, enter) = (platform.now(), std::mem::take(&mut self.enter));
        let settled = now >= self.shown_at + READING_TIME;
        let close = if self.link_waits {
            layout.other_button(ui, words.button(Word::Close, "Escape"))
        } else {
            layout.button(ui, words.button(Word::Close, "Enter").primary()) || enter
        };
        if let Some(Debrief {
            link: Some(link),
            link_text,
            ..
        }) = &self.debrief
        {
            let open = if self.link_waits {
                layout.button(ui, Button::new(link_text, &words.key("Enter")).primary()) || enter
            } else {
                layout.other_button(ui, Button::new(link_text, ""))
            };
            if open && settled {
                ui.ctx().open_url(OpenUrl::new_tab(link));
                ui.ctx().request_repaint();
                (self.link_waits, self.shown_at) = (false, now);
            }
        }
        if close && settled || self.escape {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn body(&self, ui: &Ui, area: &mut Rect, text: Word) {
        let text = self.texts.get(text).replace("{id}", &self.participant);
        paragraph(ui, area, Text::body(&text, 19.0), 14.0);
        if let Some(debrief) = &self.debrief {
            markdown::show(ui, area, &debrief.page.text, &self.materials);
            // For a computer on which no browser opens.
            if let Some(link) = &debrief.link {
                paragraph(ui, area, Text::muted(link, 15.0), 14.0);
            }
        }
        let (request, path, cause) = match &self.saved {
            _ if self.outcome == Some(Outcome::Declined) => return,
            Saved::Packed(archive) => (Word::SendBack, archive, None),
            Saved::Unpacked { folder, cause } => (Word::SendFolder, folder, Some(cause)),
            Saved::CutShort { folder, cause } => (Word::SavedIn, folder, Some(cause)),
        };
        if let Some(cause) = cause {
            paragraph(
                ui,
                area,
                Text::body(cause, 15.0).colour(palette::ALERT),
                14.0,
            );
        }
        paragraph(ui, area, Text::body(self.texts.get(request), 19.0), 12.0);
        let path = path.display().to_string();
        let path = Text::bold(&path, 17.0)
            .colour(palette::ACCENT)
            .wrap(area.width() - 40.0);
        let card = area.with_max_y(area.top() + path.size(ui).y + 36.0);
        widgets::panel(ui, card);
        path.show(
            ui,
            Align2::LEFT_CENTER,
            card.left_center() + vec2(20.0, 0.0),
        );
        area.min.y = card.bottom();
    }
}
