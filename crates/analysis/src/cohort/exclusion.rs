//! Why a session, a game or an answer does not count.

use std::collections::BTreeMap;

use fourfive_store::Log;
use fourfive_study::log::{GameRecord, Opponent, Reason};

/// In order of precedence: where several hold, the first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exclusion {
    Bot,
    Pilot,
    Damaged,
    ScreenedOut,
    Declined,
    Withdrawn,
    Replaced,
    Inattentive,
    NoResults,
    Practice,
    Interrupted,
    Cut,
    ScriptError,
    NoMusic,
    OtherOpponent,
}

impl Exclusion {
    /// Its value in the column `exclusion_reason`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Bot => "bot",
            Self::Pilot => "pilot",
            Self::Damaged => "damaged",
            Self::ScreenedOut => "screened-out",
            Self::Declined => "declined",
            Self::Withdrawn => "withdrawn",
            Self::Replaced => "replaced",
            Self::Inattentive => "inattentive",
            Self::NoResults => "no-results",
            Self::Practice => "practice",
            Self::Interrupted => "interrupted",
            Self::Cut => "cut",
            Self::ScriptError => "script-error",
            Self::NoMusic => "no-music",
            Self::OtherOpponent => "other-opponent",
        }
    }

    /// How often each reason is given, in order of precedence.
    pub(crate) fn tally(
        exclusions: impl Iterator<Item = Option<Self>>,
    ) -> impl Iterator<Item = (Self, usize)> {
        let mut counts = BTreeMap::new();
        for reason in exclusions.flatten() {
            *counts.entry(reason).or_insert(0) += 1;
        }
        counts.into_iter()
    }

    pub(super) fn first_of<const N: usize>(tests: [(Self, bool); N]) -> Option<Self> {
        let holding = tests.into_iter().filter(|(_, holds)| *holds);
        holding.map(|(reason, _)| reason).min()
    }
}

/// What decides whether one attempt at a game counts.
#[derive(Clone, Default)]
pub(crate) struct Attempt {
    /// What is wrong with its log, and where.
    pub(crate) fault: Option<String>,
    /// Its game and attempt.
    place: Option<(u32, u32)>,
    pub(super) condition: String,
    pub(super) practice: bool,
    /// Whether music has played all along.
    music: bool,
    /// Whether it is a learning agent's episode, which its step limit may stop.
    is_episode: bool,
    pub(super) end: Option<Reason>,
    pub(super) opponent: Option<Opponent>,
}

impl Attempt {
    /// Before the first record of `log`.
    pub(crate) fn of(log: &Log) -> Self {
        Self {
            fault: log.fault().map(str::to_owned),
            ..Self::default()
        }
    }

    pub(crate) fn follow(&mut self, record: &GameRecord) {
        match record {
            GameRecord::Header(header) => {
                self.place = Some((header.game, header.attempt));
                self.condition.clone_from(&header.condition);
                (self.practice, self.music) = (header.practice, header.music);
                self.opponent = header.opponent();
                self.is_episode = header.study_hash.is_empty() && header.player.starts_with("bot:");
            }
            GameRecord::Music { playing, .. } => self.music &= playing,
            GameRecord::End(end) => self.end = Some(end.reason),
            _ => {}
        }
    }

    /// The first fault that is found stays.
    pub(crate) fn fail(&mut self, fault: &impl ToString) {
        self.fault.get_or_insert_with(|| fault.to_string());
    }

    pub(crate) const fn place(&self) -> Option<(u32, u32)> {
        self.place
    }

    /// Whether the participant withdrew in the middle of it.
    pub(crate) fn was_left(&self) -> bool {
        self.end == Some(Reason::Withdrawn) && !self.is_episode
    }

    pub(crate) const fn had_music(&self) -> bool {
        self.music
    }
}
