//! Practice: nothing falls by itself, every piece can be taken back, and any position can be set up.

mod editor;

use std::{cell::RefCell, rc::Rc, time::Duration};

use eframe::egui::{self, Align2, Ui, vec2};
use fourfive_blocks::{
    Action, Bindings, Game, Hint, Input, Placement, Position, Rotation, RuleSet, Rules, Search,
    Speed, Weights,
};
use fourfive_study::{Texts, TouchControl, gamepad};

use super::{
    Go, MUTE_KEY, Page, Profile, by_touch,
    feedback::Feedback,
    play::overlay,
    sidebar::{self, Command},
};
use crate::{
    look::{palette, widgets::Text},
    platform::{Event, KeyEvent, Platform},
    screens::{
        TabOrder,
        touch::{TouchControls, TouchLayout},
        well::{Panels, View},
        words::sentence,
    },
};

const UNDO_KEY: &str = "KeyU";
const REDO_KEY: &str = "KeyY";
const HINT_KEY: &str = "KeyI";
const EDIT_KEY: &str = "KeyE";
const RESTART_KEY: &str = "Escape";
const MENU_KEY: &str = "KeyQ";
/// On a phone, it shows the other buttons in place of those that steer.
const MORE_KEY: &str = "KeyP";
const MOST_UNDONE: usize = 2000;

/// Where the editor leaves the position that it has set up.
type Handover = Rc<RefCell<Option<Position>>>;

struct Practice {
    game: Game,
    /// The game as each piece appeared, and how many of those lie before the present one.
    history: Vec<Game>,
    place: usize,
    keys: Bindings,
    held: Vec<Action>,
    controls: TouchControls,
    feedback: Feedback,
    hint: Option<Placement>,
    /// The platform's time up to which the game has run.
    now: Duration,
    handover: Handover,
    shows_menu: bool,
    notice: Option<String>,
}

fn rule_set(rules: &Rules) -> RuleSet {
    let is_alike = |set: &RuleSet| set.rules().rotation == rules.rotation;
    RuleSet::ALL
        .iter()
        .copied()
        .find(is_alike)
        .unwrap_or_default()
}

/// A game from `position` under `rules`, but with no end, no gravity and no garbage to come.
pub(super) fn game(rules: &Rules, position: &Position, seed: u64) -> Option<Game> {
    let mut rules = rules.clone();
    if rules.soft_drop_factor > 0 {
        rules.soft_drop = Duration::from_millis(1000 / u64::from(rules.soft_drop_factor));
    }
    let per_row = Duration::from_hours(1);
    (rules.speed, rules.soft_drop_factor) = (Speed::Fixed { per_row }, 0);
    (rules.line_goal, rules.time_limit, rules.dig_rows) = (None, None, 0);
    (rules.entry_delay, rules.clear_delay) = (Duration::ZERO, Duration::ZERO);
    if !rules.lock_delay.is_zero() {
        (rules.lock_delay, rules.lock_resets) = (Duration::from_mins(1), u8::MAX);
    }
    let dealer = rule_set(&rules).dealer();
    Game::from_position(rules, &dealer, seed, position).ok()
}

pub(super) fn open(
    rules: Rules,
    position: Position,
    profile: &Profile,
    platform: &mut dyn Platform,
) -> Option<Box<dyn Page>> {
    let game = game(
        &rules,
        &position,
        profile.seed.unwrap_or_else(|| platform.random_seed()),
    )?;
    Some(Box::new(Practice {
        history: vec![game.fork()?],
        game,
        place: 0,
        keys: TouchControl::bind(&profile.keys_for(rule_set(&rules), &rules), &rules),
        held: Vec::new(),
        controls: TouchControls::default(),
        feedback: Feedback::default(),
        hint: None,
        now: platform.now(),
        handover: Handover::default(),
        shows_menu: false,
        notice: None,
    }))
}

