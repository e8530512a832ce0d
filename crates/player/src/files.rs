//! A player's files as one window sees them, written by a thread where there is one.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, SendError, Sender},
    },
    thread,
};

use fourfive_protocol::RoomGame;
use fourfive_study::{Appearance, log::Timeline};
use serde::de::DeserializeOwned;

use crate::{
    Best, Bests, GomokuState, HeldSeats, PastGame, Progress, SavedPuzzles, Settings, Storage,
    names::{self, APPEARANCE, BESTS, GOMOKU, HISTORY, PROGRESS, PUZZLES, REPLAYS, SETTINGS},
    replays,
};

/// How this window stands to the files, which other windows write too.
#[derive(Default)]
struct SaveStatus {
    /// This window's state when it was last read or saved.
    gomoku: GomokuState,
    /// Whether the file lacks a change of ours, so that reading it again would undo that.
    gomoku_is_unsaved: bool,
    settings_are_unsaved: bool,
}

fn lock(status: &Mutex<SaveStatus>) -> MutexGuard<'_, SaveStatus> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns its notices.
type Job = Box<dyn FnOnce() -> Vec<String> + Send>;

/// A player's settings, bests, replays and games of Gomoku.
///
/// Writes return at once; reads and dropping wait for them. What fails becomes a notice. Changes
/// are saved, not wholes, so that several runs can share the files.
pub struct PlayerFiles {
    storage: Option<Arc<dyn Storage>>,
    status: Arc<Mutex<SaveStatus>>,
    jobs: Sender<Job>,
    notify: Sender<String>,
    notices: Receiver<String>,
}

impl PlayerFiles {
    /// Without a storage nothing is saved, and the error is the first notice. `wake` runs on the
    /// writing thread when that has a notice.
    pub fn open(
        storage: Result<impl Storage + 'static, &str>,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let ((jobs, queue), (notify, notices)) = (mpsc::channel::<Job>(), mpsc::channel());
        let storage = storage.map_err(|why| _ = notify.send(why.to_owned())).ok();
        let from_writer = notify.clone();
        // Without the thread the queue is closed, and each job is done at once.
        _ = thread::Builder::new().spawn(move || {
            for notice in queue.iter().flat_map(|job| job()) {
                _ = from_writer.send(notice);
                wake();
            }
        });
        Self {
            storage: storage.map(|storage| Arc::new(storage) as _),
            status: Arc::default(),
            jobs,
            notify,
            notices,
        }
    }

    pub(crate) fn write(&self, job: impl FnOnce(&dyn Storage) -> Vec<String> + Send + 'static) {
        if let Some(storage) = self.storage.clone()
            && let Err(SendError(job)) = self.jobs.send(Box::new(move || job(&*storage)))
        {
            for notice in job() {
                _ = self.notify.send(notice);
            }
        }
    }

    pub(crate) fn after_writes(&self) -> Option<&dyn Storage> {
        let (done, wait) = mpsc::channel::<()>();
        self.write(move |_| {
            drop(done);
            Vec::new()
        });
        _ = wait.recv();
        self.storage.as_deref()
    }

    /// A failure's notice begins with its `consequence`.
    pub(crate) fn read<T>(
        &self,
        consequence: &str,
        read: impl FnOnce(&dyn Storage) -> Result<T, String>,
    ) -> Option<T> {
        read(self.after_writes()?)
            .inspect_err(|error| _ = self.notify.send(format!("{consequence}: {error}")))
            .ok()
    }

    /// The saved settings, or else the default ones.
    pub fn settings(&self) -> Settings {
        self.read("The default settings are in use", |it| it.read(SETTINGS))
            .unwrap_or_default()
    }

    /// The settings as they are saved now, unless they cannot be read or lack a change of ours.
    pub(crate) fn newer_settings(&self) -> Option<Settings> {
        let saved = self.after_writes()?.read(SETTINGS).ok();
        saved.filter(|_| !lock(&self.status).settings_are_unsaved)
    }

    /// Changes the saved settings.
    pub fn edit_settings(&self, edit: impl FnOnce(&mut Settings) + Send + 'static) {
        let status = Arc::clone(&self.status);
        self.write(move |storage| {
            let update = storage.update(SETTINGS, edit);
            lock(&status).settings_are_unsaved |= update.is_err();
            Vec::from_iter(notice("settings", update))
        });
    }

