//! Asks for what the command line left open, and claims the participant's folder.

use std::path::PathBuf;

use eframe::egui::{self, Align, Rect, Ui, vec2};
use fourfive_study::{Enrolment, Study, Text as Word};

use super::{
    layout::{Layout, paragraph, sentence},
    sitting::Sitting,
};
use crate::{
    StudyOptions,
    look::{
        field, keycap, palette,
        widgets::{self, Button, Text},
    },
    platform::{Event, Platform},
    screens::Origin,
};

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Begin,
    Back,
}

pub(crate) struct Setup {
    study: Study,
    data: PathBuf,
    id: String,
    asks_id: bool,
    pilot: bool,
    music: bool,
    asks_music: bool,
    /// The menu would forget the command line's settings, so only who came from it goes back.
    origin: Origin,
    error: Option<String>,
    /// Until a key is pressed here, any text comes from the key that opened this screen.
    takes_text: bool,
    /// Made by a key, and held until the field has had the text that was typed before it.
    choice: Option<Choice>,
}

impl Setup {
    pub(super) fn new(options: StudyOptions, origin: Origin, platform: &dyn Platform) -> Self {
        let data = options.data.unwrap_or_else(|| platform.data_folder());
        Self {
            study: options.study,
            data,
            pilot: options.pilot,
            asks_id: options.participant.is_none(),
            id: options.participant.map(String::from).unwrap_or_default(),
            asks_music: options.music.is_none(),
            music: options
                .music
                .unwrap_or_else(|| platform.sound_problem().is_none()),
            origin,
            error: None,
            takes_text: false,
            choice: None,
        }
    }

    pub(super) fn has_something_to_show(&self, platform: &dyn Platform) -> bool {
        self.asks_id || self.asks_music || self.misses_sound(platform)
    }

    fn misses_sound(&self, platform: &dyn Platform) -> bool {
        (self.asks_music || self.music) && platform.sound_problem().is_some()
    }

    /// Starts the sitting, or notes why it cannot start.
    pub(super) fn begin(&mut self, platform: &mut dyn Platform) -> Option<Sitting> {
        let begun = self.try_begin(platform);
        self.error = begun.as_ref().err().map(|error| sentence(error));
        self.asks_id |= self.error.is_some();
        begun.ok()
    }

    fn try_begin(&self, platform: &mut dyn Platform) -> Result<Sitting, String> {
        let enrolment = Enrolment {
            participant: self.id.parse().map_err(|error| format!("{error}"))?,
            bot: None,
            pilot: self.pilot,
            slot: None,
            music: self.music,
        };
        Sitting::begin(self.study.clone(), enrolment, &self.data, platform)
    }

    pub(super) fn event(&mut self, event: &Event) {
        let Some(key) = event.pressed() else { return };
        self.takes_text = true;
        match key {
            "Enter" => self.choice = Some(Choice::Begin),
            "Escape" if self.origin == Origin::Menu => self.choice = Some(Choice::Back),
            "ArrowLeft" | "ArrowRight" if self.asks_id => {}
            "Tab" | "ArrowUp" | "ArrowDown" | "ArrowLeft" | "ArrowRight" if self.asks_music => {
                self.music = !self.music;
            }
            _ => {}
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, platform: &dyn Platform) -> Option<Choice> {
        let height = if self.asks_music { 540.0 } else { 410.0 };
        let layout = Layout::narrow(ui, self.study.texts.get(Word::SetupTitle), height);
        let mut body = layout.body;
        self.id_field(ui, &mut body);
        if self.asks_music {
            self.music_question(ui, &mut body);
        }
        let texts = &self.study.texts;
        if self.misses_sound(platform) {
            let notice = Text::body(texts.get(Word::SetupNoSound), 15.0).colour(palette::ACCENT);
            paragraph(ui, &mut body, notice, 12.0);
        }
        let data = self.data.display().to_string();
        let data = texts.get(Word::SetupData).replace("{path}", &data);
        paragraph(ui, &mut body, Text::muted(&data, 15.0), 0.0);

        let start = Button::new(texts.get(Word::Start), "Enter").primary();
        if start.show(ui, layout.button) {
            self.choice = Some(Choice::Begin);
        }
        if self.origin == Origin::Menu && Button::new("Home", "Esc").show(ui, layout.other_button())
        {
            self.choice = Some(Choice::Back);
        }
        self.choice.take()
    }

    fn id_field(&mut self, ui: &mut Ui, body: &mut Rect) {
        let name = self.study.texts.get(Word::SetupId);
        paragraph(ui, body, Text::bold(name, 18.0), 8.0);
        if !self.asks_id {
            return paragraph(ui, body, Text::body(&self.id, 22.0), 28.0);
        }
        if !self.takes_text {
            let is_text = |event: &egui::Event| matches!(event, egui::Event::Text(_));
            ui.input_mut(|input| input.events.retain(|event| !is_text(event)));
        }
        let rect = body.with_max_y(body.top() + 52.0);
        if field::show(ui, rect, name, &mut self.id) {
            self.error = None;
        }
        body.min.y = rect.bottom() + 8.0;
        if let Some(error) = &self.error {
            paragraph(
                ui,
                body,
                Text::body(error, 15.0).colour(palette::ALERT),
                12.0,
            );
        }
        // An error of up to two lines moves nothing.
        body.min.y = body.top().max(rect.bottom() + 62.0);
    }

    fn music_question(&mut self, ui: &Ui, body: &mut Rect) {
        let texts = &self.study.texts;
        paragraph(ui, body, Text::bold(texts.get(Word::SetupMusic), 18.0), 8.0);
        let mut rect = Rect::from_min_size(body.min, vec2(140.0, 52.0));
        for (word, music) in [(Word::Yes, true), (Word::No, false)] {
            let label = texts.get(word);
            if widgets::option(ui, rect, label, label, self.music == music, false) {
                self.music = music;
            }
            rect = rect.translate(vec2(150.0, 0.0));
        }
        let hint = rect.left_center() + vec2(6.0, 0.0);
        keycap::outlined(ui, Align::Min, hint, "Tab", palette::MUTED);
        body.min.y = rect.bottom() + 24.0;
    }
}
