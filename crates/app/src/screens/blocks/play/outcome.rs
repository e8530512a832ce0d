//! What a finished game comes to, and the card that says so.

use eframe::egui::{Align2, Ui, vec2};
use fourfive_blocks::{EndReason, Game};
use fourfive_player::Best;

use super::{figures, overlay};
use crate::{
    look::{palette, widgets::Text},
    screens::{
        blocks::{Profile, by_touch, sidebar},
        well::View,
        words::{clock, thousands},
    },
};

pub(super) struct Outcome {
    pub(super) log: String,
    verdict: String,
    is_best: bool,
}

impl Outcome {
    /// Saves the result if it is a personal best. A game with an `exclusion` is none.
    pub(super) fn settle(
        game: &Game,
        log: String,
        exclusion: Option<&'static str>,
        date: String,
        profile: &mut Profile,
    ) -> Self {
        let result = exclusion.map_or_else(|| Best::of(game, &profile.choice, date), Err);
        if let Ok(result) = &result {
            profile.refresh_bests();
            profile.progress.add(result.clone());
            profile.files.add_result(result.clone());
        }
        let (verdict, best) = match (result, profile.bests.of(&profile.choice)) {
            (Err(why), _) => (why.to_owned(), None),
            (Ok(result), None) => ("New personal best".into(), Some(result)),
            (Ok(result), Some(old)) if result.beats(old) => (
                format!("New personal best\nIt was {}", sidebar::merit(old)),
                Some(result),
            ),
            (Ok(_), Some(old)) => (format!("Your best is {}", sidebar::merit(old)), None),
        };
        let is_best = best.is_some();
        if let Some(best) = best {
            profile.bests.offer(best.clone());
            profile.files.add_best(best, log.clone());
        }
        Self {
            log,
            verdict,
            is_best,
        }
    }

    /// That of a game of versus, which sets no best.
    pub(super) fn of_match(log: String) -> Self {
        Self {
            log,
            verdict: String::new(),
            is_best: false,
        }
    }

    pub(super) fn paint(&self, ui: &Ui, view: &View, game: &Game) {
        let heading = match game.ended() {
            Some(EndReason::Goal) => "Finished",
            Some(EndReason::Time) => "Time is up",
            Some(EndReason::DealerFailed) => "Script failed",
            _ => "Game over",
        };
        let by_touch = by_touch::is_on(ui);
        let card = overlay::card(ui, view, heading, if by_touch { 296.0 } else { 340.0 });
        let at = |y| card.center_top() + vec2(0.0, y);
        let mut lines = vec![
            ("Score", thousands(game.score())),
            ("Time", clock(game.now())),
            ("Lines", game.lines().to_string()),
            ("Pieces", game.pieces().to_string()),
            figures::pace(game),
        ];
        let (name, main) = lines.remove(usize::from(game.ended() == Some(EndReason::Goal)));
        Text::muted(name, 14.0).show(ui, Align2::CENTER_CENTER, at(78.0));
        Text::bold(&main, 38.0)
            .fit(vec2(card.width() - 24.0, 48.0))
            .show(ui, Align2::CENTER_CENTER, at(106.0));
        let ink = if self.is_best {
            palette::accent()
        } else {
            palette::muted()
        };
        let verdict = Text::body(&self.verdict, 16.0)
            .colour(ink)
            .fit(vec2(card.width() - 44.0, 44.0));
        verdict.announce(ui, Align2::CENTER_CENTER, at(155.0));
        sidebar::table(ui, card.shrink(22.0).with_min_y(at(184.0).y), &lines);
        if !by_touch {
            Text::body("Press Esc for a new game", 16.0).show(ui, Align2::CENTER_CENTER, at(310.0));
        }
    }
}
