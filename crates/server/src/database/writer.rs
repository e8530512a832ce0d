//! The one thread that writes. Changes that arrive while it waits for the disk share the next
//! commit, so the disk's rate of syncs does not limit the rate of changes.

use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc,
    thread::{self, JoinHandle},
};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::DatabaseError;

/// Bounds how long the first change of a group waits for the others.
const LARGEST_GROUP: usize = 128;

/// Answers a change, given how its group's commit went.
type Reply = Box<dyn FnOnce(Result<(), DatabaseError>)>;

struct Job {
    /// Whether it runs outside any transaction.
    alone: bool,
    run: Box<dyn FnOnce(&Connection) -> Reply + Send>,
}

pub(super) struct Writer {
    /// `None` only while it is dropped.
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Writer {
    pub(super) fn start(connection: Connection) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let thread = thread::Builder::new().name("database".to_owned());
        let thread = thread.spawn(move || work(&connection, &queue))?;
        Ok(Self {
            running: Some((jobs, thread)),
        })
    }

    pub(super) fn submit<T, F>(
        &self,
        change: F,
        alone: bool,
    ) -> impl Future<Output = Result<T, DatabaseError>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        let run = Box::new(move |connection: &Connection| -> Reply {
            let result = if alone {
                change(connection).map_err(DatabaseError::from)
            } else {
                whole_or_not(connection, change)
            };
            Box::new(move |commit| drop(reply.send(result.and_then(|done| commit.map(|()| done)))))
        });
        if let Some((jobs, _)) = &self.running {
            // A job that is dropped says so through its answer.
            let _ = jobs.send(Job { alone, run });
        }
        async {
            let lost = |_| DatabaseError("a transaction could not begin".to_owned());
            answer.await.map_err(lost)?
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            if thread.thread().id() != thread::current().id() {
                let _ = thread.join();
            }
        }
    }
}

fn work(connection: &Connection, queue: &mpsc::Receiver<Job>) {
    let mut waiting = VecDeque::new();
    while let Some(first) = waiting.pop_front().or_else(|| queue.recv().ok()) {
        if first.alone {
            (first.run)(connection)(Ok(()));
            continue;
        }
        if let Err(error) = execute(connection, "BEGIN IMMEDIATE") {
            tracing::error!("cannot write to the database: {error}");
            continue;
        }
        waiting.extend(queue.try_iter());
        let mut replies = vec![(first.run)(connection)];
        // On a full disk SQLite rolls the whole transaction back, which ends the group.
        while replies.len() < LARGEST_GROUP
            && !connection.is_autocommit()
            && let Some(job) = waiting.pop_front_if(|job: &mut Job| !job.alone)
        {
            replies.push((job.run)(connection));
        }
        let commit = execute(connection, "COMMIT").map_err(DatabaseError::from);
        if !connection.is_autocommit() {
            let _ = execute(connection, "ROLLBACK");
        }
        replies.into_iter().for_each(|reply| reply(commit.clone()));
    }
}

fn whole_or_not<T>(
    connection: &Connection,
    change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> Result<T, DatabaseError> {
    execute(connection, "SAVEPOINT change")?;
    let result = match catch_unwind(AssertUnwindSafe(|| change(connection))) {
        Ok(result) => result.map_err(DatabaseError::from),
        Err(_) => Err(DatabaseError("a change panicked".to_owned())),
    };
    let undone = match &result {
        Ok(_) => Ok(()),
        Err(_) => undo(connection),
    };
    let released = undone.and_then(|()| execute(connection, "RELEASE change"));
    if released.is_err() {
        let _ = execute(connection, "ROLLBACK");
    }
    result.and_then(|done| Ok(released.map(|()| done)?))
}

/// Takes back what the running change has done so far.
pub(super) fn undo(connection: &Connection) -> rusqlite::Result<()> {
    execute(connection, "ROLLBACK TO change")
}

fn execute(connection: &Connection, sql: &str) -> rusqlite::Result<()> {
    connection.prepare_cached(sql)?.execute([]).map(drop)
}
