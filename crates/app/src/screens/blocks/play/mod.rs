//! A game, from its countdown to its result.

mod against;
mod clock;
mod figures;
pub(super) mod header;
mod leaving;
mod outcome;
pub(super) mod overlay;
mod round;
mod touch;
mod view;

use std::time::Duration;

use eframe::egui::Ui;
use fourfive_blocks::{EndReason, Hint, Mode, Weights};
use fourfive_study::{gamepad, log::Timeline};

use self::{against::Match, clock::Clock, leaving::Exit, outcome::Outcome, round::Round};
use super::{
    Go, MUTE_KEY, Page, Profile, by_touch, review,
    sidebar::{self, Command},
    versus::{Rival, shared_keyboard},
    viewer,
};
use crate::{
    platform::{Event, KeyEvent, Platform, gamepad::menu_key},
    screens::{HOME_KEY, TabOrder},
};

const NEW_GAME_KEY: &str = "Escape";
const PAUSE_KEY: &str = "KeyP";
const HINT_KEY: &str = "KeyI";
const REPLAY_KEY: &str = "KeyV";
const REVIEW_KEY: &str = "KeyR";
const FRIENDS_REVIEW_KEY: &str = "KeyT";
const MENU_KEY: &str = "KeyQ";
const SLOWER_KEY: &str = "ArrowDown";
const FASTER_KEY: &str = "ArrowUp";

const FASTEST: u32 = 32 * Clock::REAL_TIME;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    Human,
    Bot,
    /// A person against someone.
    Versus(Rival),
}

struct Play {
    player: Player,
    mode: Mode,
    round: Round,
    versus: Option<Match>,
    hint: Option<Hint>,
    /// How many pieces had locked when the hint was given.
    hinted_at: u32,
    /// Why the game cannot be a personal best.
    exclusion: Option<&'static str>,
    outcome: Option<Outcome>,
    /// When the buttons that steer were last on the screen.
    steered_at: Option<Duration>,
}

/// A new game, unless its rules cannot be played.
pub(super) fn start(
    player: Player,
    profile: &Profile,
    platform: &mut dyn Platform,
) -> Option<Box<dyn Page>> {
    let mut play = Play::new(player, profile, platform)?;
    if player == Player::Versus(Rival::Friend) {
        // Both must first find their keys.
        play.round.set_paused(true, platform.now());
    }
    Some(Box::new(play))
}

impl Play {
    fn new(player: Player, profile: &Profile, platform: &mut dyn Platform) -> Option<Self> {
        let header = header::of(player, profile, platform);
        let [_, right] = shared_keyboard(profile);
        let friend_keys = (player == Player::Versus(Rival::Friend)).then_some(right);
        let mut round =
            Round::start(header, player == Player::Bot, friend_keys, platform.now()).ok()?;
        let versus = match player {
            Player::Versus(rival) => Some(Match::new(rival, &mut round, profile)),
            _ => None,
        };
        Some(Self {
            player,
            mode: versus
                .as_ref()
                .map_or(profile.choice.mode, |_| Mode::Marathon),
            round,
            versus,
            hint: None,
            hinted_at: 0,
            exclusion: match (player, profile.seed) {
                (Player::Bot, _) => Some("Bot games do not count"),
                (Player::Versus(_), _) => None,
                _ if profile.script.is_some() => Some("A game with a script does not count"),
                (Player::Human, Some(_)) => Some("A game with a chosen seed does not count"),
                (Player::Human, None) => None,
            },
            outcome: None,
            steered_at: None,
        })
    }

    fn steers_with(&self, code: &str) -> bool {
        self.player != Player::Bot && self.round.action(code).is_some()
    }

    fn commands(&self, profile: &Profile, platform: &dyn Platform) -> Vec<Command> {
        let (round, over) = (&self.round, self.outcome.is_some());
        let mut commands = vec![(
            if round.is_paused() { "Go on" } else { "Pause" },
            PAUSE_KEY,
            !over,
        )];
        match self.player {
            Player::Bot => {}
            _ if over => {
                commands[0] = ("Review", REVIEW_KEY, round.game().pieces() > 0);
                if let Some(game) = round.friend_keys.as_ref().and(round.recording.opponent()) {
                    commands[0].0 = "Review left";
                    commands.push(("Review right", FRIENDS_REVIEW_KEY, game.pieces() > 0));
                }
                commands.push(("Watch replay", REPLAY_KEY, true));
            }
            Player::Versus(_) => {}
            Player::Human => commands.push(("Hint", HINT_KEY, round.is_running())),
        }
        commands.push(("New game", NEW_GAME_KEY, true));
        commands.extend(sidebar::mute(profile, platform));
        commands.push(("Menu", MENU_KEY, true));
        commands
    }

