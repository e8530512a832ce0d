//! What differs between systems: clock, keys, sound, storage and the window.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod disk;
pub(crate) mod keys;
mod logs;
mod sound;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod window;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use fourfive_study::{Enrolment, Study};

pub(crate) use self::{
    keys::KeyEvent,
    logs::{Logs, Saved},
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

    fn random_seed(&mut self) -> u64;

    /// Why there is no sound, as a sentence. A device may come or go at any time.
    fn sound_problem(&self) -> Option<String>;

    /// Starts the music unless it is playing, or stops it.
    fn set_music(&mut self, on: bool);

    /// Where participants' folders go unless another place is given.
    fn data_folder(&self) -> PathBuf;

    /// Opens the logs of a new participant, or says why not. A later failure wakes the app.
    fn create_logs(
        &mut self,
        data: &Path,
        study: &Study,
        who: &mut Enrolment,
    ) -> Result<Box<dyn Logs>, String>;
}

/// Something that happened to the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Key(KeyEvent),
    Focus {
        focused: bool,
    },
    FullScreen {
        on: bool,
    },
    /// A frame was drawn and handed to the display.
    Frame {
        took: Duration,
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
