//! Screens that go on by themselves.

use std::time::Duration;

use fourfive_blocks::Rng;
use serde::{Deserialize, Serialize};

use super::Page;

/// A screen that ends by the clock, or after a number of trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timed {
    /// Its words. Only a rest has any.
    pub page: Page,
    /// How long it lasts, unless its trials or its recorded game say so.
    pub duration: Option<Jitter>,
    /// What it shows.
    pub content: Content,
}

/// A time that is drawn evenly from a range, which may be a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jitter {
    /// The shortest.
    pub min_ms: u32,
    /// The longest.
    pub max_ms: u32,
}

/// What a [`Timed`] screen shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Content {
    /// A cross.
    Fixation,
    /// Its page.
    Rest {
        /// Whether the time left is shown too.
        show_time: bool,
    },
    /// The seconds until a game.
    Countdown,
    /// A recorded game.
    Watch {
        /// Those that are given out in turn. A participant's plan has only their own.
        logs: Vec<WatchedLog>,
    },
    /// A simple reaction task.
    Reaction(Reaction),
}

/// The log of a whole game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchedLog {
    /// Its name among the study's files.
    pub file: String,
    /// How long the game lasted, without its pauses.
    pub duration_us: u64,
}

/// Trials of a wait, a target and a response.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reaction {
    /// Its name in the tables, and the beginning of its measures' names.
    pub id: String,
    /// After how many trials it ends.
    pub trials: Option<u32>,
    /// From a trial's start to its target.
    pub wait: Jitter,
    /// How long the target stays.
    pub timeout_ms: u32,
    /// The W3C codes of the keys that respond, as a click and a tap do.
    pub keys: Vec<String>,
}

/// A [`Timed`] screen as one participant gets it.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedTimed {
    /// Its words.
    pub page: Page,
    /// What it shows.
    pub content: Content,
    /// How long it lasts at most.
    pub duration: Option<Duration>,
    /// The game that it comes before or after.
    pub about: Option<u32>,
    pub(super) seed: u64,
    /// How long it can last for any participant.
    pub(super) longest: Duration,
}

/// How far a timed screen has come, by its session's log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    /// When it first came up, on the session's clock.
    pub(crate) onset_us: u64,
    pub(crate) elapsed_us: u64,
    pub(crate) trials: u32,
    pub(crate) done: bool,
}

impl Jitter {
    fn draw(self, seed: u64) -> Duration {
        let choices = self.max_ms.saturating_sub(self.min_ms).saturating_add(1);
        Duration::from_millis(u64::from(self.min_ms) + u64::from(Rng::new(seed).below(choices)))
    }

    /// Such as `2 s` or `2 to 6 s`.
    fn describe(self) -> String {
        let [min, max] = [self.min_ms, self.max_ms].map(|ms| f64::from(ms) / 1000.0);
        if self.min_ms == self.max_ms {
            format!("{min} s")
        } else {
            format!("{min} to {max} s (uniformly random)")
        }
    }
}

impl Content {
    /// Its name in logs and tables.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Fixation => "fixation",
            Self::Rest { .. } => "rest",
            Self::Countdown => "countdown",
            Self::Watch { .. } => "watch",
            Self::Reaction(_) => "reaction",
        }
    }

    /// Whether its time passes while nobody sees it. A phone locks its screen during a long rest.
    pub(crate) const fn runs_unseen(&self) -> bool {
        matches!(self, Self::Fixation | Self::Rest { .. })
    }

    /// The recorded games, if it shows one.
    pub fn logs(&self) -> &[WatchedLog] {
        match self {
            Self::Watch { logs } => logs,
            _ => &[],
        }
    }

    /// Its settings, if it is a reaction task.
    pub const fn reaction(&self) -> Option<&Reaction> {
        match self {
            Self::Reaction(reaction) => Some(reaction),
            _ => None,
        }
    }
}

