//! Sound output: the music, a mixer, and one thread that feeds the system's device.

mod decode;
mod device;
mod mixer;
mod score;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use device::Device;
use mixer::{Clip, Mixer};

/// How long [`Sound::open`] waits for the device. A slower one is taken up once it answers.
const OPEN_WAIT: Duration = Duration::from_secs(1);
/// Frames mixed at a time: about 10 ms.
const BLOCK: usize = 512;

/// A piece of music.
#[derive(Clone, Default)]
pub(crate) struct Tune {
    /// Without one, it is our own.
    recording: Option<Arc<Clip>>,
}

impl Tune {
    pub(crate) const KOROBEINIKI: Self = Self { recording: None };

    /// Decodes a whole sound file, which can take seconds, or says what is wrong with it.
    pub(crate) fn decode(bytes: Arc<[u8]>) -> Result<Self, String> {
        let recording = Some(Arc::new(decode::decode(bytes)?));
        Ok(Self { recording })
    }
}

impl PartialEq for Tune {
    fn eq(&self, other: &Self) -> bool {
        self.recording.as_ref().map(Arc::as_ptr) == other.recording.as_ref().map(Arc::as_ptr)
    }
}

/// The app's sound. Without a working device it does nothing, and says why.
pub(crate) struct Sound {
    shared: Arc<Shared>,
}

impl Sound {
    /// Opens the system's default device, waiting for a second at most.
    pub(crate) fn open() -> Self {
        Self::on(device::open)
    }

    /// Why there is no sound, as a sentence for a participant.
    pub(crate) fn problem(&self) -> Option<String> {
        self.shared.lock().problem.clone()
    }

    /// Plays `tune` from its start, looped, unless it is playing already.
    pub(crate) fn play_music(&self, tune: &Tune) {
        self.shared.change(|state| {
            if state.problem.is_none() && (state.music == Music::Off || state.tune != *tune) {
                (state.music, state.tune) = (Music::Requested, tune.clone());
            }
        });
    }

    /// Fades the music out.
    pub(crate) fn stop_music(&self) {
        self.shared.change(|state| state.music = Music::Off);
    }

    /// Whether the music is on and the device is working.
    #[cfg(test)]
    fn music_playing(&self) -> bool {
        self.shared.lock().music != Music::Off
    }

    fn with_problem(problem: &str) -> Self {
        let shared = Arc::new(Shared::default());
        shared.fail(problem.to_owned());
        Self { shared }
    }

    /// `open` runs on the sound thread: it may hang, and some devices cannot change threads.
    fn on(open: impl FnOnce() -> Result<Box<dyn Device>, String> + Send + 'static) -> Self {
        let sound = Self::with_problem(device::NOT_ANSWERING);
        let shared = Arc::clone(&sound.shared);
        let (answered, answer) = mpsc::channel::<()>();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || {
            let opened = open();
            shared.lock().problem = opened.as_ref().err().cloned();
            drop(answered);
            if let Ok(mut device) = opened
                && let Err(problem) = feed(device.as_mut(), &shared)
            {
                shared.fail(problem);
            }
        });
        match spawned {
            // Whichever way the wait ends, the state already holds the outcome.
            Ok(_) => _ = answer.recv_timeout(OPEN_WAIT),
            // A browser has no threads.
            Err(_) => sound.shared.fail(device::UNSUPPORTED.to_owned()),
        }
        sound
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        self.shared.change(|state| {
            state.music = Music::Off;
            state.closed = true;
        });
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Music {
    #[default]
    Off,
    /// To be started from the top by the sound thread.
    Requested,
    On,
}

/// Invariant: while there is a problem, the music is off.
#[derive(Default)]
struct State {
    problem: Option<String>,
    music: Music,
    tune: Tune,
    closed: bool,
}

/// What the two threads share. Neither mixes nor calls the device while it holds the lock.
#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_one();
    }

    fn fail(&self, problem: String) {
        let mut state = self.lock();
        state.problem = Some(problem);
        state.music = Music::Off;
    }

    /// Sleeps until there is something to play, or returns false when there never will be.
    fn wait_for_sound(&self) -> bool {
        let idle = |state: &mut State| state.music == Music::Off && !state.closed;
        let state = self.changed.wait_while(self.lock(), idle);
        !state.unwrap_or_else(PoisonError::into_inner).closed
    }

    /// Passes the latest request on to the mixer.
    fn direct(&self, mixer: &mut Mixer, music: &Arc<Clip>) {
        let mut state = self.lock();
        if state.music != Music::On {
            mixer.fade_out();
        }
        if state.music == Music::Requested {
            mixer.play_looped(Arc::clone(state.tune.recording.as_ref().unwrap_or(music)));
            state.music = Music::On;
        }
    }
}

/// The sound thread's work, until the [`Sound`] is dropped or the device fails.
fn feed(device: &mut dyn Device, shared: &Shared) -> Result<(), String> {
    let music = Arc::new(synth::render(&score::korobeiniki()));
    let mut mixer = Mixer::default();
    let mut block = [0.0; BLOCK];
    while shared.wait_for_sound() {
        shared.direct(&mut mixer, &music);
        while !mixer.is_silent() {
            mixer.fill(&mut block, device.rate());
            device.write(&block)?;
            shared.direct(&mut mixer, &music);
        }
        device.rest()?;
    }
    Ok(())
}
