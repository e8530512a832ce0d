//! The platform of a desktop computer.

use std::{
    cell::{LazyCell, RefCell},
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant},
};

use eframe::egui::Context;
use fourfive_study::{Enrolment, Study};

use crate::platform::{Event, Logs, Platform, disk, keys::Layout, sound::Sound};

/// Where the window leaves its events for the screens, and the clock that both use.
pub(super) struct Inbox {
    opened: Instant,
    events: RefCell<Vec<Event>>,
    pub(super) layout: RefCell<Layout>,
}

impl Inbox {
    pub(super) fn new() -> Self {
        Self {
            opened: Instant::now(),
            events: RefCell::default(),
            layout: RefCell::default(),
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    pub(super) fn push(&self, event: Event) {
        self.events.borrow_mut().push(event);
    }
}

pub(super) struct Desktop {
    inbox: Rc<Inbox>,
    ctx: Context,
    /// Opened by the first screen that wants it.
    sound: LazyCell<Sound>,
}

impl Desktop {
    pub(super) fn new(inbox: Rc<Inbox>, ctx: Context) -> Self {
        Self {
            inbox,
            ctx,
            sound: LazyCell::new(Sound::open),
        }
    }
}

impl Platform for Desktop {
    fn now(&self) -> Duration {
        self.inbox.now()
    }

    fn wall_clock(&self) -> jiff::ZonedDateTime {
        jiff::ZonedDateTime::now()
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.inbox.events.take()
    }

    fn key_label(&self, code: &str) -> String {
        self.inbox.layout.borrow().label(code)
    }

    fn random_seed(&mut self) -> u64 {
        // The moment of a key press is random enough for a game.
        getrandom::u64().unwrap_or_else(|_| self.now().as_nanos() as u64)
    }

    fn sound_problem(&self) -> Option<String> {
        self.sound.problem()
    }

    fn set_music(&mut self, on: bool) {
        if on {
            self.sound.play_music();
        } else if let Some(sound) = LazyCell::get(&self.sound) {
            sound.stop_music();
        }
    }

    fn data_folder(&self) -> PathBuf {
        fourfive_store::default_data_folder()
    }

    fn create_logs(
        &mut self,
        data: &Path,
        study: &Study,
        who: &mut Enrolment,
    ) -> Result<Box<dyn Logs>, String> {
        let ctx = self.ctx.clone();
        disk::create(data, study, who, move || ctx.request_repaint())
    }
}
