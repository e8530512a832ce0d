//! Whether X11 shows the window. winit does not tell when it is left behind on another desktop.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::{
    protocol::xproto::{ConnectionExt, MapState},
    rust_connection::RustConnection,
};

pub(super) struct Sight {
    connection: RustConnection,
    window: u32,
}

impl Sight {
    /// `None` unless the window is one of X11's.
    pub(super) fn of(window: &impl HasWindowHandle) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        Some(Self {
            connection: x11rb::connect(None).ok()?.0,
            window: handle.window as u32,
        })
    }

    pub(super) fn is_lost(&self) -> bool {
        let asked = self.connection.get_window_attributes(self.window).ok();
        let reply = asked.and_then(|asked| asked.reply().ok());
        reply.is_some_and(|reply| reply.map_state != MapState::VIEWABLE)
    }
}
