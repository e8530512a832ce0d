//! Internal to fourfive, with no promise of stability: studies and their files, the session state
//! machine, the log format and its verification. Nothing here reads a clock or a file.
#![warn(unreachable_pub)]

mod admission;
mod answer;
mod bot;
mod design;
mod device;
mod file;
mod input;
mod jsonl;
pub mod log;
mod outcome;
mod participant;
mod session;
mod task;
mod toml_reader;

pub use admission::Allocation;
pub use answer::Answer;
pub use bot::Bot;
pub use design::{
    Analysis, Asset, Condition, Consent, Contrast, Debrief, Difference, EndStep, Fact, Facts,
    Games, Link, LinkError, Markdown, Music, Online, Order, Page, Part, PermutedBlocks, Place,
    Placement, Plan, PlannedGame, Question, QuestionKind, Questionnaire, Skip, Span, Stage, Step,
    StepKind, Study, Style, Text, Texts, Wait, plain_text,
};
pub use design::{Appearance, Language, Palette, Theme, Translation};
pub use design::{Factor, FactorLevel, Media, MediaEvent, MediaKind};
pub use design::{Scale, ScaleItem, Scoring};
pub use device::{Device, TouchControl};
pub use file::media_type;
pub use file::{FileKind, Loaded, Template, extend_roster, without_online};
pub use input::{Input, KeyEvent};
pub use outcome::Outcome;
pub use participant::{IdError, ParticipantId};
pub use session::{Enrolment, Event, EventKind, Exit, History, Moment, Output, Screen, Session};
pub use task::{
    Play, Setup, Show,
    blocks::{BlocksPlay, BlocksSetup, DealerChoice, ScriptSource},
    gomoku::{GomokuPlay, GomokuSetup},
};
pub use toml_reader::Mistake;
