use std::{fmt::Display, ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Action, Grid, Piece, Placement, Rotation, Scoring, Speed, millis};

/// Every rule of a game. Start from [`classic`](Self::classic), [`modern`](Self::modern) or
/// [`nes`](Self::nes), and change its fields.
///
/// ```
/// # use fourfive_blocks::Rules;
/// let mut rules = Rules::classic();
/// rules.previews = 3;
/// assert!(rules.check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// Columns, 4 to 16.
    pub width: u8,
    /// Visible rows, 4 to 40.
    pub height: u8,
    /// Rows above the visible ones that pieces may use, up to 24.
    pub hidden_rows: u8,
    /// What lies on the floor at the start. It must leave the top four visible rows empty.
    pub starting_board: Option<Grid>,
    /// How pieces appear and turn.
    pub rotation: Rotation,
    /// Whether a piece can turn by half with one press.
    pub half_turn: bool,
    /// The level at the start, up to 99.
    pub level: u32,
    /// How many lines raise the level by one; 0 means that it never rises.
    pub lines_per_level: u32,
    /// Whether a higher starting level lasts longer, as on the NES: with 10 lines a level, level
    /// L first rises at 10 (L + 1) lines, or at the greater of 100 and 10 (L - 5) if that is sooner.
    pub late_first_level_up: bool,
    /// How fast pieces fall.
    pub speed: Speed,
    /// Whether a held Left or Right repeats.
    pub key_repeat: bool,
    /// The time from a press to its first repeat.
    #[serde(rename = "das_ms", with = "millis")]
    pub das: Duration,
    /// The time between repeats; zero moves the piece all the way.
    #[serde(rename = "arr_ms", with = "millis")]
    pub arr: Duration,
    /// The time between steps while soft drop is held; zero moves the piece all the way.
    #[serde(rename = "soft_drop_ms", with = "millis")]
    pub soft_drop: Duration,
    /// Whether a held soft drop goes on with the next piece, or needs a fresh press.
    pub soft_drop_carries_over: bool,
    /// Whether a soft-drop step stands in for gravity's next one, or the two add up.
    pub soft_drop_replaces_gravity: bool,
    /// Whether a piece can be dropped and locked at once.
    pub hard_drop: bool,
    /// How long a piece rests before it locks. At zero it locks when a step down fails.
    #[serde(rename = "lock_delay_ms", with = "millis")]
    pub lock_delay: Duration,
    /// How often a move may restart the lock delay before the piece reaches a new lowest row.
    pub lock_resets: u8,
    /// The wait between a lock and the next piece.
    #[serde(rename = "entry_delay_ms", with = "millis")]
    pub entry_delay: Duration,
    /// The further wait after rows clear.
    #[serde(rename = "clear_delay_ms", with = "millis")]
    pub clear_delay: Duration,
    /// How many coming pieces are dealt ahead and shown, up to 6.
    pub previews: u8,
    /// Whether a piece can be put aside for later.
    pub hold: bool,
    /// Whether the place where the piece would land is shown.
    pub ghost: bool,
    /// How points are won.
    pub scoring: Scoring,
    /// How many lines end the game.
    pub line_goal: Option<u32>,
    /// When the game ends at the latest, up to 24 hours.
    #[serde(rename = "time_limit_ms", with = "millis::optional")]
    pub time_limit: Option<Duration>,
    /// Whether a top-out resets the board and play goes on. It needs a time limit.
    pub restart_on_top_out: bool,
    /// How long a held Left or Right waits after a piece appears or turns, before it repeats on.
    #[serde(rename = "das_cut_ms", with = "millis")]
    #[serde(default, skip_serializing_if = "is_default")]
    pub das_cut: Duration,
    /// Unless it is 0, soft drop is this many times as fast as gravity, whatever `soft_drop` says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub soft_drop_factor: u8,
    /// Whether a piece goes straight to hold if that key is down when it appears.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial_hold: bool,
    /// Whether a piece appears turned if a key that turns is down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial_rotation: bool,
    /// How many rows of garbage come to wait every `garbage_every`, up to 20.
    #[serde(default, skip_serializing_if = "is_default")]
    pub garbage_rows: u8,
    /// The time until the first such rows, and between any two lots.
    #[serde(rename = "garbage_every_ms", with = "millis")]
    #[serde(default, skip_serializing_if = "is_default")]
    pub garbage_every: Duration,
    /// Unless it is 0, the game is a race to clear this many rows of garbage, up to 1,000. Ten
    /// lie in the well at once, and no two neighbours have the same hole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dig_rows: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A rule or dealer setting that no game can be played with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{setting} {problem}")]
pub struct RulesError {
    setting: &'static str,
    problem: String,
}

impl RulesError {
    pub(crate) fn new(setting: &'static str, problem: impl Into<String>) -> Self {
        Self {
            setting,
            problem: problem.into(),
        }
    }

    /// The name under which the setting is stored.
    pub const fn setting(&self) -> &'static str {
        self.setting
    }
}

impl Rules {
    /// Whether a key for `action` that is already down when the clock starts takes effect then.
    pub const fn counts_early(&self, action: Action) -> bool {
        match action {
            Action::Left | Action::Right => true,
            Action::Hold => self.initial_hold,
            _ => self.initial_rotation && action.turn().is_some(),
        }
    }

