//! Blocks, played for its own sake.

pub(super) mod cell;
mod overlay;
mod round;
pub(super) mod view;

use std::time::Duration;

use eframe::egui::{Rect, Ui, vec2};
use fourfive_blocks::{Bindings, Game, Input, RulesError};
use fourfive_study::Texts;

use self::{
    round::Round,
    view::{Panels, View},
};
use super::{HOME_KEY, Screen, words::Words};
use crate::{
    BlocksOptions, Start,
    look::{
        keycap,
        widgets::{self, Button},
    },
    platform::{Event, Platform, Tune},
};

const NEW_GAME_KEY: &str = "Escape";
const PAUSE_KEY: &str = "KeyP";
const MUSIC_KEY: &str = "KeyM";

pub(crate) struct Blocks {
    options: BlocksOptions,
    bindings: Bindings,
    phase: Phase,
    music: bool,
}

enum Phase {
    Title,
    Playing(Box<Round>),
    Unplayable(RulesError),
}

impl Blocks {
    pub(crate) fn new(options: BlocksOptions) -> Self {
        Self {
            options,
            bindings: Bindings::classic(),
            phase: Phase::Title,
            music: true,
        }
    }

    fn round(&self) -> Option<&Round> {
        match &self.phase {
            Phase::Playing(round) => Some(round),
            _ => None,
        }
    }

    fn new_game(&mut self, platform: &mut dyn Platform) {
        let seed = self.options.seed.unwrap_or_else(|| platform.random_seed());
        self.phase = match Game::new(self.options.rules.clone(), &self.options.dealer, seed) {
            Ok(game) => Phase::Playing(Box::new(Round::new(game, platform.now()))),
            Err(error) => Phase::Unplayable(error),
        };
    }

    /// Does what a key that is no game action does, whether it was pressed or its button clicked.
    fn command(&mut self, key: &str, at: Duration, platform: &mut dyn Platform) -> Option<Start> {
        match (key, &mut self.phase) {
            (HOME_KEY, _) => return Some(Start::Home),
            (MUSIC_KEY, _) => self.music = !self.music,
            // These begin the system's own shortcuts, such as Alt+Tab.
            ("AltLeft" | "AltRight" | "MetaLeft" | "MetaRight", _) => {}
            (NEW_GAME_KEY, _) | (_, Phase::Title) => self.new_game(platform),
            (PAUSE_KEY, Phase::Playing(round)) => round.toggle_pause(at),
            _ => {}
        }
        None
    }

    fn paint_well(&self, ui: &Ui, view: &View, platform: &dyn Platform) {
        let say = |heading, advice: &str| overlay::message(ui, view, heading, advice);
        match self.round() {
            Some(round) => view.paint_well(ui, &round.game),
            None => view.paint_empty_well(ui),
        }
        match &self.phase {
            Phase::Title => say("Blocks", "Press any key to start"),
            Phase::Unplayable(error) => say("Cannot play", &error.to_string()),
            Phase::Playing(round) if round.is_paused() => {
                let key = platform.key_label(PAUSE_KEY);
                say("Paused", &format!("Press {key} to go on"));
            }
            Phase::Playing(round) if !round.is_running() => {
                say("Game over", "Press Esc for a new game");
            }
            Phase::Playing(round) => {
                if let Some((rows, at)) = &round.cleared
                    && let Some(progress) = view.flash(ui, rows, round.game.now() - *at)
                {
                    overlay::tally(ui, view, rows, progress);
                }
            }
        }
    }

    fn paint_keys(&self, ui: &Ui, column: Rect, platform: &dyn Platform) {
        let texts = &Texts::default();
        let lines = Words { texts, platform }.legend(&self.bindings, &self.options.rules);
        let rect = column.with_min_y(column.bottom() - lines.len() as f32 * keycap::LINE - 24.0);
        widgets::panel(ui, rect);
        keycap::legend(ui, rect.shrink2(vec2(18.0, 12.0)), &lines);
    }

    /// Draws the buttons at the foot of `column`, and returns the key of one that was clicked.
    fn buttons(&self, ui: &Ui, column: Rect, platform: &dyn Platform) -> Option<&'static str> {
        let paused = self.round().is_some_and(Round::is_paused);
        let pausable = paused || self.round().is_some_and(Round::is_running);
        let sound = platform.sound_problem().is_none();
        let music = match (sound, self.music) {
            (false, _) => "No sound",
            (true, true) => "Mute",
            (true, false) => "Unmute",
        };
        let buttons = [
            ("Home", HOME_KEY, true),
            (music, MUSIC_KEY, sound),
            ("New game", NEW_GAME_KEY, true),
            (if paused { "Go on" } else { "Pause" }, PAUSE_KEY, pausable),
        ];
        let mut rect = column.with_min_y(column.bottom() - 42.0);
        let mut clicked = None;
        for (label, key, enabled) in buttons {
            let cap = platform.key_label(key);
            if Button::new(label, &cap).enabled(enabled).show(ui, rect) {
                clicked = Some(key);
            }
            rect = rect.translate(vec2(0.0, -50.0));
        }
        clicked
    }
}

impl Screen for Blocks {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        let Event::Key(key) = event else { return None };
        if let Phase::Playing(round) = &mut self.phase
            && let Some(action) = self.bindings.action(&key.code)
        {
            let down = key.down;
            round.apply(Input { action, down }, key.at);
            return None;
        }
        self.command(key.pressed()?, key.at, platform)
    }

    fn title(&self) -> String {
        match self.round() {
            None => "Blocks".into(),
            Some(round) if round.is_paused() => "Blocks: paused".into(),
            Some(round) if !round.is_running() => "Blocks: game over".into(),
            Some(round) => format!("Blocks: score {}", round.game.score()),
        }
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        if let Phase::Playing(round) = &mut self.phase {
            round.advance(platform.now());
        }
        let on = self.music && self.round().is_some_and(Round::is_running);
        platform.set_music(on.then_some(&Tune::KOROBEINIKI));
    }

    fn deadline(&self) -> Option<Duration> {
        self.round()?.deadline()
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        let rules = &self.options.rules;
        let game = self.round().map(|round| &round.game);
        let view = View::fit(ui, rules);
        self.paint_well(ui, &view, platform);
        let panels = Panels {
            next: "Next",
            hold: "Hold",
            figures: &[
                ("Score", game.map_or(0, Game::score).to_string()),
                ("Lines", game.map_or(0, Game::lines).to_string()),
                ("Level", game.map_or(rules.level, Game::level).to_string()),
            ],
        };
        view.paint_panels(ui, rules, game, &panels);
        let [left, right] = view.columns();
        self.paint_keys(ui, right, platform);
        let key = self.buttons(ui, left, platform)?;
        self.command(key, platform.now(), platform)
    }
}
