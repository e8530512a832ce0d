//! A study's game of Blocks, with no more around it than its condition allows.

use std::time::Duration;

use eframe::egui::{Align2, CursorIcon, Rect, Ui, vec2};
use fourfive_study::{BlocksPlay, Input, Show, Text as Word, Texts};

use super::{GameState, GameView, timer, until_next_second};
use crate::{
    look::{
        palette, regions,
        widgets::{self, Text},
    },
    screens::{
        touch::TouchLayout,
        well::{Panels, View},
        words::Words,
    },
};

/// How long the sign stays that the board was emptied.
const RESTART_SIGN: Duration = Duration::from_millis(1500);

impl GameView for BlocksPlay {
    fn show(
        &self,
        state: &mut GameState,
        ui: &Ui,
        show: Show,
        by_touch: bool,
        words: Words<'_>,
    ) -> Option<Input> {
        let mut layout = by_touch.then(|| TouchLayout::fit(ui, self.game().rules()));
        paint(ui, self, show, layout.as_mut(), words.texts);
        if let Some(layout) = &layout {
            state.controls.show(ui, layout, self.keys(), words.texts);
        }
        None
    }

    fn next_change(&self, _: &GameState, show: Show, now: Duration) -> Option<Duration> {
        let timer = show.timer.then(|| until_next_second(self.game().now()));
        Some(now + timer.into_iter().chain(sign_left(self)).min()?)
    }

    fn hides_pointer(&self) -> bool {
        true
    }
}

pub(in crate::screens::study) fn paint(
    ui: &Ui,
    play: &BlocksPlay,
    show: Show,
    mut layout: Option<&mut TouchLayout>,
    texts: &Texts,
) {
    let game = play.game();
    ui.ctx().set_cursor_icon(CursorIcon::None);
    let mut full = View::fit(ui, game.rules());
    let view = layout.as_mut().map_or(&mut full, |layout| &mut layout.view);
    (view.grid, view.name) = (show.grid, texts.get(Word::Well).into());
    view.paint_well(ui, game);
    if play.has_garbage() {
        view.paint_meter(ui, game.incoming());
    }
    if let Some((at, lock)) = play.last_clear() {
        view.flash(ui, &lock.rows, game.now() - *at, 1.0);
    }
    if sign_left(play).is_some() {
        // Low in the well, where it hides no new piece.
        let centre = view.well.center() + vec2(0.0, view.well.height() / 4.0);
        let sign = Rect::from_center_size(centre, vec2(264.0, 64.0));
        widgets::panel(ui, sign);
        let text = Text::bold(texts.get(Word::Restarted), 20.0).colour(palette::accent());
        text.fit(sign.size() - vec2(24.0, 8.0))
            .show(ui, Align2::CENTER_CENTER, centre);
    }
    let figures = [
        (show.score, Word::Score, game.score().to_string()),
        (show.lines, Word::Lines, game.lines().to_string()),
        (show.level, Word::Level, game.level().to_string()),
        (
            show.timer,
            Word::Time,
            timer(game.now(), game.rules().time_limit),
        ),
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
    let rest = match layout {
        Some(layout) => layout.paint_panels(ui, game.rules(), Some(game), &panels),
        None => {
            full.paint_panels(ui, game.rules(), Some(game), &panels);
            let [_, right] = full.columns();
            Some(right.with_min_y(right.bottom() - 262.0))
        }
    };
    if let Some((rest, opponent)) = rest.zip(play.opponent()) {
        View::paint_opponent(ui, rest, opponent, format!("{} 2", texts.get(Word::Well)));
    }
    let shown = [show.score, show.lines, show.level, show.timer];
    let names = ["score", "lines", "level", "timer"].into_iter().zip(shown);
    regions::rename(
        "figure",
        names.filter_map(|(name, shown)| shown.then_some(name)),
    );
}

fn sign_left(play: &BlocksPlay) -> Option<Duration> {
    Some((play.last_restart()? + RESTART_SIGN).saturating_sub(play.game().now()))
        .filter(|left| !left.is_zero())
}
