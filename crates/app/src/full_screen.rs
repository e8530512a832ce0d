//! Keeps the window full screen and on top while a screen asks for that.

use eframe::egui::{Context, ViewportCommand, WindowLevel};

#[derive(Default)]
pub(crate) struct FullScreen {
    held: bool,
    /// As last seen.
    on: bool,
}

impl FullScreen {
    pub(crate) fn hold(&mut self, ctx: &Context, held: bool) {
        if std::mem::replace(&mut self.held, held) != held {
            let level = if held {
                WindowLevel::AlwaysOnTop
            } else {
                WindowLevel::Normal
            };
            ctx.send_viewport_cmd(ViewportCommand::WindowLevel(level));
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(held));
        }
    }

    /// The new state, if the window has entered or left full screen. One that
    /// was taken out of it while held is put back.
    pub(crate) fn change(&mut self, ctx: &Context) -> Option<bool> {
        let on = is_on(ctx);
        if std::mem::replace(&mut self.on, on) == on {
            return None;
        }
        if self.held && !on {
            // winit ignores a request for the state that it believes the window to be in.
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
        }
        Some(on)
    }
}

fn is_on(ctx: &Context) -> bool {
    ctx.input(|input| {
        let window = input.viewport();
        // On X11 the flag tells what was asked for, and only the size what was granted.
        let granted = match (window.inner_rect, window.monitor_size) {
            (Some(inner), Some(monitor)) if cfg!(target_os = "linux") => {
                (monitor - inner.size()).max_elem() < 2.0
            }
            _ => true,
        };
        window.fullscreen == Some(true) && granted
    })
}
