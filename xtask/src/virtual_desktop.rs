//! An X server of our own with a window manager, software GL and a keyboard to type on.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use x11rb::{
    connection::Connection,
    protocol::{
        xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT},
        xtest::ConnectionExt,
    },
    rust_connection::RustConnection,
};

pub(crate) struct VirtualDesktop {
    display: String,
    connection: RustConnection,
    /// Ended in this order, the server last.
    processes: Vec<Process>,
}

struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Result<Self> {
        let child = command.spawn();
        Ok(Self(child.with_context(|| {
            format!("cannot start {}", command.get_program().display())
        })?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked to end, the server removes its socket. `Child::kill` would give it no time to.
        let asked = Command::new("kill").arg(self.0.id().to_string()).status();
        if asked.is_err() {
            _ = self.0.kill();
        }
        _ = self.0.wait();
    }
}

impl VirtualDesktop {
    /// `size` is as `1280x720`.
    pub(crate) fn start(size: &str) -> Result<Self> {
        let mut server = Process::start(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0"])
                .arg(format!("{size}x24"))
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        )?;
        let mut number = String::new();
        let output = server.0.stdout.as_mut().context("Xvfb has no output")?;
        BufReader::new(output).read_line(&mut number)?;
        ensure!(!number.trim().is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let mut desktop = Self {
            connection: x11rb::connect(Some(&display))?.0,
            display,
            processes: vec![server],
        };
        desktop.open(
            Command::new("openbox")
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        )?;
        Ok(desktop)
    }

    /// Starts a program on this desktop, until the desktop is dropped.
    pub(crate) fn open(&mut self, command: &mut Command) -> Result<()> {
        command
            .env("DISPLAY", &self.display)
            .env("LIBGL_ALWAYS_SOFTWARE", "1")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        self.processes.insert(0, Process::start(command)?);
        Ok(())
    }

    /// Moves the key with this X11 key code, through XTEST.
    pub(crate) fn key(&self, code: u8, down: bool) -> Result<()> {
        let kind = if down {
            KEY_PRESS_EVENT
        } else {
            KEY_RELEASE_EVENT
        };
        self.connection
            .xtest_fake_input(kind, code, 0, x11rb::NONE, 0, 0, 0)?;
        Ok(self.connection.flush()?)
    }
}
