//! A player's files on this computer or in this browser, written by a thread where there is one.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, SendError, Sender},
    thread,
};

#[cfg(not(target_arch = "wasm32"))]
use fourfive_store::{PlayerFiles, StoreError};
use fourfive_study::log::Timeline;

use super::shelf::{Edit, Shelf, TicketEdit};
#[cfg(target_arch = "wasm32")]
use super::web::storage::{PlayerFiles, StoreError};
use crate::player::{Best, Bests, Desk, PastGame, Settings, Tickets};

#[cfg(target_arch = "wasm32")]
const HOMELESS: &str = "Nothing is saved, because this browser allows the page no storage.";
#[cfg(not(target_arch = "wasm32"))]
const HOMELESS: &str = "Nothing is saved, because this user has no home folder.";

/// Returns its notices.
type Job = Box<dyn FnOnce() -> Vec<String> + Send>;

pub(crate) struct DiskShelf {
    files: Option<PlayerFiles>,
    jobs: Sender<Job>,
    notify: Sender<String>,
    notices: Receiver<String>,
}

impl DiskShelf {
    /// `wake` runs on the writing thread when that has a notice.
    pub(crate) fn open(files: Option<PlayerFiles>, wake: impl Fn() + Send + 'static) -> Self {
        let ((jobs, queue), (notify, notices)) = (mpsc::channel::<Job>(), mpsc::channel());
        if files.is_none() {
            _ = notify.send(HOMELESS.to_owned());
        }
        let from_writer = notify.clone();
        // Without the thread the queue is closed, and each job is done at once.
        _ = thread::Builder::new().spawn(move || {
            for notice in queue.iter().flat_map(|job| job()) {
                _ = from_writer.send(notice);
                wake();
            }
        });
        Self {
            files,
            jobs,
            notify,
            notices,
        }
    }

    fn write(&self, job: impl FnOnce(PlayerFiles) -> Vec<String> + Send + 'static) {
        if let Some(files) = self.files.clone()
            && let Err(SendError(job)) = self.jobs.send(Box::new(move || job(files)))
        {
            for notice in job() {
                _ = self.notify.send(notice);
            }
        }
    }

    fn await_writes(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.write(move |_| {
            drop(done);
            Vec::new()
        });
        _ = wait.recv();
    }

    fn read<T>(
        &self,
        upshot: &str,
        read: impl FnOnce(&PlayerFiles) -> Result<T, StoreError>,
    ) -> Option<T> {
        self.await_writes();
        read(self.files.as_ref()?)
            .inspect_err(|error| _ = self.notify.send(format!("{upshot}: {error}")))
            .ok()
    }
}

fn notice(what: &str, update: Result<Option<PathBuf>, StoreError>) -> Option<String> {
    match update {
        Ok(aside) => Some(format!(
            "The damaged {what} were set aside as {}",
            aside?.display()
        )),
        Err(error) => Some(format!("The {what} were not saved: {error}")),
    }
}

impl Shelf for DiskShelf {
    fn settings(&mut self) -> Settings {
        self.read("The default settings are in use", |files| {
            files.settings.read()
        })
        .unwrap_or_default()
    }

    fn bests(&mut self) -> Option<Bests> {
        self.read("The saved bests cannot be shown", |files| {
            files.bests.read()
        })
    }

    fn replay(&mut self, name: &str) -> Option<Timeline> {
        self.read("The replay cannot be shown", |files| files.replay(name))
    }

    fn edit_settings(&mut self, edit: Edit) {
        self.write(|files| Vec::from_iter(notice("settings", files.settings.update(edit))));
    }

    fn add_best(&mut self, mut best: Best, log: String) {
        self.write(move |files| {
            let stem = format!("{}-{}-{}", best.game.rules, best.game.mode, best.date);
            let mut notices = Vec::new();
            match files.add_replay(&stem, &log) {
                Ok(name) => best.replay = Some(name),
                Err(error) => notices.push(format!("The replay was not saved: {error}")),
            }
            let update = files.bests.update(|bests: &mut Bests| bests.offer(best));
            notices.extend(notice("bests", update));
            notices
        });
    }

    fn desk(&mut self) -> Desk {
        self.read("The saved game cannot be resumed", |files| {
            files.gomoku.read()
        })
        .unwrap_or_default()
    }

    fn save_desk(&mut self, desk: Desk) {
        self.write(|files| {
            let update = files.gomoku.update(|saved| *saved = desk);
            Vec::from_iter(notice("game and score", update))
        });
    }

    fn past_games(&mut self) -> Vec<PastGame> {
        let files = self.read("The history cannot be shown", PlayerFiles::past_games);
        let mut games = Vec::new();
        for file in files.unwrap_or_default() {
            match file.read::<Option<PastGame>>() {
                Ok(game) => games.extend(game),
                Err(error) => {
                    let upshot = match file.set_aside_if_damaged::<Option<PastGame>>() {
                        Ok(Some(aside)) => format!("was set aside as {}", aside.display()),
                        _ => "cannot be shown".into(),
                    };
                    _ = self.notify.send(format!("A game {upshot}: {error}"));
                }
            }
        }
        games.sort_by(|one, other| other.date.cmp(&one.date));
        games
    }

    fn save_past_game(&mut self, name: String, game: PastGame) {
        self.write(move |files| {
            let update = files.past_game(&name).update(|saved| *saved = Some(game));
            Vec::from_iter(notice("moves of this game", update))
        });
    }

    fn tickets(&mut self) -> Tickets {
        self.read("Earlier rooms cannot be rejoined", |files| {
            files.rooms.read()
        })
        .unwrap_or_default()
    }

    fn edit_tickets(&mut self, edit: TicketEdit) {
        self.write(|files| Vec::from_iter(notice("seats in rooms", files.rooms.update(edit))));
    }

    fn take_notices(&mut self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

impl Drop for DiskShelf {
    fn drop(&mut self) {
        self.await_writes();
    }
}