    /// The saved theme and palette, or else the default ones.
    pub fn appearance(&self) -> Appearance {
        self.read("The saved colours cannot be used", |it| it.read(APPEARANCE))
            .unwrap_or_default()
    }

    /// Replaces the saved theme and palette.
    pub fn save_appearance(&self, appearance: Appearance) {
        self.write(move |storage| {
            let update = storage.update(APPEARANCE, |saved| *saved = appearance);
            Vec::from_iter(notice("colours", update))
        });
    }

    /// The saved bests, unless they cannot be read.
    pub fn bests(&self) -> Option<Bests> {
        self.read("The saved bests cannot be shown", |it| it.read(BESTS))
    }

    /// The latest results, or none if they cannot be read.
    pub fn progress(&self) -> Progress {
        self.read("The saved progress cannot be shown", |it| it.read(PROGRESS))
            .unwrap_or_default()
    }

    /// Adds a result to the saved ones.
    pub fn add_result(&self, result: Best) {
        let add = |progress: &mut Progress| progress.add(result);
        self.write(|it| Vec::from_iter(notice("results", it.update(PROGRESS, add))));
    }

    /// The log that a [`Best`] names.
    pub fn replay(&self, name: &str) -> Option<Timeline> {
        self.read("The replay cannot be shown", |it| replays::read(it, name))
    }

    /// Stores the game's `log`, and its result unless another run has done better.
    pub fn add_best(&self, best: Best, log: String) {
        self.write(move |storage| {
            let stem = format!("{}-{}-{}", best.game.rules, best.game.mode, best.date);
            // The result goes first, so that the replay of the best that it beats can make way.
            let offer = |bests: &mut Bests| bests.offer(best.clone());
            let mut notices = Vec::from_iter(notice("bests", storage.update(BESTS, offer)));
            match replays::add(storage, &stem, &log) {
                Ok(name) => {
                    let link = |bests: &mut Bests| bests.link(&best, name);
                    notices.extend(notice("bests", storage.update(BESTS, link)));
                }
                Err(error) => notices.push(format!("The replay was not saved: {error}")),
            }
            notices
        });
    }

    /// Stores the `log` of a game of versus under `name`, unless room is scarce, as in a browser.
    pub fn save_match(&self, name: &str, log: String) {
        let file = format!("{REPLAYS}game-versus-{name}.jsonl");
        self.write(move |storage| {
            let saved = storage
                .replay_quota()
                .is_none()
                .then(|| storage.write(&file, &log));
            let error = saved
                .and_then(Result::err)
                .map(storage.failure("write", &file));
            Vec::from_iter(error.map(|error| format!("The replay was not saved: {error}")))
        });
    }

    /// The saved game of Gomoku, with the scores and choices.
    pub fn gomoku(&self) -> GomokuState {
        let saved = self.read("The saved game cannot be resumed", |it| it.read(GOMOKU));
        let mut status = lock(&self.status);
        status.gomoku = saved.unwrap_or_default();
        status.gomoku.clone()
    }

    /// Saves what has changed since this window last read or saved the state, and keeps what
    /// other windows have changed. If that displaces their game, it goes to the history.
    pub fn save_gomoku(&self, state: GomokuState) {
        let status = Arc::clone(&self.status);
        self.write(move |storage| {
            let (mut status, mut notices, mut returned) = (lock(&status), Vec::new(), None);
            let update = storage.update(GOMOKU, |saved: &mut GomokuState| {
                let merged = saved.merge(&status.gomoku, &state);
                returned = merged.returned;
                // At every moment each game is in one of the two files.
                if let Some(other) = merged.displaced
                    && let (name, Some(contest)) = (other.name_if_displaced(), other.contest)
                {
                    let game = PastGame::new(&storage.local_time(), other.setup, contest);
                    notices.extend(add_to_history(storage, &name, game));
                }
            });
            status.gomoku_is_unsaved = update.is_err();
            if update.is_ok() {
                status.gomoku = state;
                notices.extend(returned.and_then(|name| remove_from_history(storage, &name)));
            }
            notices.extend(notice("game and score", update));
            notices
        });
    }