    /// Where `piece` appears.
    ///
    /// # Panics
    /// It may, if the board's size fails [`check`](Self::check).
    pub fn spawn(&self, piece: Piece) -> Placement {
        Placement::spawn(
            self.rotation,
            piece,
            self.width,
            self.height,
            self.hidden_rows,
        )
    }

    /// The level once `lines` have been cleared.
    pub fn level_after(&self, lines: u32) -> u32 {
        let steps = lines.checked_div(self.lines_per_level).unwrap_or(0);
        let skipped = if self.late_first_level_up {
            self.level.min(self.level.saturating_sub(6).max(9))
        } else {
            0
        };
        self.level + steps.saturating_sub(skipped)
    }

    /// Whether `action` does anything under these rules.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::HardDrop => self.hard_drop,
            Action::Hold => self.hold,
            Action::RotateHalf => self.half_turn,
            _ => true,
        }
    }

    /// How long Left or Right is held before it first repeats, if it does. Without a delay that is
    /// the usual time between repeats.
    pub fn first_repeat(&self) -> Option<Duration> {
        let delay = if self.das.is_zero() {
            self.arr
        } else {
            self.das
        };
        self.key_repeat.then_some(delay)
    }

    /// Checks that a game can be played with these rules.
    ///
    /// # Errors
    /// Names the first setting that is out of its range, or at odds with another.
    pub fn check(&self) -> Result<(), RulesError> {
        within("width", self.width, 4..=16)?;
        within("height", self.height, 4..=40)?;
        within("hidden_rows", self.hidden_rows, 0..=24)?;
        within("previews", self.previews, 0..=6)?;
        within("line_goal", self.line_goal.unwrap_or(1), 1..=1_000_000)?;
        let first_level = match self.speed {
            Speed::PerLevel { first_level, .. } => first_level,
            _ => 0,
        };
        within("level", self.level, first_level..=99)?;
        self.speed
            .check()
            .map_err(|problem| RulesError::new("speed", problem))?;
        for (setting, time) in [
            ("das_ms", self.das),
            ("arr_ms", self.arr),
            ("das_cut_ms", self.das_cut),
            ("soft_drop_ms", self.soft_drop),
            ("lock_delay_ms", self.lock_delay),
            ("entry_delay_ms", self.entry_delay),
            ("clear_delay_ms", self.clear_delay),
        ] {
            let usable = Duration::from_millis(1)..=Duration::from_secs(60);
            if !time.is_zero() && !usable.contains(&time) {
                return Err(RulesError::new(setting, "must be 0, or from 1 to 60000"));
            }
        }
        if self.first_repeat() == Some(Duration::ZERO) {
            let problem = "and arr_ms cannot both be 0, or every tap goes to the wall";
            return Err(RulesError::new("das_ms", problem));
        }
        self.check_garbage()?;
        match self.time_limit {
            Some(limit) if limit.is_zero() || limit > Duration::from_hours(24) => Err(
                RulesError::new("time_limit_s", "must be above 0 and at most 24 hours"),
            ),
            None if self.restart_on_top_out => Err(RulesError::new(
                "restart_on_top_out",
                "needs a time limit, or play never ends",
            )),
            _ => self.check_starting_board(),
        }
    }

    fn check_garbage(&self) -> Result<(), RulesError> {
        within("garbage_rows", self.garbage_rows, 0..=20)?;
        within("dig_rows", self.dig_rows, 0..=1000)?;
        let usable = Duration::from_millis(100)..=Duration::from_hours(1);
        let others = self.garbage_rows > 0 || self.restart_on_top_out;
        if self.garbage_rows > 0 && !usable.contains(&self.garbage_every) {
            Err(RulesError::new(
                "garbage_every_s",
                "must be from 0.1 to 3600",
            ))
        } else if self.dig_rows > 0 && (others || self.starting_board.is_some()) {
            let problem = "goes with no other garbage, no restarts and no starting board";
            Err(RulesError::new("dig_rows", problem))
        } else {
            Ok(())
        }
    }

    fn check_starting_board(&self) -> Result<(), RulesError> {
        let Some(board) = self.starting_board.as_ref().map(Grid::board) else {
            return Ok(());
        };
        let problem = if board.width() != self.width {
            format!(
                "has {} columns, but the well has {}",
                board.width(),
                self.width
            )
        } else if board.pile_height() + 4 > self.height.into() {
            format!(
                "may be {} rows high at most, so that pieces can appear",
                self.height - 4
            )
        } else if board.rows().contains(&board.full_row()) {
            "has a full row; leave a gap in it".to_owned()
        } else {
            return Ok(());
        };
        Err(RulesError::new("starting_board", problem))
    }

    pub(crate) fn starting_grid(&self) -> Grid {
        let rows = self.height + self.hidden_rows;
        match &self.starting_board {
            Some(grid) => grid.with_height(rows),
            None => Grid::new(self.width, rows),
        }
    }
}

pub(crate) fn within<T: PartialOrd + Display>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), RulesError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(RulesError::new(
        setting,
        format!("must be from {least} to {most}, not {value}"),
    ))
}