impl Reaction {
    /// A response that comes sooner after the target was under way before it.
    pub const SOONEST: Duration = Duration::from_millis(100);
    /// From a trial's end to the next one's start.
    pub(crate) const GAP: Duration = Duration::from_millis(700);
    /// What the names of its measures have after its `id` and `_`.
    pub const MEASURES: [&str; 3] = ["time_ms", "misses", "false_starts"];

    pub(crate) const fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms as u64)
    }
}

impl Timed {
    /// As the `row`th participant of a group gets it, from 0.
    pub(super) fn plan(&self, about: Option<u32>, row: usize, seed: u64) -> PlannedTimed {
        let logs = self.content.logs();
        let log = row.checked_rem(logs.len()).map(|turn| &logs[turn]);
        let drawn = self.duration.map(|jitter| jitter.draw(seed));
        let recorded = log.map(|log| Duration::from_micros(log.duration_us));
        PlannedTimed {
            page: self.page.clone(),
            content: match log.cloned() {
                Some(log) => Content::Watch { logs: vec![log] },
                None => self.content.clone(),
            },
            duration: drawn.into_iter().chain(recorded).min(),
            about,
            seed,
            longest: self.longest(),
        }
    }

    /// How long it can last for anyone who stays at it.
    pub(super) fn longest(&self) -> Duration {
        let set = self
            .duration
            .map(|it| Duration::from_millis(it.max_ms.into()));
        let recorded = self.content.logs().iter().map(|log| log.duration_us).max();
        let trials = self.content.reaction().and_then(|task| {
            let trial = Duration::from_millis(task.wait.max_ms.into()) + task.timeout();
            Some((trial + Reaction::GAP).saturating_mul(task.trials?) + Reaction::GAP)
        });
        let limits = [set, recorded.map(Duration::from_micros), trials];
        limits.into_iter().flatten().min().unwrap_or_default()
    }

    /// A phrase for a study's plan and its methods.
    pub fn describe(&self) -> String {
        let lasting = |word| self.duration.map(|it| format!(" {word} {}", it.describe()));
        let of = lasting("of").unwrap_or_default();
        match &self.content {
            Content::Fixation => format!("a fixation cross{of}"),
            Content::Rest { show_time: false } => format!("a rest{of}"),
            Content::Rest { show_time: true } => format!("a rest{of} with the time left shown"),
            Content::Countdown => format!("a countdown{of}"),
            Content::Watch { logs } => {
                let files: Vec<_> = logs.iter().map(|log| log.file.as_str()).collect();
                let turn = if logs.len() > 1 {
                    "in turn by slot: "
                } else {
                    ""
                };
                let (files, cap) = (files.join(", "), lasting("for at most"));
                format!(
                    "watching a recorded game ({turn}{files}){}",
                    cap.unwrap_or_default()
                )
            }
            Content::Reaction(task) => format!(
                "a simple reaction task{of}{} ({}: a wait of {}, then a target for up to {} s; a \
                 response before it or within {} ms was a false start)",
                task.trials
                    .map(|count| format!(" of {count} trials"))
                    .unwrap_or_default(),
                task.id,
                task.wait.describe(),
                task.timeout().as_secs_f64(),
                Reaction::SOONEST.as_millis(),
            ),
        }
    }
}

impl PlannedTimed {
    /// The wait before the target of a trial, from 1.
    pub(crate) fn wait(&self, trial: u32) -> Duration {
        let seed = self.seed.wrapping_add(trial.into());
        let task = self.content.reaction();
        task.map_or(Duration::ZERO, |task| task.wait.draw(seed))
    }

    /// Whether it is over after this much of its time and this many trials.
    pub(crate) fn is_over(&self, elapsed: Duration, trials: u32) -> bool {
        let most = self.content.reaction().and_then(|task| task.trials);
        self.duration.is_some_and(|all| elapsed >= all) || most.is_some_and(|all| trials >= all)
    }
}