    /// This window's state, with what other windows have saved since, if that is anything.
    pub(crate) fn newer_gomoku(&self) -> Option<GomokuState> {
        let saved = self.after_writes()?.read(GOMOKU).ok()?;
        let mut status = lock(&self.status);
        let newer = status.gomoku.following(saved);
        (newer != status.gomoku && !status.gomoku_is_unsaved).then(|| {
            status.gomoku = newer.clone();
            newer
        })
    }

    /// The history, with the newest first. Damaged games are set aside.
    pub fn past_games(&self) -> Vec<PastGame> {
        let games = self.read("The history cannot be shown", |storage| {
            let listed = storage.list(HISTORY);
            let mut files = listed.map_err(storage.failure("read", HISTORY))?;
            files.retain(|file| names::is_past_game(file));
            let read = |file| self.listed(storage, &format!("{HISTORY}{file}"), "A game");
            Ok(files.into_iter().filter_map(read).collect())
        });
        let mut games: Vec<PastGame> = games.unwrap_or_default();
        games.sort_by(|one, other| other.date.cmp(&one.date));
        games
    }

    /// One of a folder's files, which a notice calls `what`. A damaged one is set aside.
    pub(crate) fn listed<T: DeserializeOwned>(
        &self,
        storage: &dyn Storage,
        file: &str,
        what: &str,
    ) -> Option<T> {
        storage.read(file).unwrap_or_else(|error| {
            let consequence = match storage.set_aside_if_damaged::<Option<T>>(file) {
                Some(aside) => format!("was set aside as {aside}"),
                None => "cannot be shown".into(),
            };
            _ = self.notify.send(format!("{what} {consequence}: {error}"));
            None
        })
    }

    /// Replaces any game of the same `name`.
    pub fn save_past_game(&self, name: String, game: PastGame) {
        self.write(move |storage| Vec::from_iter(add_to_history(storage, &name, game)));
    }

    /// Takes a game out of the history, if it is there.
    pub fn forget_past_game(&self, name: String) {
        self.write(move |storage| Vec::from_iter(remove_from_history(storage, &name)));
    }

    /// The seats that the player holds in rooms.
    pub fn seats(&self, game: RoomGame) -> HeldSeats {
        self.read("Earlier rooms cannot be rejoined", |it| {
            it.read(names::rooms(game))
        })
        .unwrap_or_default()
    }

    /// Changes the saved seats.
    pub fn edit_seats(&self, game: RoomGame, edit: impl FnOnce(&mut HeldSeats) + Send + 'static) {
        let file = names::rooms(game);
        self.write(move |it| Vec::from_iter(notice("seats in rooms", it.update(file, edit))));
    }

    /// The puzzles that the player has yet to solve.
    pub fn puzzles(&self) -> SavedPuzzles {
        self.read("The saved puzzles cannot be shown", |it| it.read(PUZZLES))
            .unwrap_or_default()
    }

    /// Changes the saved puzzles.
    pub fn edit_puzzles(&self, edit: impl FnOnce(&mut SavedPuzzles) + Send + 'static) {
        self.write(|it| Vec::from_iter(notice("puzzles", it.update(PUZZLES, edit))));
    }

    /// What the player should be told, in sentences.
    pub fn take_notices(&self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

impl Drop for PlayerFiles {
    fn drop(&mut self) {
        self.after_writes();
    }
}

pub(crate) fn notice(what: &str, update: Result<Option<String>, String>) -> Option<String> {
    match update {
        Ok(aside) => Some(format!("The damaged {what} were set aside as {}", aside?)),
        Err(error) => Some(format!("The {what} were not saved: {error}")),
    }
}

fn add_to_history(storage: &dyn Storage, name: &str, game: PastGame) -> Option<String> {
    let update = storage.update(&names::past_game(name), |saved| *saved = Some(game));
    notice("moves of a game", update)
}

fn remove_from_history(storage: &dyn Storage, name: &str) -> Option<String> {
    let file = names::past_game(name);
    let error = storage.failure("delete", &file)(storage.remove(&file).err()?);
    Some(format!("A game stays in the history: {error}"))
}
