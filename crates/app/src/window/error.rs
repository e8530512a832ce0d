//! Why there is no window.

use std::sync::OnceLock;

const OR_MESA: &str = if cfg!(target_os = "linux") {
    ", or Mesa (on Debian or Ubuntu: sudo apt install libgl1-mesa-dri libglx-mesa0 libegl-mesa0)"
} else {
    ""
};

/// The window could not be opened, or broke down.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// The environment names no display.
    #[error(
        "cannot open a window: there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)"
    )]
    NoDisplay,
    /// The display that the environment names did not answer.
    #[error("cannot open a window on the display{name}: {cause}")]
    Display {
        /// The variable that names it, in brackets after a space; empty if none does.
        name: String,
        /// What the window system said.
        cause: String,
    },
    /// Libraries that are loaded at run time are not installed.
    #[error(
        "cannot open a window: missing {}\nOn Debian or Ubuntu: sudo apt install {}",
        .files.join(", "),
        .packages.join(" ")
    )]
    Libraries {
        /// The libraries' file names.
        files: Vec<&'static str>,
        /// The Debian packages that hold them.
        packages: Vec<&'static str>,
    },
    /// There is no usable OpenGL driver.
    #[error(
        "cannot open a window: no driver for OpenGL 2 or later was found ({0})\n\
         Install your graphics driver{OR_MESA}"
    )]
    OpenGl(String),
    /// The window failed after it had opened.
    #[error("the window failed: {0}")]
    Lost(String),
}

impl WindowError {
    pub(super) fn display(error: winit::error::EventLoopError) -> Self {
        let name = ["WAYLAND_DISPLAY", "DISPLAY"]
            .into_iter()
            .find_map(|variable| {
                let value = std::env::var(variable)
                    .ok()
                    .filter(|value| !value.is_empty())?;
                Some(format!(" ({variable}={value})"))
            });
        // winit puts the place in its own source before the cause.
        let text = error.to_string();
        let cause = text
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "));
        Self::Display {
            name: name.unwrap_or_default(),
            cause: cause.map_or(&*text, |(_, cause)| cause).to_owned(),
        }
    }
}

/// eframe reports a fatal error to the `log` crate alone when it does not own the event loop.
struct FatalError(OnceLock<String>);

static FATAL_ERROR: FatalError = FatalError(OnceLock::new());

impl log::Log for FatalError {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() == log::Level::Error && metadata.target() == "eframe::native::run"
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            let text = record.args().to_string();
            self.0
                .get_or_init(|| text.trim_start_matches("Exiting because of error: ").into());
        }
    }

    fn flush(&self) {}
}

pub(super) fn watch_log() {
    // A logger that the program has set already shows the error by itself.
    if log::set_logger(&FATAL_ERROR).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

/// The error that made eframe give up, if one did.
pub(super) fn logged() -> Option<String> {
    FATAL_ERROR.0.get().cloned()
}