    /// Does what a key that is no game action does, whether it was pressed or its button clicked.
    fn command(
        &mut self,
        key: &str,
        at: Duration,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        // A game that has just ended gets its due before it is left.
        self.round.advance(at);
        self.settle(profile, platform);
        let key = match key {
            "Enter" | gamepad::START if self.outcome.is_some() => NEW_GAME_KEY,
            "Enter" if self.versus.is_some() && self.round.is_paused() => PAUSE_KEY,
            gamepad::START => PAUSE_KEY,
            gamepad::SELECT => MENU_KEY,
            _ => key,
        };
        let (rate, round) = (self.round.rate(), &mut self.round);
        match (key, self.player) {
            (HOME_KEY, _) => return self.leave(Exit::Home, at, profile, platform),
            (MENU_KEY, _) => return self.leave(Exit::Menu, at, profile, platform),
            (MUTE_KEY, _) => profile.muted = !profile.muted,
            (PAUSE_KEY, _) => round.set_paused(!round.is_paused(), at),
            (NEW_GAME_KEY, Player::Human | Player::Versus(_)) => {
                return self.leave(Exit::NewGame, at, profile, platform);
            }
            (NEW_GAME_KEY, Player::Bot) => {
                let mut next = Self::new(Player::Bot, profile, platform)?;
                next.round.set_rate(rate, at);
                return Some(Go::To(Box::new(next)));
            }
            (SLOWER_KEY, Player::Bot) => round.set_rate((rate / 2).max(1), at),
            (FASTER_KEY, Player::Bot) => round.set_rate((rate * 2).min(FASTEST), at),
            (HINT_KEY, Player::Human) if round.is_running() && round.count().is_none() => {
                let hint = fourfive_blocks::hint(round.game(), &Weights::BCTS)?;
                (self.hint, self.hinted_at) = (Some(hint), round.game().pieces());
                self.exclusion
                    .get_or_insert("A game with a hint does not count");
            }
            (REVIEW_KEY, Player::Human | Player::Versus(_)) if self.outcome.is_some() => {
                return review::open(round.game(), &round.events[0], !self.mode.is_race());
            }
            (FRIENDS_REVIEW_KEY, Player::Versus(Rival::Friend)) if self.outcome.is_some() => {
                return review::open(round.recording.opponent()?, &round.events[1], true);
            }
            (REPLAY_KEY, Player::Human | Player::Versus(_)) => {
                let log = self.outcome.as_ref()?.log.as_bytes();
                return Some(viewer::open(Timeline::read(log).ok()?, platform.now()));
            }
            _ => {}
        }
        None
    }

    fn settle(&mut self, profile: &mut Profile, platform: &dyn Platform) {
        if self.outcome.is_none() && self.round.game().ended().is_some() {
            let log = self.round.recording.take_text();
            if let Some(versus) = &mut self.versus {
                Match::winner(&self.round).inspect(|side| versus.wins[*side] += 1);
                let time = platform
                    .wall_clock()
                    .strftime("%Y-%m-%d-%H%M%S")
                    .to_string();
                profile.files.save_match(&time, log.clone());
                return self.outcome = Some(Outcome::of_match(log));
            }
            let date = platform.wall_clock().date().to_string();
            self.outcome = Some(Outcome::settle(
                self.round.game(),
                log,
                self.exclusion,
                date,
                profile,
            ));
        }
    }
}

impl Page for Play {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        match event {
            Event::Key(key) if self.steers_with(&key.code) => self.round.key(key),
            Event::Key(key) => return self.command(key.pressed()?, key.at, profile, platform),
            Event::Touch(touch) if self.player != Player::Bot => self.round.touch(touch),
            Event::Focus { focused: false }
            | Event::Gamepad {
                connected: false, ..
            } if self.player != Player::Bot => {
                self.round.interrupt(platform.now());
            }
            _ => {}
        }
        None
    }

    fn takes_shortcut(&self, key: &KeyEvent) -> bool {
        key.steers_beside_ctrl(|code| self.steers_with(code))
    }

    /// Buttons that steer confirm nothing, since they are still being pressed when a game ends.
    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        match (menu_key(button), self.tab_order()) {
            ("Tab", TabOrder::Buttons { .. }) => "Tab",
            (key @ (SLOWER_KEY | FASTER_KEY), _) if self.player == Player::Bot => key,
            _ => button,
        }
    }

    fn has_unfinished_game(&self) -> bool {
        self.is_under_way()
    }

    fn close_requested(&mut self, platform: &mut dyn Platform) -> Option<Go> {
        // A browser asks with a dialog of its own.
        if cfg!(target_arch = "wasm32") {
            self.round.interrupt(platform.now());
            return None;
        }
        Some(self.ask(Exit::CloseWindow, platform.now()))
    }

    fn tab_order(&self) -> TabOrder {
        let is_steered = self.player != Player::Bot && self.round.is_running();
        match is_steered || self.steers_with("Tab") {
            true => TabOrder::Own,
            false => TabOrder::BUTTONS,
        }
    }

    fn title(&self) -> String {
        match self.round.game().ended() {
            Some(_) if let Some(versus) = &self.versus => {
                format!("Blocks: {}", versus.headline(&self.round).to_lowercase())
            }
            Some(EndReason::TopOut | EndReason::DealerFailed) => "Blocks: game over".into(),
            Some(_) => "Blocks: finished".into(),
            None if self.round.is_paused() => "Blocks: paused".into(),
            None if self.round.count().is_some() => "Blocks: get ready".into(),
            None if self.versus.is_some() => "Blocks: versus".into(),
            None => format!("Blocks: score {}", self.round.game().score()),
        }
    }

    fn advance(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        self.round.advance(platform.now());
        self.settle(profile, platform);
        let audible = self.round.rate() <= 2 * Clock::REAL_TIME;
        for effect in self.round.feedback.sounds.drain(..).filter(|_| audible) {
            platform.play_effect(effect);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.round.deadline(figures::tick(self.mode))
    }

    fn notice(&self) -> Option<String> {
        let fault = self
            .versus
            .as_ref()
            .and_then(|versus| versus.fault.get().cloned());
        fault.or(self.round.recording.script_error().map(str::to_owned))
    }

    fn fits_a_phone(&self) -> bool {
        self.player != Player::Versus(Rival::Friend)
    }

    fn wants_music(&self) -> bool {
        self.round.is_running()
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let clicked = match &self.versus {
            // Two people need the keyboard.
            Some(versus) if versus.rival == Rival::Friend || !by_touch::is_on(ui) => {
                self.show_match(ui, versus, profile, platform)
            }
            _ if by_touch::is_on(ui) => self.show_for_touch(ui, profile, platform),
            _ => self.show(ui, profile, platform),
        };
        self.command(clicked?, platform.now(), profile, platform)
    }
}
