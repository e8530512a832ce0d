//! Internal to fourfive, with no promise of stability: studies, the session state machine, the log
//! format and its verification. Nothing here reads a clock or a file.

mod bot;
mod design;
pub mod log;
mod participant;
mod session;

pub use bot::Bot;
pub use design::{
    Condition, Games, Order, Page, Plan, PlannedGame, Question, Questionnaire, Show, Stage, Step,
    Study, Text, Texts,
};
pub use participant::{IdError, ParticipantId};
pub use session::{Enrolment, Event, KeyEvent, Moment, Outcome, Output, Screen, Session};
