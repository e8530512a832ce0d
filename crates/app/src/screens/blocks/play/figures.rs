//! How a game stands, in figures.

use std::time::Duration;

use fourfive_blocks::{Game, Mode};

use crate::screens::words::thousands;

/// The least change of time that the timer shows.
pub(super) const fn tick(mode: Mode) -> Duration {
    match mode {
        Mode::Marathon => Duration::from_secs(1),
        _ => Duration::from_millis(100),
    }
}

fn timer(time: Duration, mode: Mode) -> String {
    let whole = format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
    match mode {
        Mode::Marathon => whole,
        _ => format!("{whole}.{}", time.subsec_millis() / 100),
    }
}

pub(super) fn pace(game: &Game) -> (&'static str, String) {
    let per_second = f64::from(game.pieces()) / game.now().as_secs_f64().max(1e-3);
    ("Pieces a second", format!("{per_second:.2}"))
}

/// The figure that the mode is about comes first.
pub(super) fn of(game: &Game, mode: Mode) -> [(&'static str, String); 5] {
    let rules = game.rules();
    let score = ("Score", thousands(game.score()));
    let level = ("Level", game.level().to_string());
    let time = match rules.time_limit {
        Some(limit) => ("Time left", timer(limit.saturating_sub(game.now()), mode)),
        None => ("Time", timer(game.now(), mode)),
    };
    let lines = match rules.line_goal {
        Some(goal) => ("Lines left", goal.saturating_sub(game.lines()).to_string()),
        None => match game.dig_left() {
            Some(rows) => ("Garbage left", rows.to_string()),
            None => ("Lines", game.lines().to_string()),
        },
    };
    match mode {
        Mode::Sprint => [lines, time, pace(game), score, level],
        _ if mode.is_race() => [
            lines,
            time,
            pace(game),
            ("Pieces", game.pieces().to_string()),
            level,
        ],
        Mode::Ultra => [score, time, lines, pace(game), level],
        _ => [score, lines, level, time, pace(game)],
    }
}
