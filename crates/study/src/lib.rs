//! Internal to fourfive, with no promise of stability: studies and their files, the session state
//! machine, the log format and its verification. Nothing here reads a clock or a file.
#![warn(unreachable_pub)]

mod admission;
mod answer;
mod bot;
mod buttons;
mod design;
mod device;
mod file;
pub mod gamepad;
mod input;
mod jsonl;
pub mod log;
mod marker;
mod outcome;
mod participant;
mod scanner;
mod session;
mod stream;
mod task;
mod toml_reader;

pub use admission::Allocation;
pub use answer::Answer;
pub use bot::Bot;
pub use buttons::Buttons;
pub use design::{
    Analysis, Asset, Condition, Consent, Content, Contrast, Debrief, Difference, EndStep, Fact,
    Facts, Games, InRun, Jitter, Link, LinkError, Markdown, Music, Online, Order, Pacing, Page,
    Part, PermutedBlocks, Place, Placement, Plan, PlannedGame, PlannedTimed, Question,
    QuestionKind, Questionnaire, Reaction, Seed, Skip, Span, Stage, Step, StepKind, Study, Style,
    Text, Texts, Timed, UrlPart, Wait, WatchedLog, plain_text,
};
pub use design::{Appearance, Language, Palette, Theme, Translation};
pub use design::{Factor, FactorLevel, Media, MediaEvent, MediaKind};
pub use design::{PlannedVisit, Visit};
pub use design::{Scale, ScaleItem, Scoring};
pub use device::{Device, TouchControl};
pub use file::{FileKind, Loaded, Template, extend_roster, without_online};
pub use file::{media_type, read_toml};
pub use input::{Input, KeyEvent};
pub use marker::{Label, MarkerKind};
pub use outcome::Outcome;
pub use participant::{IdError, ParticipantId};
pub use scanner::Scanner;
pub use session::{
    ComingTone, Cue, Enrolment, Event, EventKind, Exit, History, Moment, NextVisit, Output, Screen,
    Session, TimedScreen,
};
pub use stream::{Stream, StreamValues};
pub use task::{
    Play, Setup, Show,
    blocks::{BlocksOpponent, BlocksPlay, BlocksSetup, DealerChoice, ScriptSource, rule_fields},
    gomoku::{GomokuPlay, GomokuSetup},
    probes::Probes,
};
pub use toml_reader::{Field, Mistake, TomlTable, key_names::codes as key_codes};
