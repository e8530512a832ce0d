use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::millis;

/// How long gravity takes over a row, and how that changes during a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "model", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Speed {
    /// Always the same.
    Fixed {
        /// The time per row.
        #[serde(rename = "ms_per_row", with = "millis")]
        per_row: Duration,
    },
    /// Faster with each line cleared.
    PerLine {
        /// The time per row at the start.
        #[serde(rename = "start_ms", with = "millis")]
        start: Duration,
        /// What each line takes off it.
        #[serde(rename = "step_ms", with = "millis")]
        step: Duration,
        /// The least that it can become.
        #[serde(rename = "min_ms", with = "millis")]
        min: Duration,
    },
    /// Looked up by level.
    PerLevel {
        /// The level that the table starts with.
        first_level: u32,
        /// The time per row at each level. The last entry holds for all higher levels.
        #[serde(rename = "ms_per_row", with = "millis::list")]
        per_row: Vec<Duration>,
    },
    /// Faster as time passes.
    Ramp {
        /// The time per row at the start.
        #[serde(rename = "start_ms", with = "millis")]
        start: Duration,
        /// What each period takes off it.
        #[serde(rename = "step_ms", with = "millis")]
        step: Duration,
        /// The length of a period.
        #[serde(rename = "every_ms", with = "millis")]
        every: Duration,
        /// The least that it can become.
        #[serde(rename = "min_ms", with = "millis")]
        min: Duration,
    },
    /// Faster while the pile is low, slower while it is high.
    Adaptive {
        /// The time per row at the start.
        #[serde(rename = "start_ms", with = "millis")]
        start: Duration,
        /// The size of one change.
        #[serde(rename = "step_ms", with = "millis")]
        step: Duration,
        /// How many pieces lock between looks at the pile.
        every_pieces: u32,
        /// A pile lower than this speeds the game up.
        faster_below: u32,
        /// A pile higher than this slows it down.
        slower_above: u32,
        /// The least that the time per row can become.
        #[serde(rename = "min_ms", with = "millis")]
        min: Duration,
        /// The most that it can become.
        #[serde(rename = "max_ms", with = "millis")]
        max: Duration,
    },
}

/// What a speed model may depend on. The counts start again when a game restarts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(crate) now: Duration,
    pub(crate) level: u32,
    pub(crate) lines: u32,
    pub(crate) pieces: u32,
    pub(crate) pile_height: u32,
}

impl Speed {
    const FASTEST: Duration = Duration::from_micros(100);
    const SLOWEST: Duration = Duration::from_secs(3600);

    /// The time per row at the start, after a lock, or at a ramp's step. `current` is its value
    /// until now.
    pub(crate) fn per_row(&self, progress: Progress, current: Duration) -> Duration {
        match *self {
            Self::Fixed { per_row } => per_row,
            Self::PerLine { start, step, min } => start
                .saturating_sub(step.saturating_mul(progress.lines))
                .max(min),
            Self::PerLevel {
                first_level,
                ref per_row,
            } => {
                let index = progress.level.saturating_sub(first_level) as usize;
                per_row[index.min(per_row.len() - 1)]
            }
            Self::Ramp {
                start,
                step,
                every,
                min,
            } => start
                .saturating_sub(step.saturating_mul(periods(progress.now, every)))
                .max(min),
            Self::Adaptive {
                start,
                step,
                every_pieces,
                faster_below,
                slower_above,
                min,
                max,
            } => {
                if progress.pieces == 0 {
                    start
                } else if !progress.pieces.is_multiple_of(every_pieces) {
                    current
                } else if progress.pile_height < faster_below {
                    current.saturating_sub(step).max(min)
                } else if progress.pile_height > slower_above {
                    current.saturating_add(step).min(max)
                } else {
                    current
                }
            }
        }
    }

    /// When time alone next changes the speed.
    pub(crate) fn next_step(&self, now: Duration, current: Duration) -> Option<Duration> {
        match *self {
            Self::Ramp { every, min, .. } if current > min => {
                every.checked_mul(periods(now, every).checked_add(1)?)
            }
            _ => None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let rising = match *self {
            Self::Fixed { per_row } => vec![per_row],
            Self::PerLevel { ref per_row, .. } => {
                let ends = per_row.iter().min().zip(per_row.iter().max());
                let (least, most) = ends.ok_or("needs at least one time in ms_per_row")?;
                vec![*least, *most]
            }
            Self::Ramp { every, .. } if every < Duration::from_millis(10) => {
                return Err("must have at least 10 ms between a ramp's steps");
            }
            Self::PerLine { start, min, .. } | Self::Ramp { start, min, .. } => vec![min, start],
            Self::Adaptive {
                every_pieces: 0, ..
            } => return Err("needs every_pieces of 1 or more"),
            Self::Adaptive {
                faster_below,
                slower_above,
                ..
            } if faster_below > slower_above.saturating_add(1) => {
                return Err("has faster_below above slower_above; swap them");
            }
            Self::Adaptive {
                start, min, max, ..
            } => vec![min, start, max],
        };
        if !rising
            .iter()
            .all(|time| (Self::FASTEST..=Self::SLOWEST).contains(time))
        {
            Err("must take between 0.1 ms and an hour over a row")
        } else if !rising.is_sorted() {
            Err("must have start_ms no less than min_ms (and no more than max_ms)")
        } else {
            Ok(())
        }
    }
}

fn periods(now: Duration, every: Duration) -> u32 {
    u32::try_from(now.as_nanos() / every.as_nanos()).unwrap_or(u32::MAX)
}
