//! What goes into a session, and what comes out.

use std::time::Duration;

use fourfive_blocks::{Game, Lock};
use serde::{Deserialize, Serialize};

use crate::{Condition, Page, ParticipantId, Questionnaire, log::LogFile};

/// Who sits a session.
#[derive(Clone, Debug)]
pub struct Enrolment {
    /// Their ID.
    pub participant: ParticipantId,
    /// The bot that plays in their place, if one does.
    pub bot: Option<String>,
    /// Whether they asked for music.
    pub music: bool,
}

/// The state of the world when a session is called.
#[derive(Clone, Debug)]
pub struct Moment {
    /// A steady clock with any origin.
    pub clock: Duration,
    /// The local date and time.
    pub wall: jiff::ZonedDateTime,
    /// Whether a sound device works, so that music that is asked for really plays.
    pub sound: bool,
}

/// A press or a release, never the system's auto-repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// The W3C physical code.
    pub code: String,
    /// True for a press.
    pub down: bool,
    /// When it happened, on the clock of [`Moment::clock`].
    pub at: Duration,
    /// Where that time comes from.
    pub clock: &'static str,
}

/// Something that happens to a session.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Pass every key, on every screen: the session itself goes on from a page at Enter, and asks
    /// whether to withdraw at [`Session::WITHDRAW_CHORD`](crate::Session::WITHDRAW_CHORD).
    Key(KeyEvent),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window entered or left full screen.
    FullScreen(bool),
    /// How long a frame took to draw.
    Frame(Duration),
    /// A page's button was clicked.
    Continue,
    /// The ratings, one per question. An incomplete or impossible set is ignored.
    Answers(Vec<u8>),
    /// The answer to [`Screen::ConfirmWithdrawal`]: true to leave.
    Withdraw(bool),
}

/// What to draw.
#[derive(Clone, Copy)]
pub enum Screen<'a> {
    /// Something to read. It also says how to withdraw.
    Page {
        /// The words.
        page: &'a Page,
        /// The coming game's condition, if its keys are to be shown.
        keys: Option<&'a Condition>,
    },
    /// Questions, answered with [`Event::Answers`].
    Questions(&'a Questionnaire),
    /// A game.
    Game {
        /// Its state.
        game: &'a Game,
        /// What is shown of it.
        condition: &'a Condition,
        /// The last lock that cleared rows, and its time on the game's clock.
        last_clear: Option<&'a (Duration, Lock)>,
    },
    /// Whether to leave, answered with [`Event::Withdraw`]. A game is paused and hidden meanwhile.
    ConfirmWithdrawal,
    /// The session is over.
    Closed(Outcome),
}

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Every step was done.
    Completed,
    /// The participant left.
    Withdrawn,
}

/// What to record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Add this line, which ends with a newline, to that log.
    Append(LogFile, String),
    /// Make what that log holds durable.
    Sync(LogFile),
}

impl Output {
    pub(super) fn record(file: LogFile, record: &impl Serialize) -> Self {
        let line = serde_json::to_string(record).expect("records hold only what JSON can");
        Self::Append(file, line + "\n")
    }
}
