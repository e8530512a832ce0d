//! The settings of Blocks that a formula can set.

use std::{ops::RangeInclusive, time::Duration};

use fourfive_blocks::{Rules, Speed};

const FASTEST_MS: f64 = 0.1;
const SLOWEST_MS: f64 = 3_600_000.0;

fn ms(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub(super) fn limits(rules: &Rules, setting: &str) -> Option<RangeInclusive<f64>> {
    let (start, min, max) = match rules.speed {
        Speed::PerLine { start, min, .. } | Speed::Ramp { start, min, .. } => {
            (ms(start), ms(min), SLOWEST_MS)
        }
        Speed::Adaptive {
            start, min, max, ..
        } => (ms(start), ms(min), ms(max)),
        _ => (FASTEST_MS, FASTEST_MS, SLOWEST_MS),
    };
    Some(match (setting, &rules.speed) {
        ("ms_per_row" | "start_ms", _) => min..=max,
        ("step_ms", _) => 0.0..=SLOWEST_MS,
        ("min_ms", _) => FASTEST_MS..=start,
        ("max_ms", _) => start..=SLOWEST_MS,
        ("level", Speed::PerLevel { first_level, .. }) => f64::from(*first_level)..=99.0,
        ("level", _) => 0.0..=99.0,
        ("line_goal", _) => 1.0..=1e6,
        ("lock_delay_ms", _) => 1.0..=60_000.0,
        ("time_limit_s", _) => 1.0..=86_400.0,
        _ => return None,
    })
}

pub(super) fn set(rules: &mut Rules, setting: &str, value: f64) {
    let time = Duration::from_micros((value * 1e3).round() as u64);
    match (setting, &mut rules.speed) {
        ("ms_per_row", Speed::Fixed { per_row: it })
        | (
            "start_ms",
            Speed::PerLine { start: it, .. }
            | Speed::Ramp { start: it, .. }
            | Speed::Adaptive { start: it, .. },
        )
        | (
            "step_ms",
            Speed::PerLine { step: it, .. }
            | Speed::Ramp { step: it, .. }
            | Speed::Adaptive { step: it, .. },
        )
        | (
            "min_ms",
            Speed::PerLine { min: it, .. }
            | Speed::Ramp { min: it, .. }
            | Speed::Adaptive { min: it, .. },
        )
        | ("max_ms", Speed::Adaptive { max: it, .. }) => *it = time,
        ("level", _) => rules.level = value as u32,
        ("line_goal", _) => rules.line_goal = Some(value as u32),
        ("lock_delay_ms", _) => rules.lock_delay = time,
        ("time_limit_s", _) => rules.time_limit = Some(time * 1000),
        _ => {}
    }
}
