//! The table of games.

use fourfive_study::log::{Frames, GameRecord, Header};

use super::origin::Origin;
use crate::{
    cohort::{Attempt, Member, Opponents},
    column::{Heading, columns, headings, logged_name},
    devices::Used,
    probes::{GameProbes, ProbeOutcome},
    real_time::GameStart,
    rows::Rows,
    task::{GameColumns, Played, TASKS},
};

#[derive(Default)]
pub(super) struct GameRow {
    pub(super) origin: Origin,
    pub(super) run: usize,
    pub(super) start: Option<GameStart>,
    pub(super) lsl_s: Option<f64>,
    pub(super) torn_lines: Option<usize>,
    pub(super) attempt: Attempt,
    pub(super) played: Option<Played>,
    pub(super) device: Used,
    pub(super) equipment_lost: bool,
    pub(super) probes: GameProbes,
    header: Option<Box<Header>>,
    seed: Option<String>,
    duration_us: Option<u64>,
    reason: Option<String>,
    frames: Option<Frames>,
    pauses: u32,
    focus_losses: u32,
    full_screen_losses: u32,
    music_failed: bool,
    music_missed: bool,
    stream_silent: Option<bool>,
}

impl GameRow {
    /// A game of which nothing has been read yet.
    pub(super) fn new(origin: Origin, attempt: Attempt) -> Self {
        Self {
            origin,
            attempt,
            ..Self::default()
        }
    }

    pub(super) fn follow(&mut self, record: &GameRecord) {
        self.attempt.follow(record);
        self.device.follow(record);
        self.stream_silent = (self.stream_silent).max(record.stream_has_value().map(|has| !has));
        self.probes.follow(record);
        if let Some(played) = &mut self.played {
            played.summary.follow(record);
        }
        match record {
            GameRecord::Header(header) => {
                self.played = Played::new(header);
                let dealer = self
                    .played
                    .as_ref()
                    .and_then(|played| played.summary.dealer());
                self.origin.take_from(header, dealer);
                self.seed = Some(header.seed.to_string());
                self.header = Some(header.clone());
            }
            GameRecord::Pause { on: true, .. } => self.pauses += 1,
            GameRecord::Focus { focused: false, .. } => self.focus_losses += 1,
            GameRecord::Fullscreen { on: false, .. } => self.full_screen_losses += 1,
            GameRecord::Music { playing: false, .. } => self.music_failed = true,
            GameRecord::Frames(frames) => self.frames = Some(frames.clone()),
            GameRecord::End(end) => {
                self.reason = logged_name(end.reason);
                self.duration_us = Some(end.t_us);
            }
            _ => {}
        }
    }

    /// To be called once all of the log has been followed.
    pub(super) fn set_flags(&mut self, member: &Member) {
        self.origin.damaged = self.attempt.fault.is_some();
        self.origin.interrupted = member.was_interrupted(&self.attempt);
        self.origin.exclusion = member.game_exclusion(&self.attempt);
        self.music_missed = member.missed_music(&self.attempt);
    }

    /// Adds it to `opponents`, once its flags are set.
    pub(super) fn count_in(&self, opponents: &mut Opponents) {
        if let Some(header) = &self.header {
            let place = (header.condition.as_str(), header.group.as_deref());
            opponents.add(header.opponent(), place, self.origin.exclusion);
        }
    }

    /// The values under [`own_headings`].
    pub(super) fn write(&self, row: &mut Rows) {
        row.cells(FIRST, self);
        let summary = self.played.as_ref().map(|played| &*played.summary);
        task_columns().for_each(|columns| columns.write(row, summary));
        row.cells(LAST, self);
    }

    /// What was counted means nothing if the log could not be opened.
    fn seen<T>(&self, count: T) -> Option<T> {
        self.header.as_ref().map(|_| count)
    }
}

pub(super) fn own_headings() -> Vec<Heading> {
    let mut all = headings(FIRST);
    all.extend(task_columns().flat_map(GameColumns::headings));
    all.extend(headings(LAST));
    all
}

fn task_columns() -> impl Iterator<Item = &'static dyn GameColumns> {
    let runs = TASKS
        .iter()
        .flat_map(|task| task.game_columns().into_iter().enumerate());
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|(place, _)| *place);
    runs.into_iter().map(|(_, columns)| columns)
}

