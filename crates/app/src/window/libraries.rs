//! On Linux the window's libraries are loaded at run time, and their users
//! panic or give no name when one is missing. So look for them first.

use super::WindowError;

/// File names of which one must load, and the Debian package of the first.
type Library = (&'static [&'static str], &'static str);

const X11: &[Library] = &[
    (&["libX11.so.6", "libX11.so"], "libx11-6"),
    (&["libX11-xcb.so.1", "libX11-xcb.so"], "libx11-xcb1"),
    (&["libxcb.so.1", "libxcb.so"], "libxcb1"),
    (&["libXcursor.so.1", "libXcursor.so"], "libxcursor1"),
    (&["libXi.so.6", "libXi.so"], "libxi6"),
    (&["libxkbcommon.so.0", "libxkbcommon.so"], "libxkbcommon0"),
    (
        &["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"],
        "libxkbcommon-x11-0",
    ),
    (
        &["libGL.so.1", "libGL.so", "libEGL.so.1", "libEGL.so"],
        "libgl1",
    ),
];

const WAYLAND: &[Library] = &[
    (
        &["libwayland-client.so.0", "libwayland-client.so"],
        "libwayland-client0",
    ),
    (
        &["libwayland-egl.so.1", "libwayland-egl.so"],
        "libwayland-egl1",
    ),
    (&["libxkbcommon.so.0", "libxkbcommon.so"], "libxkbcommon0"),
    (&["libEGL.so.1", "libEGL.so"], "libegl1"),
];

pub(super) fn check() -> Result<(), WindowError> {
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    // The same choice as winit's.
    if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        require(WAYLAND, loads)
    } else if is_set("DISPLAY") {
        require(X11, loads)
    } else {
        Err(WindowError::NoDisplay)
    }
}

fn require(needs: &[Library], loads: impl Fn(&str) -> bool) -> Result<(), WindowError> {
    let (files, packages): (Vec<_>, Vec<_>) = needs
        .iter()
        .filter(|(files, _)| !files.iter().any(|file| loads(file)))
        .map(|(files, package)| (files[0], *package))
        .unzip();
    if files.is_empty() {
        Ok(())
    } else {
        Err(WindowError::Libraries { files, packages })
    }
}

#[allow(unsafe_code)]
fn loads(file: &str) -> bool {
    // SAFETY: these are the system libraries that the window is about to load
    // anyway. No symbol is taken, and none is unloaded, so no destructor runs.
    unsafe { libloading::Library::new(file) }
        .map(std::mem::forget)
        .is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_missing_library_is_named_with_its_package() {
        let error = require(X11, |file| !file.contains("Xi.") && !file.contains("GL")).unwrap_err();
        assert_eq!(
            error.to_string(),
            "cannot open a window: missing libXi.so.6, libGL.so.1\n\
             On Debian or Ubuntu: sudo apt install libxi6 libgl1"
        );
    }

    #[test]
    fn egl_can_stand_in_for_glx() {
        assert!(require(X11, |file| !file.starts_with("libGL")).is_ok());
    }
}
