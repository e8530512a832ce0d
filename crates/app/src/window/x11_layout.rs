//! X11 tells the keyboard's layout before a key is pressed; elsewhere it is learnt from presses.

use winit::{
    event_loop::EventLoop,
    keyboard::PhysicalKey,
    platform::{scancode::PhysicalKeyExtScancode, x11::EventLoopExtX11},
};
use x11rb::protocol::xproto::{ConnectionExt, GetKeyboardMappingReply};

use super::key_code::w3c_code;
use crate::platform::keys::Layout;

/// An X11 key code is the kernel's scan code plus this.
pub(super) const FIRST_KEY_CODE: u8 = 8;
/// Enough to reach the last letter.
const KEY_CODES: u8 = 64;

pub(super) fn read<T>(event_loop: &EventLoop<T>, layout: &mut Layout) {
    let Some(mapping) = event_loop.is_x11().then(mapping).flatten() else {
        return;
    };
    let keys = mapping
        .keysyms
        .chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    for (scan_code, symbols) in (0..).zip(keys) {
        // The key symbols below 256 are Latin-1.
        if let Ok(symbol) = u8::try_from(symbols[0]) {
            layout.learn(
                &w3c_code(PhysicalKey::from_scancode(scan_code)),
                symbol.into(),
            );
        }
    }
}

fn mapping() -> Option<GetKeyboardMappingReply> {
    let (connection, _) = x11rb::connect(None).ok()?;
    connection
        .get_keyboard_mapping(FIRST_KEY_CODE, KEY_CODES)
        .ok()?
        .reply()
        .ok()
}