columns!(FIRST of row: GameRow {
    /// The game's place among the participant's, from 1, counting every attempt. It is the `run` in
    /// BIDS file names.
    run: Integer = row.run;
    /// Which game was played: `blocks` or `gomoku`.
    kind: Text = row.played.as_ref().map(|played| played.task.names().kind);
    /// Who played: `human`, or the bot's name.
    player: Text = row.header.as_ref().map(|header| &header.player);
    /// The local date and time at the game's start, with its offset (RFC 3339).
    started: Text = row.header.as_ref().map(|header| &header.started);
    /// When the game began, on the session's clock.
    session_t_us: Integer "us" = row.start.as_ref().map(|start| start.t_us);
    /// When the game began, on LSL's clock. Empty without `[lsl]`.
    lsl_s: Number "s" = row.lsl_s;
    /// When the key of the latest wait step came, on the session's clock. Empty if there was none
    /// since the session began or resumed.
    trigger_us: Integer "us" = row.start.as_ref().and_then(|start| start.trigger_us);
    /// The game's seed. It has up to 20 digits, so read it as text.
    seed: Text = row.seed.as_ref();
    /// The values that formulas gave its settings, such as `level=3; ms_per_row=320`. Empty if its
    /// condition has no formula.
    computed_settings: Text = row.start.as_ref().and_then(|start| start.computed.as_ref());
    /// The program's version.
    version: Text = row.header.as_ref().map(|header| &header.version);
    /// Music was playing at the game's start.
    music: Boolean = row.header.as_ref().map(|header| header.music);
    /// The sound device failed during the game.
    music_failed: Boolean = row.seen(row.music_failed);
    /// The condition has music, and it did not play from the game's start to its end.
    music_missed: Boolean = row.seen(row.music_missed);
    /// Why the game ended: `top-out`, `time`, `goal`, `withdrawn`, `cut` or `script-error`; in versus `won`; in Gomoku also `five`,
    /// `full-board` or `no-move`. Empty if no end was read.
    reason: Text = row.reason.as_ref();
    /// The game's clock at the end, which leaves out pauses. Empty if no end was read.
    duration_us: Integer "us" = row.duration_us;
});

columns!(LAST of row: GameRow {
    /// The probe tones that were due. Empty if the condition has no probes.
    probe_tones: Integer = row.probes.settings.as_ref().map(|_| row.probes.all.len());
    /// The probe tones that did not sound. Empty if the condition has no probes.
    probes_silent: Integer = row.probes.silent();
    /// The target tones that were answered in time. Empty unless the probes have a key.
    probe_hits: Integer = row.probes.count(ProbeOutcome::Hit);
    /// The target tones that were not answered in time. Empty unless the probes have a key.
    probe_misses: Integer = row.probes.count(ProbeOutcome::Miss);
    /// The standard tones that were answered. Empty unless the probes have a key.
    probe_false_alarms: Integer = row.probes.count(ProbeOutcome::FalseAlarm);
    /// The standard tones that were not answered. Empty unless the probes have a key.
    probe_correct_rejections: Integer = row.probes.count(ProbeOutcome::CorrectRejection);
    /// The median reaction time of the hits on target tones. Empty if there was none.
    probe_reaction_time_ms: Number "ms" = row.probes.median_reaction_ms();
    /// How often the game was paused.
    pauses: Integer = row.seen(row.pauses);
    /// How often the window lost the focus.
    focus_losses: Integer = row.seen(row.focus_losses);
    /// How often the window left full screen.
    fullscreen_losses: Integer = row.seen(row.full_screen_losses);
    /// What the game was played with: `keyboard`, `touch`, `gamepad`, or `both` for several. If no press
    /// moved a piece, as in Gomoku without a gamepad,
    /// it is the device in use at the game's start, and empty unless the study lists `devices`.
    device: Text = row.device.name();
    /// A device of the lab file was missing during some of the game, so its recording may lack markers.
    equipment_lost: Boolean = row.seen(row.equipment_lost);
    /// The frames drawn during the game. Empty for a bot or an interrupted game.
    frames: Integer = row.frames.as_ref().map(|frames| frames.count);
    /// The median time to draw a frame. Empty for a bot or an interrupted game.
    frame_median_us: Integer "us" = row.frames.as_ref().map(|frames| frames.median_us);
    /// The 95th percentile of the time to draw a frame. Empty for a bot or an interrupted game.
    frame_p95_us: Integer "us" = row.frames.as_ref().map(|frames| frames.p95_us);
    /// The longest time to draw a frame. Empty for a bot or an interrupted game.
    frame_max_us: Integer "us" = row.frames.as_ref().map(|frames| frames.max_us);
    /// The frames that took over 34 ms. Empty for a bot or an interrupted game.
    slow_frames: Integer = row.frames.as_ref().map(|frames| frames.slow);
    /// A stream was silent at some call of the dealer's script. Empty unless the condition has
    /// `streams`.
    stream_silent: Boolean = row.stream_silent;
    /// The lines of the log that a crash cut short, and that were skipped.
    torn_lines: Integer = row.torn_lines;
    /// What is wrong with the game's log, and where.
    problem: Text = row.attempt.fault.as_ref();
});
