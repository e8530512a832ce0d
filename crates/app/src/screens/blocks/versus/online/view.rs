//! How a room of Blocks stands, in words and on the screen.

use eframe::egui::Ui;
use fourfive_client::Trouble;
use fourfive_protocol::{BlocksEnding, LossCause, Presence, RoomFault};
use fourfive_study::Texts;

use super::{
    COPY_KEY, LEAVE_KEY, OTHER_SEAT_KEY, Online, READY_KEY, REPLAY_KEY, RESIGN_KEY, REVIEW_KEY,
};
use crate::{
    look::stage,
    platform::Platform,
    screens::{
        blocks::{
            Profile, by_touch,
            play::overlay,
            sidebar::{self, Command},
            versus::boards::{self, Showing, Side},
        },
        rooms::{self, RoomCard},
        touch::TouchLayout,
        well::View,
    },
};

impl Online {
    pub(super) fn headline(&self) -> &'static str {
        let state = self.client.state();
        let ending = self.client.play().and_then(|play| play.ending);
        let outside = rooms::headline(self.client.trouble(), state.map(|state| state.opponent));
        outside.unwrap_or(match ending.map(|ending| ending.lost) {
            Some([false, _]) => "You win",
            Some([_, false]) => "You lose",
            Some(_) => "A draw",
            None if self.client.play().is_none() => "Ready?",
            None if self.client.countdown().is_some() => "Get ready",
            None if self.client.is_on() => "Versus",
            None => "Paused",
        })
    }

    /// What stands between the player and the next game.
    fn readiness(&self, ui: &Ui) -> &'static str {
        let state = self.client.state();
        match (
            self.client.is_ready(),
            state.map(|state| (state.opponent, state.ready[1])),
        ) {
            (_, Some((Presence::Away, _))) => "Your opponent has left, and can come back.",
            (true, _) => "Waiting for your opponent.",
            (false, Some((_, true))) => "Your opponent is ready.",
            (false, _) if by_touch::is_on(ui) => "Tap Ready to play.",
            (false, _) => "Press Enter when you are ready.",
        }
    }

    fn commands(&self, profile: &Profile, platform: &dyn Platform) -> Vec<Command> {
        let (client, mut commands) = (&self.client, Vec::new());
        if self.is_in_play() {
            let label = if platform.now() < self.resigning {
                "Really give up"
            } else {
                "Give up"
            };
            commands.push((label, RESIGN_KEY, true));
        } else if client
            .state()
            .is_some_and(|it| it.opponent != Presence::Awaited)
            && !client.has_given_up()
        {
            commands.push((
                if client.is_ready() {
                    "Not ready"
                } else {
                    "Ready"
                },
                READY_KEY,
                true,
            ));
            if self.finished.is_some() {
                commands.push(("Replay", REPLAY_KEY, !client.is_ready()));
                commands.push(("Review", REVIEW_KEY, !client.is_ready()));
            }
        }
        commands.extend(sidebar::mute(profile, platform));
        commands.push((
            "Leave",
            LEAVE_KEY,
            !self.is_in_play() || client.trouble().is_some(),
        ));
        commands
    }

    /// The link to share, or what went wrong. Returns the key of a button that was clicked.
    fn show_card(&mut self, ui: &Ui, platform: &dyn Platform) -> Option<&'static str> {
        let told = self.client.state().and_then(|state| state.link.as_deref());
        let link = self
            .client
            .state()
            .and(self.own_link())
            .map(|own| self.location.link_to_share(own, told));
        if let (Some(false), Some(link)) = (self.copied, &link) {
            ui.ctx().copy_text(link.to_string());
            self.copied = Some(true);
        }
        let trouble = self.client.trouble();
        let copy = if self.copied == Some(true) {
            "Copied"
        } else {
            "Copy the link"
        };
        let is_replaced =
            matches!(trouble, Some(Trouble::Refused(it)) if it.fault == RoomFault::Replaced);
        let mut buttons = vec![
            (copy, COPY_KEY, trouble.is_none() && platform.can_copy()),
            ("Try again", READY_KEY, self.client.has_given_up()),
            ("Play the other seat", OTHER_SEAT_KEY, is_replaced),
        ];
        buttons.retain(|(.., is_offered)| *is_offered);
        let card = RoomCard {
            trouble: trouble.map(|trouble| rooms::trouble(trouble, &self.location)),
            link,
            is_hosted: self.location.hosted.is_some(),
        };
        let labels: Vec<_> = buttons
            .iter()
            .map(|(label, key, _)| (platform.key_label(key), *label))
            .collect();
        let area = stage::rect(ui);
        if card.trouble.is_none() && card.link.is_none() {
            crate::look::widgets::Text::bold("Connecting…", 24.0).announce(
                ui,
                eframe::egui::Align2::CENTER_CENTER,
                area.center(),
            );
        }
        Some(buttons[card.show(ui, area, &labels)?].1)
    }

    fn paint_over(&self, ui: &Ui, view: &View) {
        let (Some(play), Some([own, _])) = (self.client.play(), self.client.tracks()) else {
            return overlay::message(ui, view, self.headline(), self.readiness(ui));
        };
        if let Some(ending) = play.ending {
            let detail = format!("{} {}", cause(ending), self.readiness(ui));
            boards::paint_result(ui, view, self.headline(), &detail, &own.game);
        } else if let Some(left) = self.client.countdown() {
            overlay::count(ui, view, left.as_millis().div_ceil(500) as u32);
        } else if !self.client.is_on() {
            let advice = match self.client.trouble() {
                Some(_) => "The connection was lost. Your game is kept.".into(),
                None => format!(
                    "Waiting for your opponent, who loses in {} s.",
                    play.patience_s[1]
                ),
            };
            overlay::message(ui, view, "Paused", &advice);
        }
    }

    /// Returns the key of a button that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        profile: &Profile,
        platform: &dyn Platform,
    ) -> Option<&'static str> {
        let (commands, rules) = (
            self.commands(profile, platform),
            profile.settings.versus_rules(),
        );
        let mut layout = by_touch::is_on(ui).then(|| TouchLayout::fit(ui, &rules));
        let is_on = self.client.is_on();
        layout
            .iter_mut()
            .filter(|_| !is_on)
            .for_each(|it| it.make_room(overlay::NARROWEST_CARD));
        let state = self
            .client
            .state()
            .filter(|it| it.opponent != Presence::Awaited && !self.client.has_given_up());
        let mut clicked = None;
        match (state, self.client.tracks()) {
            (None, _) => clicked = self.show_card(ui, platform),
            (Some(_), None) => {
                let full = View::fit(ui, &rules);
                self.paint_over(ui, layout.as_ref().map_or(&full, |layout| &layout.view));
            }
            (Some(state), Some(tracks)) => {
                let sides = [0, 1].map(|index| Side {
                    name: ["You", "Your opponent"][index],
                    wins: [state.score.won, state.score.lost][index],
                    game: &tracks[index].game,
                    feedback: &self.feedback[index],
                });
                let showing = match self.client.countdown() {
                    None if is_on && tracks[0].game.ended().is_none() => Showing::Running,
                    None if !is_on && self.is_in_play() => Showing::Nothing,
                    _ => Showing::Still,
                };
                match &layout {
                    Some(layout) => {
                        boards::paint_for_touch(ui, layout, &sides, showing, profile);
                        self.paint_over(ui, &layout.view);
                    }
                    None => self.paint_over(ui, &boards::paint(ui, &sides, showing, profile)[0]),
                }
            }
        }
        clicked.or(match &layout {
            Some(layout) if is_on => {
                self.controls
                    .show(ui, layout, &self.keys, &Texts::default());
                by_touch::corner(ui, layout, &commands[..1])
            }
            Some(layout) => by_touch::menu(ui, layout, &commands),
            None => boards::buttons(
                ui,
                &commands,
                |key| self.keys.action(key).is_some(),
                platform,
            ),
        })
    }
}

fn cause(ending: BlocksEnding) -> &'static str {
    match (ending.cause, ending.lost[0]) {
        (LossCause::TopOut, _) => "",
        (LossCause::Resigned, true) => "You gave up.",
        (LossCause::Resigned, false) => "Your opponent gave up.",
        (LossCause::Absent, true) => "You were away for too long.",
        (LossCause::Absent, false) => "Your opponent stayed away.",
        (LossCause::TooLong, _) => "The game grew too long for a room.",
    }
}
