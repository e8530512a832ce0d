//! Keeps the window in sight, full screen and on top while a screen asks for that.

use std::time::Duration;

use eframe::egui::{Context, ViewportCommand, WindowLevel};

/// How long the window system gets to grant a request before it is made again.
const PATIENCE: Duration = Duration::from_secs(1);
/// Each try makes the window flicker, and some window systems never grant full screen.
const TRIES: u8 = 4;

#[derive(Default)]
pub(crate) struct FullScreen {
    held: bool,
    /// As last seen.
    on: bool,
    /// Since the window was last seen in full screen.
    tries: u8,
    next_try: Duration,
    next_restore: Duration,
}

impl FullScreen {
    pub(crate) fn hold(&mut self, ctx: &Context, held: bool, now: Duration) {
        if std::mem::replace(&mut self.held, held) != held {
            (self.tries, self.next_try) = (0, now + PATIENCE);
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(held));
            self.assert_level(ctx);
        }
        if !held || self.on || self.tries == TRIES {
            return;
        }
        if now >= self.next_try {
            (self.tries, self.next_try) = (self.tries + 1, now + PATIENCE);
            // winit ignores a request for the state that it believes the window to be in.
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
        }
        ctx.request_repaint_after(self.next_try - now);
    }

    /// No system tells when a window stops being on top, so this is said at every disturbance.
    pub(crate) fn assert_level(&self, ctx: &Context) {
        ctx.send_viewport_cmd(ViewportCommand::WindowLevel(if self.held {
            WindowLevel::AlwaysOnTop
        } else {
            WindowLevel::Normal
        }));
    }

    /// The new state, if the window has entered or left full screen.
    pub(crate) fn change(&mut self, ctx: &Context) -> Option<bool> {
        let on = is_on(ctx)?;
        if std::mem::replace(&mut self.on, on) == on {
            return None;
        }
        (self.tries, self.next_try) = (0, Duration::ZERO);
        self.assert_level(ctx);
        Some(on)
    }

    /// Asks for a hidden window to be shown again.
    pub(crate) fn restore(&mut self, ctx: &Context, now: Duration) {
        if now >= self.next_restore {
            self.next_restore = now + PATIENCE;
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
        }
    }
}

/// Unknown while the window is minimised.
fn is_on(ctx: &Context) -> Option<bool> {
    ctx.input(|input| {
        let window = input.viewport();
        // On X11 the flag tells what was asked for, and only the size what was granted.
        let granted = match (window.inner_rect, window.monitor_size) {
            (Some(inner), Some(monitor)) if cfg!(target_os = "linux") => {
                (monitor - inner.size()).max_elem() < 2.0
            }
            _ => true,
        };
        (window.minimized != Some(true)).then_some(window.fullscreen == Some(true) && granted)
    })
}
