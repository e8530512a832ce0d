//! The platform of a web browser.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use eframe::egui::{Context, DroppedFileHandle};
use fourfive_client::{Network, WebNetwork};
use fourfive_gomoku::Request;
use fourfive_player::PlayerFiles;
use fourfive_sound::{Effect, ScheduledTone, Sound, Tone, Tune};
use fourfive_study::{Asset, Study, Text};

use super::{
    engine::EngineWorker,
    files::{self, Dropped},
    keyboard::Keyboard,
    media::MediaElement,
    storage::LocalStorage,
};
use crate::platform::{
    Applicant, Claim, Event, FileDialog, FileRequest, MediaPlayer, OpenedFile, Platform, Refusal,
    Thought, dom,
};

/// Where the page leaves what it has heard, for the screens.
#[derive(Default)]
pub(super) struct Inbox {
    events: RefCell<Vec<Event>>,
    pub(super) keyboard: RefCell<Keyboard>,
    pub(super) dropped: Dropped,
}

impl Inbox {
    pub(super) fn push(&self, events: impl IntoIterator<Item = Event>) {
        self.events.borrow_mut().extend(events);
    }
}

pub(super) struct Browser {
    inbox: Rc<Inbox>,
    ctx: Context,
    sound: Sound,
    media: Rc<MediaElement>,
}

impl Browser {
    pub(super) fn new(inbox: Rc<Inbox>, ctx: &Context) -> Self {
        Self {
            inbox,
            ctx: ctx.clone(),
            sound: Sound::default(),
            media: MediaElement::new(ctx),
        }
    }
}

impl Platform for Browser {
    fn now(&self) -> Duration {
        dom::now()
    }

    fn wall_clock(&self) -> jiff::ZonedDateTime {
        super::remote::corrected_time()
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.inbox.events.take()
    }

    fn key_label(&self, code: &str) -> String {
        self.inbox.keyboard.borrow().layout.label(code)
    }

    fn random_seed(&mut self) -> u64 {
        let mut bytes = [0; 8];
        dom::window()
            .crypto()
            .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes))
            .expect("every browser with WebAssembly has random numbers");
        u64::from_le_bytes(bytes)
    }

    fn sound_problem(&self) -> Option<String> {
        self.sound.problem()
    }

    fn set_music(&mut self, tune: Option<&Tune>) {
        match tune {
            Some(tune) => self.sound.play_music(tune),
            None => self.sound.stop_music(),
        }
    }

    fn open_media(&mut self, file: &Asset, from: Option<Duration>) -> Option<Box<dyn MediaPlayer>> {
        Some(self.media.open(file, from))
    }

    fn play_effect(&mut self, effect: Effect) {
        self.sound.play(effect);
    }

    fn schedule_tone(&mut self, tone: Tone, at: Duration) -> Option<Box<dyn ScheduledTone>> {
        self.sound.schedule(tone, at)
    }

    fn set_volumes(&mut self, volumes: Option<(f32, f32)>) {
        let (music, effects) = volumes.unwrap_or((1.0, 1.0));
        self.sound.set_volumes(music, effects);
    }

    fn is_touch_only(&self) -> bool {
        crate::web::remote::is_touch_only()
    }

    fn can_copy(&self) -> bool {
        dom::window().is_secure_context()
    }

    fn is_out_of_sight(&self) -> bool {
        dom::document().hidden()
    }

    fn player_files(&mut self) -> PlayerFiles {
        let ctx = self.ctx.clone();
        PlayerFiles::open(LocalStorage::if_allowed(), move || ctx.request_repaint())
    }

    fn network(&self) -> Rc<dyn Network> {
        Rc::new(WebNetwork::new(super::waker(&self.ctx)))
    }

    fn think(&mut self, request: Request) -> Box<dyn Thought> {
        Box::new(EngineWorker::start(&request, &self.ctx))
    }

    fn ask_for_file(&mut self, request: FileRequest) -> Box<dyn FileDialog> {
        files::dialog(request, &self.ctx)
    }

    fn read_dropped(&mut self, _: &DroppedFileHandle) -> Result<OpenedFile, String> {
        self.inbox.dropped.take()
    }

    fn data_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    fn claim(
        &mut self,
        _: &Path,
        _: &Study,
        _: Applicant,
    ) -> Result<Option<(Claim, Study)>, Refusal> {
        Err(Refusal {
            text: Text::SetupBadFolder,
            detail: "In a browser, a study is opened by its link.".into(),
        })
    }
}
