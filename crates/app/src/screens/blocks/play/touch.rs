//! A game, laid out for fingers.

use std::time::Duration;

use eframe::egui::Ui;
use fourfive_study::Texts;

use super::{FASTER_KEY, FASTEST, HINT_KEY, PAUSE_KEY, Play, Player, SLOWER_KEY, figures, overlay};
use crate::{
    platform::Platform,
    screens::{
        blocks::{Profile, by_touch, versus::boards},
        touch::TouchLayout,
        well::Panels,
    },
};

/// For this long after a game, a finger is still steering, and not choosing from the menu.
const STILL_STEERING: Duration = Duration::from_millis(800);

impl Play {
    /// Returns the key of a button that was tapped.
    pub(super) fn show_for_touch(
        &mut self,
        ui: &Ui,
        profile: &Profile,
        platform: &dyn Platform,
    ) -> Option<&'static str> {
        let game = self.round.game();
        let mut layout = TouchLayout::fit(ui, game.rules());
        if !self.round.is_running() {
            layout.make_room(overlay::NARROWEST_CARD);
        }
        let panels = Panels {
            next: "Next",
            hold: "Hold",
            figures: &figures::of(game, self.mode)[..3],
        };
        if let Some(versus) = &self.versus {
            boards::paint_for_touch(
                ui,
                &layout,
                &versus.sides(&self.round),
                self.showing(),
                profile,
            );
            self.paint_over_match(ui, &layout.view, versus, 0);
            self.paint_pause(ui, &layout.view, platform);
        } else {
            layout.paint_panels(ui, game.rules(), Some(game), &panels);
            self.paint_well(ui, &layout.view, profile, platform);
        }
        if self.round.is_running() && self.versus.is_none() {
            let (high, _) = layout.view.well.split_top_bottom_at_fraction(0.6);
            self.round.feedback.paint_call_out(ui, high, game.now());
        }
        let (corner, mut menu): (Vec<_>, Vec<_>) = (self.commands(profile, platform).into_iter())
            .partition(|(_, key, _)| [PAUSE_KEY, HINT_KEY].contains(key));
        let tapped = by_touch::corner(ui, &layout, &corner);
        let round = &mut self.round;
        if self.player == Player::Bot {
            menu.push(("Slower", SLOWER_KEY, round.rate() > 1));
            menu.push(("Faster", FASTER_KEY, round.rate() < FASTEST));
        } else if round.is_running() {
            let texts = Texts::default();
            round.controls.show(ui, &layout, &round.keys, &texts);
            self.steered_at = Some(platform.now());
            return tapped;
        } else if let Some(at) = self.steered_at.filter(|_| self.outcome.is_some())
            && let Some(left) = (at + STILL_STEERING).checked_sub(platform.now())
        {
            ui.ctx().request_repaint_after(left);
            return None;
        }
        tapped.or(by_touch::menu(ui, &layout, &menu))
    }
}
