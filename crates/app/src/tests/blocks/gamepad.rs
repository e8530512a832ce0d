//! A player's gamepad.

use std::fs;

use super::BenchWithHome;
use crate::{
    Start,
    platform::Event,
    tests::{audit::audit_looks, bench::Bench},
};

/// From the title, by way of its second button and the last row of the settings.
const TO_BUTTONS: &str = "GamepadDown GamepadDown GamepadDown GamepadDown GamepadSouth \
    GamepadUp GamepadUp GamepadUp GamepadUp GamepadUp GamepadUp GamepadUp GamepadSouth";

fn with_older_keys() -> BenchWithHome {
    let settings = "[game]\nrules = 'classic'\n[keys.classic]\nKeyJ = 'left'\n";
    BenchWithHome::finding("settings.toml", settings)
}

#[test]
fn a_player_whose_keys_predate_gamepads_plays_and_pauses_with_one() {
    let mut bench = with_older_keys();
    bench.tap("GamepadStart");
    bench.wait(4000);
    bench.tap("GamepadStart");
    assert_eq!(bench.title(), "Blocks: paused");
    bench.tap("GamepadStart");
    bench.wait(4000);
    bench.tap(&"GamepadUp ".repeat(40));
    bench.tap("GamepadSouth GamepadEast");
    assert_eq!(bench.title(), "Blocks: game over");
    bench.tap("GamepadStart");
    bench.wait(4000);
    let (name, connected) = ("pad".into(), false);
    bench.send(Event::Gamepad { name, connected });
    assert_eq!(bench.title(), "Blocks: paused");
}

#[test]
fn a_button_is_rebound_by_the_pad_alone_and_the_keys_stay() {
    let mut bench = with_older_keys();
    bench.tap(TO_BUTTONS);
    bench.tap("GamepadSouth KeyA");
    assert!(bench.shows("Press another button"));
    bench.tap("GamepadButton7");
    let mut bench = bench.reopen();
    let saved = fs::read_to_string(bench.path().join("settings.toml")).unwrap();
    assert!(saved.contains("GamepadButton7 = \"left\"") && saved.contains("KeyJ = \"left\""));
    bench.tap(TO_BUTTONS);
    audit_looks("Pad 7", bench);
}

#[test]
fn a_pad_opens_gomoku_but_not_while_another_window_has_the_keyboard() {
    let mut bench = Bench::open(Start::Home);
    let home = bench.title();
    for focused in [true, false] {
        bench.send(Event::Focus { focused });
    }
    bench.tap("GamepadSouth");
    assert_eq!(bench.title(), home);
    bench.send(Event::Focus { focused: true });
    bench.tap("GamepadStickRight GamepadSouth");
    assert!(bench.title().starts_with("Gomoku"));
}
