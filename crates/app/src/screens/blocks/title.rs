//! The title screen: the chosen game, and the ways to change it.

use eframe::egui::{Role, Ui, WidgetInfo};
use fourfive_player::keymap;

use super::{
    Go, MUTE_KEY, Page, Profile, menus,
    play::{self, Player, overlay},
    sidebar,
};
use crate::{
    look::{tab_ring, widgets},
    platform::{Event, Platform},
    screens::{HOME_KEY, TabOrder, well::View},
};

const GAME_KEY: &str = "KeyG";
const SETTINGS_KEY: &str = "KeyS";
const RECORDS_KEY: &str = "KeyR";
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
        let (rules, choice) = (profile.rules(), &profile.choice);
        let view = View::fit(ui, &rules);
        view.paint_empty_well(ui);
        let (heading, advice) = match rules.check() {
            Ok(()) => ("Blocks", "Press Enter to start".to_owned()),
            Err(error) => ("Cannot play", error.to_string()),
        };
        overlay::message(ui, &view, heading, &advice);
        let start = widgets::control(
            ui,
            view.well,
            tab_ring::is_on_the_page(ui),
            WidgetInfo::labeled(Role::Button, true, "Start"),
        );
        widgets::set_shortcut(&start, "Enter");

        let [mut left, right] = view.columns();
        let best = profile.best().map_or_else(|| "–".into(), sidebar::merit);
        let mut figures = vec![
            ("Personal best", best),
            ("Rules", choice.rules.to_string()),
            ("Mode", choice.mode.to_string()),
            ("Dealer", profile.dealer().to_string()),
            ("Level", choice.level.to_string()),
        ];
        figures.extend(profile.seed.map(|_| ("Chosen seed", "no bests".into())));
        sidebar::figures(ui, &mut left, &figures);
        sidebar::keys(ui, right, &profile.keys(), &rules, platform);
        let mut commands = vec![
            ("Choose game", GAME_KEY, true),
            ("Settings", SETTINGS_KEY, true),
            ("Records", RECORDS_KEY, true),
            ("Watch a bot", BOT_KEY, true),
        ];
        commands.extend(sidebar::mute(profile, platform));
        commands.push(("Home", HOME_KEY, true));
        let clicked = sidebar::buttons(ui, &mut left, &commands, |_| false, platform);
        command(
            clicked.or(start.clicked().then_some("Enter"))?,
            profile,
            platform,
        )
    }
}
