//! A study's game, with no more around it than its condition allows.

use std::time::Duration;

use eframe::egui::{CursorIcon, Ui};
use fourfive_blocks::{Game, Lock};
use fourfive_study::{Show, Text as Word, Texts};

use crate::screens::blocks::view::{Panels, View};

pub(super) fn show(
    ui: &Ui,
    game: &Game,
    show: Show,
    last_clear: Option<&(Duration, Lock)>,
    texts: &Texts,
) {
    ui.ctx().set_cursor_icon(CursorIcon::None);
    let view = View::fit(ui, game.rules());
    view.paint_well(ui, game);
    if let Some((at, lock)) = last_clear {
        view.flash(ui, &lock.rows, game.now() - *at);
    }
    let figures = [
        (show.score, Word::Score, game.score().to_string()),
        (show.lines, Word::Lines, game.lines().to_string()),
        (show.level, Word::Level, game.level().to_string()),
        (show.timer, Word::Time, timer(game)),
    ];
    let figures: Vec<_> = figures
        .into_iter()
        .filter_map(|(shown, word, value)| shown.then(|| (texts.get(word), value)))
        .collect();
    let panels = Panels {
        next: texts.get(Word::Next),
        hold: texts.get(Word::KeyHold),
        figures: &figures,
    };
    view.paint_panels(ui, game.rules(), Some(game), &panels);
}

/// The time left, or the time played if there is no limit.
fn timer(game: &Game) -> String {
    let played = game.now().as_secs();
    let seconds = match game.rules().time_limit {
        Some(limit) => limit.as_secs().saturating_sub(played),
        None => played,
    };
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How long until the timer changes.
pub(super) fn until_next_second(game: &Game) -> Duration {
    Duration::from_secs(game.now().as_secs() + 1) - game.now()
}
