use std::{
    collections::{HashMap, hash_map::Entry},
    fs::File,
    io::{self, Write},
    path::PathBuf,
    sync::{Arc, OnceLock, mpsc},
    thread::{self, JoinHandle},
};

use fourfive_study::{Output, log::LogFile};

use crate::{Folder, StoreError, folder::sync_folder};

/// Appends a session's records to their files on a thread of its own, as soon as they come.
///
/// After a failure it writes nothing more, so that no log has a gap in its middle. Dropping it
/// waits for what was sent.
#[derive(Debug)]
pub struct Writer {
    sender: Option<mpsc::Sender<Vec<Output>>>,
    thread: Option<JoinHandle<()>>,
    failure: Arc<OnceLock<StoreError>>,
}

impl Writer {
    /// Starts writing into `folder`. `on_failure` runs on the writer's thread, to wake the caller.
    pub fn start(folder: &Folder, on_failure: impl FnOnce() + Send + 'static) -> Self {
        let (sender, batches) = mpsc::channel::<Vec<Output>>();
        let failure = Arc::new(OnceLock::new());
        let mut files = Files {
            folder: folder.path.clone(),
            open: HashMap::new(),
        };
        let slot = Arc::clone(&failure);
        let thread = thread::spawn(move || {
            let written = batches.iter().try_for_each(|batch| files.write(batch));
            if let Err(error) = written.and(files.sync_all()) {
                slot.get_or_init(|| error);
                on_failure();
            }
        });
        Self {
            sender: Some(sender),
            thread: Some(thread),
            failure,
        }
    }

    /// Queues `batch` and returns at once.
    pub fn send(&self, batch: Vec<Output>) {
        if let Some(sender) = self.sender.as_ref().filter(|_| !batch.is_empty()) {
            // The thread is gone only after a failure, which `failure` reports.
            let _ = sender.send(batch);
        }
    }

    /// What stopped the writing, if anything has.
    pub fn failure(&self) -> Option<&StoreError> {
        self.failure.get()
    }

    /// Waits until all that was sent is on the disk.
    pub fn finish(mut self) -> Result<(), StoreError> {
        self.join();
        self.failure().cloned().map_or(Ok(()), Err)
    }

    fn join(&mut self) {
        self.sender = None;
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.join();
    }
}

struct Files {
    folder: PathBuf,
    open: HashMap<LogFile, File>,
}

impl Files {
    /// Keeps the order across files: a session never speaks of a record that its game lacks.
    fn write(&mut self, batch: Vec<Output>) -> Result<(), StoreError> {
        let same_run = |a: &Output, b: &Output| matches!((a, b), (Output::Append(a, _), Output::Append(b, _)) if a == b);
        for run in batch.chunk_by(same_run) {
            let (Output::Append(log, _) | Output::Sync(log)) = run[0];
            let path = self.folder.join(log.to_string());
            self.write_run(log, run)
                .map_err(StoreError::io("write", &path))?;
        }
        Ok(())
    }

    fn write_run(&mut self, log: LogFile, run: &[Output]) -> io::Result<()> {
        let file = match self.open.entry(log) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => {
                let path = self.folder.join(log.to_string());
                slot.insert(File::options().append(true).create_new(true).open(path)?)
            }
        };
        let mut buffer = String::new();
        for output in run {
            match output {
                Output::Append(_, line) => buffer.push_str(line),
                Output::Sync(_) => {
                    file.sync_data()?;
                    sync_folder(&self.folder);
                }
            }
        }
        file.write_all(buffer.as_bytes())
    }

    fn sync_all(&self) -> Result<(), StoreError> {
        self.open
            .values()
            .try_for_each(File::sync_data)
            .map_err(StoreError::io("write", &self.folder))
    }
}