impl Practice {
    /// The clock stands unless a key is down or something has just happened, so no piece locks
    /// while its player thinks.
    fn pass_time(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.now).min(Duration::from_millis(500));
        self.now = self.now.max(now);
        if self.is_lively() {
            self.game.advance(self.game.now() + elapsed);
        }
        self.observe(None);
    }

    fn is_lively(&self) -> bool {
        self.game.ended().is_none()
            && (!self.held.is_empty() || self.feedback.is_fresh(self.game.now()))
    }

    fn observe(&mut self, pressed: Option<Action>) {
        let events = self.game.take_events();
        self.feedback.observe(&self.game, events, pressed);
        if self.game.pieces() > self.history[self.place].pieces() {
            self.history.truncate(self.place + 1);
            self.history.extend(self.game.fork());
            if self.history.len() > MOST_UNDONE {
                self.history.remove(1);
            }
            (self.place, self.hint) = (self.history.len() - 1, None);
        }
    }

    fn steer(&mut self, action: Action, down: bool, at: Duration) {
        self.pass_time(at);
        self.held.retain(|held| *held != action);
        self.held.extend(down.then_some(action));
        self.game.apply(Input { action, down }, self.game.now());
        self.observe(down.then_some(action));
    }

    fn let_go(&mut self) {
        self.held.clear();
        for &action in Action::ALL {
            self.game.apply(Input::release(action), self.game.now());
        }
    }

    fn return_to(&mut self, place: usize) -> Option<()> {
        self.game = self.history.get(place)?.fork()?;
        (self.place, self.hint, self.feedback) = (place, None, Feedback::default());
        self.let_go();
        self.feedback.start_on(&self.game);
        Some(())
    }

    /// Goes on from a position that was set up or pasted. What came before can still be undone to.
    fn set_up(&mut self, position: &Position, platform: &mut dyn Platform) {
        self.history.truncate(self.place + 1);
        self.history
            .extend(game(self.game.rules(), position, platform.random_seed()));
        self.return_to(self.history.len() - 1);
    }

    fn suggest(&self) -> Option<Placement> {
        if self.game.rules().rotation != Rotation::Srs {
            return fourfive_blocks::hint(&self.game, &Weights::BCTS).map(|Hint { rest, .. }| rest);
        }
        Some(Search::new(&self.game.position(), 60).finish()?.first.rest)
    }

    fn commands(&self) -> [Command; 6] {
        [
            ("Undo", UNDO_KEY, self.place > 0),
            ("Redo", REDO_KEY, self.place + 1 < self.history.len()),
            ("Hint", HINT_KEY, self.game.ended().is_none()),
            ("Set up, fumen", EDIT_KEY, true),
            ("Start again", RESTART_KEY, true),
            ("Back", MENU_KEY, true),
        ]
    }

    fn command(&mut self, key: &str, profile: &mut Profile) -> Option<Go> {
        self.shows_menu = key == MORE_KEY && !self.shows_menu;
        match key {
            UNDO_KEY | "Backspace" | gamepad::START => {
                self.return_to(self.place.saturating_sub(1))?
            }
            REDO_KEY => self.return_to(self.place + 1)?,
            RESTART_KEY => {
                let is_start = |game: &Game| game.pieces() == 0;
                self.return_to(self.history[..=self.place].iter().rposition(is_start)?)?;
            }
            HINT_KEY => self.hint = self.suggest(),
            EDIT_KEY => {
                self.let_go();
                return Some(Go::Into(editor::open(
                    &self.game,
                    Rc::clone(&self.handover),
                )));
            }
            MUTE_KEY => profile.muted = !profile.muted,
            MENU_KEY | gamepad::SELECT => return Some(Go::Back),
            _ => {}
        }
        None
    }

    fn paint_well(&self, ui: &Ui, view: &View, profile: &Profile) {
        let game = &self.game;
        if game.incoming() > 0 {
            view.paint_meter(ui, game.incoming());
        }
        let Some(falling) = game.falling() else {
            view.paint_well(ui, game);
            return overlay::message(ui, view, "No room", "Undo a piece, or start again");
        };
        self.feedback.paint_well(ui, view, game, profile, None);
        if let Some(hint) = self.hint {
            view.paint_hint(ui, hint, hint.piece() != falling.piece());
        }
    }

    fn take_paste(&mut self, ui: &Ui, platform: &mut dyn Platform) {
        let text = |event: &egui::Event| match event {
            egui::Event::Paste(text) => Some(Position::from_fumen(text)),
            _ => None,
        };
        match ui.input(|input| input.events.iter().find_map(text)) {
            Some(Ok(position)) => self.set_up(&position, platform),
            Some(Err(error)) => {
                self.notice = Some(sentence(error));
                ui.ctx().request_repaint();
            }
            None => {}
        }
    }
}

