//! What the screens ask of a system: clock, keys, sound and storage. `window` and `web` supply it.

#[cfg(target_arch = "wasm32")]
pub(crate) mod dom;
mod file_dialog;
pub(crate) mod gamepad;
pub(crate) mod keys;
mod logs;
mod media;
mod remote;
mod touch;

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use eframe::egui::DroppedFileHandle;
use fourfive_client::Network;
use fourfive_gomoku::Request;
use fourfive_player::PlayerFiles;
pub(crate) use fourfive_player::Thought;
use fourfive_sound::{Effect, ScheduledTone, Tone, Tune};
use fourfive_study::{Asset, Study};

pub use self::remote::StudyLink;
pub(crate) use self::{
    file_dialog::{FileDialog, FileRequest, OpenedFile, Picked},
    keys::{KeyEvent, Modifiers},
    logs::{Applicant, Claim, Entry, Logs, NoteKind, Refusal, ResumeNote, Saved},
    media::{MediaPlayer, PlayerState},
    remote::{Admission, Delivery, Remote},
    touch::TouchEvent,
};

/// All that a screen may ask of the system.
pub(crate) trait Platform {
    /// The time on a clock that never goes back.
    fn now(&self) -> Duration;

    /// The local date and time.
    fn wall_clock(&self) -> jiff::ZonedDateTime;

    /// What has happened since the last call, in order.
    fn take_events(&mut self) -> Vec<Event>;

    /// What is printed on the key with this W3C code.
    fn key_label(&self, code: &str) -> String;

    /// From now on these keys type nothing. They still come as events.
    fn reserve_keys(&mut self, _codes: Vec<String>) {}

    fn random_seed(&mut self) -> u64;

    /// Why there is no sound, as a sentence. A device may come or go at any time.
    fn sound_problem(&self) -> Option<String>;

    /// Starts a tune unless it is playing, or stops the music.
    fn set_music(&mut self, tune: Option<&Tune>);

    /// The system's own player for a study's sound or video, if it has one. `from` is where one that
    /// has been played before goes on.
    fn open_media(&mut self, _: &Asset, _from: Option<Duration>) -> Option<Box<dyn MediaPlayer>> {
        None
    }

    fn play_effect(&mut self, effect: Effect);

    /// Has `tone` heard `at` this time of [`Self::now`], unless there is no sound.
    fn schedule_tone(&mut self, tone: Tone, at: Duration) -> Option<Box<dyn ScheduledTone>>;

    /// Has the sound output run from now on, so that it knows its latency before the first tone.
    fn keep_sound_running(&mut self) {}

    /// Sets the volumes of music and effects, from 0 to 1, or puts back those of a study.
    fn set_volumes(&mut self, volumes: Option<(f32, f32)>);

    /// Whether the window is out of sight in a way that egui is not told of.
    fn is_out_of_sight(&self) -> bool;

    /// Whether the device seems to have only a touch screen, before anything has touched it.
    fn is_touch_only(&self) -> bool {
        false
    }

    /// Where the window is on its screen. A page does not know.
    #[cfg(not(target_arch = "wasm32"))]
    fn window_place(&self) -> Option<fourfive_study::log::WindowPlace> {
        None
    }

    /// Whether text can be put on the clipboard. A browser allows it only at a secure address.
    fn can_copy(&self) -> bool;

    /// The player's own files. A later failure to write wakes the app.
    fn player_files(&mut self) -> PlayerFiles;

    fn ask_for_file(&mut self, request: FileRequest) -> Box<dyn FileDialog>;

    /// Reads a file that was dropped on the window, or says why it cannot.
    fn read_dropped(&mut self, file: &DroppedFileHandle) -> Result<OpenedFile, String>;

    /// Where participants' folders go unless another place is given.
    fn data_folder(&self) -> PathBuf;

    /// Takes a participant's folder, and gives the version of `study` that they are to sit. It is
    /// `None` for one who may not begin and has nothing to resume. A later failure to write wakes the app.
    fn claim(
        &mut self,
        data: &Path,
        study: &Study,
        applicant: Applicant,
    ) -> Result<Option<(Claim, Study)>, Refusal>;

    /// The room's equipment, if a lab file was given.
    #[cfg(not(target_arch = "wasm32"))]
    fn lab(&self) -> Option<Lab> {
        None
    }

    /// Makes sure that the streams which the scripts of `study` read are open, or says why not.
    fn open_streams(&self, study: &Study) -> Result<(), String> {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(lab) = self.lab() {
            let opened = lab.equipment.borrow_mut().open_streams(study);
            return opened.map_err(|missing| missing.to_string());
        }
        study.streams().first().map_or(Ok(()), |stream| {
            Err(format!("the stream {:?} is not open", stream.name))
        })
    }

    /// Their latest values.
    fn streams(&self) -> fourfive_study::StreamValues {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(lab) = self.lab() {
            return lab.equipment.borrow().stream_values();
        }
        Default::default()
    }

    /// What the equipment has to tell the researcher before a session.
    fn equipment_status(&self) -> Vec<String> {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(lab) = self.lab() {
            let equipment = lab.equipment.borrow();
            return equipment.devices().filter_map(|it| it.status()).collect();
        }
        Vec::new()
    }

    fn network(&self) -> Rc<dyn Network>;

    /// Sets the Gomoku engine to work, away from the window. A reply wakes the app.
    fn think(&mut self, request: Request) -> Box<dyn Thought>;
}

/// The open devices of a lab file.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone)]
pub(crate) struct Lab {
    pub(crate) equipment: Rc<std::cell::RefCell<fourfive_lab::Equipment>>,
    /// When [`Platform::now`] was zero.
    pub(crate) origin: std::time::Instant,
}

/// Something that happened to the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Key(KeyEvent),
    Touch(TouchEvent),
    /// A gamepad was found or unplugged. Its buttons come as keys.
    Gamepad {
        name: String,
        connected: bool,
    },
    /// The mouse's main button went down. egui knows only the time of a frame.
    Click {
        at: Duration,
        clock: &'static str,
    },
    Focus {
        focused: bool,
    },
    FullScreen {
        on: bool,
    },
    /// The window of a study went out of sight, or came back.
    Hidden {
        on: bool,
    },
    /// A frame was drawn and handed to the display.
    Frame {
        took: Duration,
        /// When the system had taken it.
        #[cfg(not(target_arch = "wasm32"))]
        at: Duration,
    },
}

impl Event {
    /// The code of the key, if this is a press.
    pub(crate) fn pressed(&self) -> Option<&str> {
        match self {
            Self::Key(key) => key.pressed(),
            _ => None,
        }
    }

    /// The digit, if this is a press on the top row or the number pad.
    pub(crate) fn digit(&self) -> Option<usize> {
        self.pressed()?.strip_prefix("Digit")?.parse().ok()
    }
}
