//! A game for one, laid out for a keyboard.

use eframe::egui::{Align2, Rect, Ui, vec2};
use fourfive_blocks::Mode;

use super::{
    FASTER_KEY, FASTEST, PAUSE_KEY, Play, Player, SLOWER_KEY, clock::Clock, figures, overlay,
};
use crate::{
    look::{palette, widgets::Text},
    platform::Platform,
    screens::{
        blocks::{Profile, by_touch, sidebar},
        well::{Panels, View},
    },
};

impl Play {
    pub(super) fn paint_pause(&self, ui: &Ui, view: &View, platform: &dyn Platform) {
        if self.round.is_paused() && self.outcome.is_none() {
            let advice = match by_touch::is_on(ui) {
                true => "Tap Go on to play".to_owned(),
                false => format!("Press {} to go on", platform.key_label(PAUSE_KEY)),
            };
            overlay::message(ui, view, "Paused", &advice);
        }
    }

    pub(super) fn paint_well(
        &self,
        ui: &Ui,
        view: &View,
        profile: &Profile,
        platform: &dyn Platform,
    ) {
        let (round, game) = (&self.round, self.round.game());
        match round.count() {
            // Against the clock, a pause is no time to think in.
            _ if round.is_paused() && self.mode != Mode::Marathon => view.paint_empty_well(ui),
            None if round.is_running() => round.feedback.paint_well(ui, view, game, profile, None),
            _ => view.paint_well(ui, game),
        }
        self.paint_pause(ui, view, platform);
        if let Some(outcome) = &self.outcome {
            outcome.paint(ui, view, game);
        } else if let Some(count) = round.count() {
            overlay::count(ui, view, count);
        } else if let Some((hint, falling)) = self.hint.as_ref().zip(game.falling())
            && self.hinted_at == game.pieces()
            && round.is_running()
        {
            let other_piece = hint.rest.piece() != falling.piece();
            if hint.hold || !other_piece {
                view.paint_hint(ui, hint.rest, other_piece);
            }
        }
    }

    /// The bot's speed and its buttons, at the foot of `column`.
    fn bot_controls(
        &self,
        ui: &Ui,
        mut column: Rect,
        platform: &dyn Platform,
    ) -> Option<&'static str> {
        let rate = self.round.rate();
        let commands = [
            ("Faster", FASTER_KEY, rate < FASTEST),
            ("Slower", SLOWER_KEY, rate > 1),
        ];
        let clicked = sidebar::buttons(ui, &mut column, &commands, |_| false, platform);
        let speed = format!("{}×", f64::from(rate) / f64::from(Clock::REAL_TIME));
        column.min.y = column.bottom() - 90.0;
        sidebar::figures(ui, &mut column, &[("A bot plays, at speed", speed)]);
        clicked
    }

    /// Returns the key of a button that was clicked.
    pub(super) fn show(
        &self,
        ui: &Ui,
        profile: &Profile,
        platform: &dyn Platform,
    ) -> Option<&'static str> {
        let game = self.round.game();
        let view = View::fit(ui, game.rules());
        self.paint_well(ui, &view, profile, platform);
        let panels = Panels {
            next: "Next",
            hold: "Hold",
            figures: &[],
        };
        let mut left = view.paint_panels(ui, game.rules(), Some(game), &panels);
        let mut figures = figures::of(game, self.mode).to_vec();
        figures.extend(self.round.feedback.faults(profile));
        sidebar::figures(ui, &mut left, &figures);
        let commands = self.commands(profile, platform);
        let mut clicked = sidebar::buttons(
            ui,
            &mut left,
            &commands,
            |key| self.steers_with(key),
            platform,
        );
        let [_, right] = view.columns();
        match self.player {
            Player::Bot => clicked = clicked.or(self.bot_controls(ui, right, platform)),
            _ => sidebar::keys(ui, right, &self.round.keys, game.rules(), platform),
        }
        if self.outcome.is_none() {
            self.round.feedback.paint_call_out(ui, left, game.now());
            let has_fault = self
                .round
                .feedback
                .paint_fault(ui, view.well, game.now(), profile);
            if let Some(why) = self.exclusion.filter(|_| !has_fault) {
                let below = view.well.center_bottom() + vec2(0.0, 7.0);
                Text::body(why, 13.0)
                    .colour(palette::muted())
                    .show(ui, Align2::CENTER_TOP, below);
            }
        }
        clicked
    }
}