impl Page for Practice {
    fn event(&mut self, event: &Event, profile: &mut Profile, _: &mut dyn Platform) -> Option<Go> {
        match event {
            Event::Key(key) => {
                self.notice = None;
                match self.keys.action(&key.code) {
                    Some(action) => self.steer(action, key.down, key.at),
                    None => return self.command(key.pressed()?, profile),
                }
            }
            Event::Touch(touch) => {
                self.controls
                    .touch(touch, Some(&self.game).filter(|_| !self.shows_menu));
                while let Some(key) = self.controls.next_key(Some(&self.game)) {
                    self.steer(self.keys.action(&key.code)?, key.down, key.at);
                }
            }
            Event::Focus { focused: false } => self.let_go(),
            _ => {}
        }
        None
    }

    fn takes_shortcut(&self, key: &KeyEvent) -> bool {
        key.steers_beside_ctrl(|code| self.keys.action(code).is_some())
    }

    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        button
    }

    fn title(&self) -> String {
        format!("Blocks: practice, piece {}", self.game.pieces() + 1)
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::Own
    }

    fn advance(&mut self, _: &mut Profile, platform: &mut dyn Platform) {
        if let Some(position) = self.handover.take() {
            self.set_up(&position, platform);
        }
        self.pass_time(platform.now());
        self.feedback
            .sounds
            .drain(..)
            .for_each(|effect| platform.play_effect(effect));
    }

    fn deadline(&self) -> Option<Duration> {
        let wait = self.game.next_change()? - self.game.now();
        self.is_lively()
            .then(|| self.now + wait.min(Duration::from_millis(200)))
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        self.take_paste(ui, platform);
        let (game, commands) = (&self.game, self.commands());
        let mut figures = vec![
            ("Pieces", game.pieces().to_string()),
            ("Lines", game.lines().to_string()),
        ];
        figures.extend(
            (game.rules().rotation == Rotation::Srs).then(|| ("Attack", game.attack().to_string())),
        );
        let mut panels = Panels {
            next: "Next",
            hold: "Hold",
            figures: &[],
        };
        let key = if by_touch::is_on(ui) {
            let layout = TouchLayout::fit(ui, game.rules());
            panels.figures = &figures;
            layout.paint_panels(ui, game.rules(), Some(game), &panels);
            self.paint_well(ui, &layout.view, profile);
            let more = (
                if self.shows_menu { "Play" } else { "More" },
                MORE_KEY,
                true,
            );
            by_touch::corner(ui, &layout, &[more, commands[0]]).or(match self.shows_menu {
                true => by_touch::menu(ui, &layout, &commands[1..]),
                false => {
                    self.controls
                        .show(ui, &layout, &self.keys, &Texts::default());
                    None
                }
            })?
        } else {
            let view = View::fit(ui, game.rules());
            self.paint_well(ui, &view, profile);
            let mut left = view.paint_panels(ui, game.rules(), Some(game), &panels);
            sidebar::figures(ui, &mut left, &figures);
            let clicked = sidebar::buttons(
                ui,
                &mut left,
                &commands,
                |key| self.keys.action(key).is_some(),
                platform,
            );
            sidebar::keys(ui, view.columns()[1], &self.keys, game.rules(), platform);
            self.feedback.paint_call_out(ui, left, game.now());
            self.feedback
                .paint_fault(ui, view.well, game.now(), profile);
            if let Some(notice) = &self.notice {
                let text = Text::body(notice, 16.0)
                    .colour(palette::alert())
                    .wrap(view.well.width() - 24.0);
                text.announce(
                    ui,
                    Align2::CENTER_TOP,
                    view.well.center_top() + vec2(0.0, 80.0),
                );
            }
            clicked?
        };
        ui.ctx().request_repaint();
        self.command(key, profile)
    }
}
