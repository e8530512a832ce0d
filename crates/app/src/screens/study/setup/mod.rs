//! Checks the study's files, asks for what the command line left open, and claims the
//! participant's folder.

mod view;

use std::{path::PathBuf, time::Duration};

use eframe::egui::{Context, Ui};
use fourfive_study::{History, IdError, Study, Text};

use super::{
    glyphs,
    materials::{Broken, Loading, Materials},
    sitting::Sitting,
};
use crate::{
    StudyOptions,
    look::scroll::Scroll,
    platform::{Claim, Entry, Event, Platform, Refusal},
    screens::Origin,
};

/// How often the files that are being decoded are looked for.
const POLL: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Begin,
    Back,
}

/// Where set-up leads.
pub(super) enum Next {
    Home,
    Sitting(Box<Sitting>),
}

enum Files {
    Loading(Loading),
    Broken(Broken),
    Ready,
}

pub(crate) struct Setup {
    pub(super) study: Study,
    files: Files,
    materials: Materials,
    missing_glyphs: Option<String>,
    data: PathBuf,
    pilot: bool,
    id: String,
    asks_id: bool,
    music: bool,
    asks_music: bool,
    /// The menu would forget the command line's settings, so only who came from it goes back.
    origin: Origin,
    /// Made as soon as the ID is settled, so that a problem shows at once.
    claim: Option<Claim>,
    refusal: Option<Refusal>,
    /// Until a key is pressed here, any text comes from the key that opened this screen.
    takes_text: bool,
    /// Made by a key, and held until the field has had the text that was typed before it.
    choice: Option<Choice>,
    /// When the question whether to resume came up.
    asked_at: Duration,
    scroll: Scroll,
}

impl Setup {
    pub(super) fn new(options: StudyOptions, origin: Origin, platform: &dyn Platform) -> Self {
        let StudyOptions {
            study,
            participant,
            data,
            music,
            pilot,
        } = options;
        let data = data.unwrap_or_else(|| platform.data_folder());
        let has_music = study
            .conditions
            .iter()
            .any(|condition| condition.music.is_some());
        let asks_music = has_music && study.ask_music && music.is_none();
        Self {
            files: Files::Loading(Loading::start(&study)),
            study,
            materials: Materials::default(),
            missing_glyphs: None,
            data: std::path::absolute(&data).unwrap_or(data),
            pilot,
            asks_id: participant.is_none(),
            id: participant.map(String::from).unwrap_or_default(),
            asks_music,
            music: has_music
                && music.unwrap_or_else(|| !asks_music || platform.sound_problem().is_none()),
            origin,
            claim: None,
            refusal: None,
            takes_text: false,
            choice: None,
            asked_at: Duration::ZERO,
            scroll: Scroll::default(),
        }
    }

    /// A word for the window's title.
    pub(super) fn state(&self) -> &'static str {
        match self.files {
            Files::Loading(_) => "loading",
            _ if self.unfinished().is_some() => "continue?",
            _ => "set-up",
        }
    }

    fn unfinished(&self) -> Option<&History> {
        match &self.claim.as_ref()?.entry {
            Entry::Resume(history) => Some(history),
            Entry::New(_) => None,
        }
    }

    fn misses_sound(&self, platform: &dyn Platform) -> bool {
        let wanted = self
            .unfinished()
            .map_or(self.asks_music || self.music, |history| {
                history.header.music_wanted
            });
        wanted && platform.sound_problem().is_some()
    }

    pub(super) fn event(&mut self, event: &Event) {
        let (Event::Key(key), Files::Ready | Files::Broken(_)) = (event, &self.files) else {
            return;
        };
        let Some(code) = key.pressed() else { return };
        self.takes_text = true;
        match code {
            "Enter" => self.choice = Some(Choice::Begin),
            "Escape" => self.choice = Some(Choice::Back),
            "PageUp" | "PageDown" => self.scroll.key(code),
            "ArrowLeft" | "ArrowRight" if self.asks_id => {}
            "Tab" | "ArrowUp" | "ArrowDown" | "ArrowLeft" | "ArrowRight" if self.asks_music => {
                self.music = !self.music;
            }
            _ => {}
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Next> {
        if self.finish_loading(ui.ctx()) && !self.asks_id {
            self.make_claim(platform);
            let asks = self.asks_id || self.asks_music || self.unfinished().is_some();
            if !asks && self.missing_glyphs.is_none() && !self.misses_sound(platform) {
                return self.begin(platform);
            }
        }
        let choice = self.draw(ui, platform).or(self.choice.take())?;
        ui.ctx().request_repaint();
        match (choice, self.unfinished().is_some()) {
            (Choice::Back, true) => (self.claim, self.asks_id) = (None, true),
            (Choice::Back, false) => return (self.origin == Origin::Menu).then_some(Next::Home),
            (Choice::Begin, _) if !matches!(self.files, Files::Ready) => {}
            // One Enter too many must not add to someone else's session.
            (Choice::Begin, true)
                if self.asks_id && platform.now() < self.asked_at + super::DOUBLE_CLICK => {}
            (Choice::Begin, true) => return self.begin(platform),
            (Choice::Begin, false) => {
                if self.claim.is_none() {
                    self.make_claim(platform);
                }
                if self.unfinished().is_none() {
                    return self.begin(platform);
                }
            }
        }
        None
    }

    /// Says whether the study's files have become ready in this frame.
    fn finish_loading(&mut self, ctx: &Context) -> bool {
        let Files::Loading(loading) = &mut self.files else {
            return false;
        };
        match loading.poll(ctx, &mut self.materials) {
            Ok(false) => ctx.request_repaint_after(POLL),
            Ok(true) => {
                ctx.request_repaint();
                self.missing_glyphs = glyphs::missing(ctx, &self.study);
                self.files = Files::Ready;
            }
            Err(broken) => self.files = Files::Broken(broken),
        }
        matches!(self.files, Files::Ready)
    }

    fn make_claim(&mut self, platform: &mut dyn Platform) {
        let id = self.id.parse().map_err(|error| Refusal {
            text: if matches!(error, IdError::Reserved(_)) {
                Text::IdReserved
            } else {
                Text::IdInvalid
            },
            detail: String::new(),
        });
        match id.and_then(|id| platform.claim(&self.data, &self.study, id, self.pilot)) {
            Ok(claim) => (self.claim, self.refusal) = (Some(claim), None),
            Err(refusal) => (self.refusal, self.asks_id) = (Some(refusal), true),
        }
        self.asked_at = platform.now();
    }

    fn begin(&mut self, platform: &mut dyn Platform) -> Option<Next> {
        let claim = self.claim.take()?;
        let begun = Sitting::begin(
            self.study.clone(),
            claim,
            self.music,
            &mut self.materials,
            platform,
        );
        let sitting = begun.map_err(|refusal| self.refusal = Some(refusal)).ok()?;
        Some(Next::Sitting(Box::new(sitting)))
    }
}
