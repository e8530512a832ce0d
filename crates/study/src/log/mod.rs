//! The log format: its records, how they are derived from a game, and how a log is checked.

mod administration;
mod attendance;
mod branch;
mod check;
mod clock;
mod display;
mod equipment;
mod facts;
mod file;
mod probe_series;
mod recorder;
mod recording;
mod replay;
mod rerun;
mod session_record;
mod slot;
mod timed;
mod timeline;
mod verify;

pub(crate) use self::attendance::{DAY_S, date, day_and_time};
pub use self::{
    administration::{Administration, AnswerSheets},
    attendance::{Attendance, Outlook, VisitRecord, VisitState},
    check::SessionCheck,
    clock::SessionClock,
    display::{Frame, PatchChange, Presented, ScreenLayout, Shown, WindowPlace},
    equipment::{EquipmentRecord, SentTrigger},
    file::LogFile,
    recording::Recording,
    replay::Replay,
    session_record::{PlanEntry, SessionHeader, SessionRecord, SlotRecord},
    timed::{Onset, Response, TimedRecord, Trial, TrialOutcome},
    timeline::{Ending, Timeline},
    verify::{Checked, read_game, read_session},
};
pub(crate) use self::{clock::rfc_3339, recorder::Recorder, rerun::Rerun};
pub use crate::jsonl::{
    FORMAT,
    lines::{Fault, LARGEST_LOG, LONGEST_LINE, line_text},
};
pub(crate) use crate::jsonl::{line, micros};
pub use crate::task::{
    End, Frames, GameRecord, GameResult, GameResults, Header, Key, Kind, Playback, Reason,
    blocks::{
        BlocksHeader, BlocksPlayback, LockRecord, Notes, OpponentRecord, PieceRecord, Press, Scene,
        ScriptFunction, ScriptRecord, SpeedRecord, Turn,
    },
    gomoku::{GomokuHeader, GomokuPlayback, MoveRecord, Mover, Opponent},
    probes::{ProbeOnset, ProbeRecord},
};
