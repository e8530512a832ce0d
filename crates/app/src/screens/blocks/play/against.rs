//! What a game has besides when it is versus on this machine.

use std::sync::{Arc, OnceLock};

use eframe::egui::{Ui, vec2};
use fourfive_blocks::EndReason;

use super::{PAUSE_KEY, Play, overlay, round::Round};
use crate::{
    platform::Platform,
    screens::{
        blocks::{
            Profile, by_touch, sidebar,
            versus::{
                Rival,
                boards::{self, Showing, Side},
            },
        },
        well::View,
    },
};

pub(super) struct Match {
    pub(super) rival: Rival,
    names: [String; 2],
    /// Of the games in a row so far.
    pub(super) wins: [u32; 2],
    /// Why another program gave up.
    pub(super) fault: Arc<OnceLock<String>>,
}

impl Match {
    pub(super) fn new(rival: Rival, round: &mut Round, profile: &Profile) -> Self {
        let fault = Arc::new(OnceLock::new());
        if let Some(bot) = profile
            .other_bot
            .as_ref()
            .filter(|_| rival == Rival::Computer)
        {
            let fault = Arc::clone(&fault);
            let tell = move |why| _ = fault.set(format!("The bot forfeits: {why}."));
            round.recording.set_brain((bot.launch)(Box::new(tell)));
        }
        Self {
            rival,
            names: rival.names(profile),
            wins: [0; 2],
            fault,
        }
    }

    pub(super) fn sides<'a>(&'a self, round: &'a Round) -> [Side<'a>; 2] {
        let opponent = round.recording.opponent().expect("versus has an opponent");
        [0, 1].map(|index| Side {
            name: &self.names[index],
            wins: self.wins[index],
            game: [round.game(), opponent][index],
            feedback: [&round.feedback, &round.opponent_feedback][index],
        })
    }

    /// Who won the game that has ended, unless it was a draw.
    pub(super) fn winner(round: &Round) -> Option<usize> {
        let games = [Some(round.game()), round.recording.opponent()];
        (games.iter())
            .position(|game| game.is_some_and(|game| game.ended() == Some(EndReason::Won)))
    }

    pub(super) fn headline(&self, round: &Round) -> &'static str {
        match (self.rival, Self::winner(round)) {
            (_, None) => "A draw",
            (Rival::Computer, Some(side)) => ["You win", "You lose"][side],
            (Rival::Friend, Some(side)) => ["Left wins", "Right wins"][side],
        }
    }
}

impl Play {
    pub(super) fn showing(&self) -> Showing {
        match self.round.count() {
            _ if self.round.is_paused() => Showing::Nothing,
            None if self.round.is_running() => Showing::Running,
            _ => Showing::Still,
        }
    }

    /// The result, the pause or the countdown, on one well.
    pub(super) fn paint_over_match(&self, ui: &Ui, view: &View, versus: &Match, side: usize) {
        let round = &self.round;
        if self.outcome.is_some() {
            let [left, right] = versus.wins;
            let again = if by_touch::is_on(ui) {
                ""
            } else if self.steers_with("Enter") {
                "\nPress Esc to play again."
            } else {
                "\nPress Enter to play again."
            };
            let (detail, game) = (
                format!("Games: {left} to {right}.{again}"),
                versus.sides(round)[side].game,
            );
            boards::paint_result(ui, view, versus.headline(round), &detail, game);
        } else if let Some(count) = round.count() {
            overlay::count(ui, view, count);
        }
    }

    /// Returns the key of a button that was clicked.
    pub(super) fn show_match(
        &self,
        ui: &Ui,
        versus: &Match,
        profile: &Profile,
        platform: &dyn Platform,
    ) -> Option<&'static str> {
        let round = &self.round;
        let views = boards::paint(ui, &versus.sides(round), self.showing(), profile);
        let keys = [Some(&round.keys), round.friend_keys.as_ref()];
        for (side, (view, keys)) in views.iter().zip(keys).enumerate() {
            let Some(keys) = keys else { continue };
            if round.is_paused() {
                let heading = if round.game().now().is_zero() {
                    "Ready?"
                } else {
                    "Paused"
                };
                let advice = format!(
                    "Press {} to play",
                    platform.key_label(if self.steers_with("Enter") {
                        PAUSE_KEY
                    } else {
                        "Enter"
                    })
                );
                let (high, _) = view.well.split_top_bottom_at_fraction(0.44);
                overlay::message(ui, &view.part(high), heading, &advice);
                sidebar::keys(
                    ui,
                    view.well.shrink2(vec2(6.0, 6.0)),
                    keys,
                    round.game().rules(),
                    platform,
                );
            } else if round.friend_keys.is_none() || Match::winner(round) != Some(1 - side) {
                self.paint_over_match(ui, view, versus, side);
            }
        }
        boards::buttons(
            ui,
            &self.commands(profile, platform),
            |key| self.steers_with(key),
            platform,
        )
    }
}
