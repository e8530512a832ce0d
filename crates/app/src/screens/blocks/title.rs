//! The title screen: the chosen game, and the ways to change it.

use eframe::egui::{Role, Ui, WidgetInfo};
use fourfive_blocks::Position;
use fourfive_player::keymap;
use fourfive_study::{Texts, TouchControl};

use super::{
    Go, MUTE_KEY, Page, Profile, by_touch, chart, menus,
    play::{self, Player, overlay},
    practice, sidebar,
};
use crate::{
    look::{tab_ring, widgets},
    platform::{Event, Platform, gamepad},
    screens::{
        HOME_KEY, TabOrder,
        touch::{self, TouchLayout},
        well::{Panels, View},
    },
};

const GAME_KEY: &str = "KeyG";
const SETTINGS_KEY: &str = "KeyS";
const RECORDS_KEY: &str = "KeyR";
const VERSUS_KEY: &str = "KeyV";
const PRACTICE_KEY: &str = "KeyP";
const BOT_KEY: &str = "KeyB";

pub(super) struct Title;

/// Modifiers begin shortcuts, and function and media keys belong to the browser or the system.
fn starts_a_game(code: &str) -> bool {
    let reserved = ["Shift", "Control", "CapsLock", "F"];
    code.starts_with("Key")
        || keymap::is_bindable(code) && !reserved.iter().any(|start| code.starts_with(start))
}

/// Does what `key` does, whether it was pressed or its button clicked.
fn command(key: &str, profile: &mut Profile, platform: &mut dyn Platform) -> Option<Go> {
    Some(match key {
        HOME_KEY | "Escape" => Go::Home,
        GAME_KEY => Go::Into(menus::game()),
        VERSUS_KEY => Go::Into(menus::versus(profile, platform)),
        PRACTICE_KEY => {
            let (rules, position) = (profile.settings.versus_rules(), Position::new(&[]));
            Go::Into(practice::open(rules, position, profile, platform)?)
        }
        SETTINGS_KEY => Go::Into(menus::settings()),
        RECORDS_KEY => Go::Into(menus::records(profile)),
        BOT_KEY => Go::Into(play::start(Player::Bot, profile, platform)?),
        MUTE_KEY => {
            profile.muted = !profile.muted;
            return None;
        }
        _ if starts_a_game(key) => Go::Into(play::start(Player::Human, profile, platform)?),
        _ => return None,
    })
}

impl Page for Title {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        command(event.pressed()?, profile, platform)
    }

    /// An arrow would start a game.
    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        match gamepad::menu_key(button) {
            key if key.starts_with("Arrow") => "Tab",
            key => key,
        }
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::BUTTONS
    }

    fn title(&self) -> String {
        "Blocks".into()
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let rules = profile.rules();
        let mut layout = by_touch::is_on(ui).then(|| TouchLayout::fit(ui, &rules));
        if let Some(layout) = &mut layout {
            layout.make_room(overlay::NARROWEST_CARD);
        }
        let full = View::fit(ui, &rules);
        let view = layout.as_ref().map_or(&full, |layout| &layout.view);
        let mut commands = vec![
            ("Choose game", GAME_KEY, true),
            ("Versus", VERSUS_KEY, true),
            ("Practice", PRACTICE_KEY, true),
            ("Settings", SETTINGS_KEY, true),
            ("Records", RECORDS_KEY, true),
            ("Watch a bot", BOT_KEY, true),
        ];
        commands.extend(sidebar::mute(profile, platform));
        commands.push(("Home", HOME_KEY, true));
        let (figures, mut clicked) = (figures(profile), None);
        if let Some(layout) = &layout {
            let panels = Panels {
                next: "Next",
                hold: "Hold",
                figures: &[
                    ("Best", figures[0].1.clone()),
                    figures[1].clone(),
                    figures[2].clone(),
                ],
            };
            layout.paint_panels(ui, &rules, None, &panels);
            clicked = by_touch::corner(ui, layout, &[("Play", "Enter", true)])
                .or(by_touch::menu(ui, layout, &commands));
        }
        view.paint_empty_well(ui);
        match rules.check() {
            Err(error) => overlay::message(ui, view, "Cannot play", &error.to_string()),
            Ok(()) if layout.is_none() => {
                overlay::message(ui, view, "Blocks", "Press Enter to start")
            }
            Ok(()) => {
                let keys = TouchControl::bind(&profile.keys(), &rules);
                let gestures = touch::instructions(&keys, &Texts::default());
                overlay::message(
                    ui,
                    view,
                    "Blocks",
                    &format!("{gestures}\n\nTap here to start"),
                );
            }
        }
        let foot = view.well.shrink(10.0);
        if profile.script.is_none() && foot.height() > 420.0 {
            chart::progress(
                ui,
                foot.with_min_y(foot.bottom() - foot.height() / 4.0),
                profile,
            );
        }
        let start = widgets::control(
            ui,
            view.well,
            tab_ring::is_on_the_page(ui),
            WidgetInfo::labeled(Role::Button, true, "Start"),
        );
        widgets::set_shortcut(&start, "Enter");
        if layout.is_none() {
            let [mut left, right] = view.columns();
            sidebar::figures(ui, &mut left, &figures);
            sidebar::keys(ui, right, &profile.keys(), &rules, platform);
            clicked = sidebar::buttons(ui, &mut left, &commands, |_| false, platform);
        }
        command(
            clicked.or(start.clicked().then_some("Enter"))?,
            profile,
            platform,
        )
    }
}

fn figures(profile: &Profile) -> Vec<(&'static str, String)> {
    let best = profile.best().map_or_else(|| "–".into(), sidebar::merit);
    let mut figures = vec![
        ("Personal best", best),
        ("Rules", profile.choice.rules.to_string()),
        ("Mode", profile.choice.mode.to_string()),
        ("Dealer", profile.dealer().to_string()),
        ("Level", profile.choice.level.to_string()),
    ];
    figures.extend(profile.seed.map(|_| ("Chosen seed", "no bests".into())));
    figures
}
