//! Asks the X server when a key moved. winit drops the time that comes with each event.
//!
//! A second connection listens to our own window, so keys typed elsewhere never reach the program.
//! It is read only when winit delivers a key: there is no thread, and no work while idle.

use std::{error::Error, time::Duration};

use winit::{
    event::KeyEvent,
    event_loop::ActiveEventLoop,
    platform::{scancode::PhysicalKeyExtScancode, x11::ActiveEventLoopExtX11},
    window::WindowId,
};
use x11rb::{
    connection::Connection,
    errors::ReplyError,
    protocol::{
        Event,
        xkb::{self, ConnectionExt as _},
        xproto::{
            AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, CreateWindowAux, EventMask,
            PropMode, Window, WindowClass,
        },
    },
    rust_connection::RustConnection,
    wrapper::ConnectionExt as _,
};

use super::{
    desktop::Inbox,
    key_times::{KeyTimes, Stroke},
    x11_layout::FIRST_KEY_CODE,
};

/// Enough readings of the server's clock to see it tick, so that the first key is placed well.
const FIRST_READINGS: usize = 32;

pub(super) struct ServerKeys {
    connection: RustConnection,
    /// Never shown. The server answers a change to its properties with the time.
    dial: Window,
    times: KeyTimes,
}

impl ServerKeys {
    /// Starts listening to `window`, if it is an X11 window and the server allows it.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        window: WindowId,
        inbox: &Inbox,
    ) -> Option<Self> {
        let window = u64::from(window).try_into().ok()?;
        event_loop
            .is_x11()
            .then(|| Self::connect(window, inbox).ok())?
    }

    fn connect(window: Window, inbox: &Inbox) -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = x11rb::connect(None)?;
        // Like winit, have auto-repeat come without releases, so that both see the same events.
        connection.xkb_use_extension(1, 0)?.reply()?;
        let (keyboard, flag) = (
            xkb::ID::USE_CORE_KBD,
            xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT,
        );
        let none = xkb::BoolCtrl::default();
        connection
            .xkb_per_client_flags(keyboard.into(), flag, flag, none, none, none)?
            .reply()?;
        // Core events, which every listener gets. Asking through XInput2 would take them from winit.
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(keys))?
            .check()?;

        let (dial, root) = (
            connection.generate_id()?,
            connection.setup().roots[screen].root,
        );
        let changes = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection
            .create_window(
                0,
                dial,
                root,
                0,
                0,
                1,
                1,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &changes,
            )?
            .check()?;
        let mut keys = Self {
            connection,
            dial,
            times: KeyTimes::default(),
        };
        for _ in 0..FIRST_READINGS {
            keys.catch_up(inbox)?;
        }
        Ok(keys)
    }

    /// Reads the server's clock. Its answer comes after every key that it has sent so far.
    fn catch_up(&mut self, inbox: &Inbox) -> Result<(), ReplyError> {
        let (name, text) = (AtomEnum::WM_NAME, AtomEnum::STRING);
        let asked = inbox.now();
        self.connection
            .change_property8(PropMode::REPLACE, self.dial, name, text, &[])?
            .check()?;
        let answered = inbox.now();
        while let Some(event) = self.connection.poll_for_event()? {
            match &event {
                // Another program made it up, time and all.
                _ if event.sent_event() => {}
                Event::PropertyNotify(change) => {
                    self.times.read_clock(change.time, asked, answered)
                }
                Event::KeyPress(key) | Event::KeyRelease(key) => {
                    let down = matches!(event, Event::KeyPress(_));
                    self.times.note(
                        Stroke {
                            code: key.detail.into(),
                            down,
                        },
                        key.time,
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Notes that the event loop begins a turn.
    pub(super) fn turn(&mut self, now: Duration) {
        self.times.turn(now);
    }

    /// When the key that winit has just delivered moved, on the inbox's clock.
    pub(super) fn time_of(&mut self, key: &KeyEvent, inbox: &Inbox) -> Option<Duration> {
        let received = inbox.now();
        let code = key.physical_key.to_scancode()? + u32::from(FIRST_KEY_CODE);
        self.catch_up(inbox).ok()?;
        let down = key.state.is_pressed();
        self.times.take(Stroke { code, down }, received)
    }
}
