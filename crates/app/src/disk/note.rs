//! A note as a hidden file in a participant's folder, which the zip leaves out.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread::{self, JoinHandle},
};

use crate::platform::ResumeNote;

/// Writes on a thread of its own, so that a slow disk does not hold up typing. Dropping it waits.
pub(super) struct DiskNote {
    path: PathBuf,
    writer: Option<(mpsc::Sender<Option<String>>, JoinHandle<()>)>,
}

impl DiskNote {
    pub(super) fn at(path: PathBuf) -> Self {
        let (sender, texts) = mpsc::channel::<Option<String>>();
        let target = path.clone();
        let thread = thread::spawn(move || {
            while let Ok(text) = texts.recv() {
                // A disk that refuses this refuses the logs too, and that stops the session.
                let _ = replace(&target, texts.try_iter().last().unwrap_or(text));
            }
        });
        let writer = Some((sender, thread));
        Self { path, writer }
    }
}

fn replace(path: &Path, text: Option<String>) -> io::Result<()> {
    let partial = path.with_extension("partial");
    let Some(text) = text else {
        let _ = fs::remove_file(partial);
        return fs::remove_file(path);
    };
    let mut file = File::create(&partial)?;
    file.write_all(text.as_bytes())?;
    file.sync_data()?;
    drop(file);
    fs::rename(partial, path)
}

impl ResumeNote for DiskNote {
    fn read(&self) -> Option<String> {
        fs::read_to_string(&self.path).ok()
    }

    fn write(&mut self, text: Option<String>) {
        if let Some((sender, _)) = &self.writer {
            let _ = sender.send(text);
        }
    }
}

impl Drop for DiskNote {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
