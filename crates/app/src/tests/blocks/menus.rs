use fourfive_blocks::{Mode, RuleSet};

use super::{Bench, BenchWithHome, options, sprint};
use crate::{BlocksOptions, Start, platform::Event};

fn fresh() -> BenchWithHome {
    BenchWithHome::open(BlocksOptions::default())
}

#[test]
fn the_choice_of_game_is_remembered_but_flags_are_not() {
    let mut bench = BenchWithHome::open(sprint());
    bench.tap("KeyG ArrowDown ArrowDown ArrowDown ArrowRight");
    assert!(bench.shows("Rules: modern") && bench.shows("Starting level: 2"));
    let mut bench = bench.reopen();
    bench.click("Choose game");
    assert!(bench.shows("Rules: classic") && bench.shows("Mode: marathon"));
    bench.click("Previous Rules");
    bench.click("Mode: marathon");
    let mut bench = bench.reopen();
    bench.tap("KeyG");
    for row in [
        "Rules: nes",
        "Mode: sprint",
        "Dealer: nes",
        "Starting level: 0",
    ] {
        assert!(bench.shows(row), "{row}");
    }
    bench.tap("ArrowUp Enter");
    assert_eq!(bench.title(), "Blocks: get ready");
}

#[test]
fn handling_reaches_a_modern_game_and_leaves_nes_alone() {
    for (rules, first_repeat) in [(RuleSet::Modern, 400), (RuleSet::Nes, 266)] {
        let mut bench = BenchWithHome::open(options(rules, Mode::Marathon));
        bench.tap("KeyS ArrowDown End Escape Enter");
        bench.key("ArrowLeft", true);
        assert_eq!(bench.alarm(), Some(first_repeat));
    }
}

#[test]
fn a_slider_follows_the_mouse_and_a_held_key() {
    let mut bench = fresh();
    bench.tap("KeyS");
    let row = bench.place_of("Music: 70%");
    bench.click_at(row.right_center() - eframe::egui::vec2(340.0, 0.0));
    bench.key("ArrowLeft", true);
    bench.wait(350);
    bench.key("ArrowLeft", false);
    assert_eq!(bench.system.borrow().volumes, Some((0.4, 0.7)));
    assert!(bench.system.borrow().music && bench.rests());
}

#[test]
fn a_key_in_use_is_swapped_and_the_defaults_come_back() {
    let mut bench = fresh();
    bench.tap("KeyS Enter Enter KeyP");
    assert!(bench.shows("P is reserved"));
    bench.tap("KeyZ ArrowRight ArrowRight");
    assert!(bench.shows("is the only key for “Move right”"));
    bench.tap("KeyH");
    let mut bench = bench.reopen();
    bench.tap("Enter KeyH");
    assert_eq!(bench.title(), "Blocks: score 0");
    bench.tap("KeyQ Enter KeyS Enter");
    assert!(bench.shows("Move left: H or Z") && bench.shows("Turn clockwise: ←"));
    bench.click("Reset to defaults");
    bench.click("Keep my keys");
    assert!(bench.shows("Move left: H or Z"));
    bench.click("Reset to defaults");
    bench.tap("Enter");
    assert!(bench.shows("Move left: ←") && bench.rests());
}

#[test]
fn a_half_turn_that_is_switched_off_keeps_a_key() {
    let settings = "half_turn = false\n[game]\nrules = 'modern'";
    let mut bench = BenchWithHome::finding("settings.toml", settings);
    bench.tap("KeyS Enter ArrowRight KeyA");
    assert!(bench.shows("A is the only key for “Half turn”"));
    bench.tap("Escape Enter KeyA");
    let mut bench = bench.reopen();
    bench.tap("KeyS Enter");
    assert!(bench.shows("Move left: A") && bench.shows("Half turn: ←"));
}

#[test]
fn an_action_whose_keys_a_file_gives_away_gets_a_spare_one() {
    let settings = "[game]\nrules = 'modern'\n[keys.modern]\nKeyA = 'left'\nKeyS = 'soft-drop'";
    let mut bench = BenchWithHome::finding("settings.toml", settings);
    bench.tap("KeyS Enter");
    assert!(bench.shows("Move left: A") && bench.shows("Half turn: D"));
}

#[test]
fn two_windows_keep_each_others_keys_and_show_them() {
    let mut bench = fresh();
    let mut other = Bench::open_in(bench.path(), Start::Blocks(BlocksOptions::default()));
    bench.tap("KeyS Enter Enter KeyJ");
    let mut bench = bench.reopen();
    other.tap("KeyS Enter ArrowDown Enter KeyL");
    drop(other);
    bench.tap("KeyS Enter");
    bench.send(Event::Focus { focused: true });
    assert!(bench.shows("Move left: J") && bench.shows("Move right: L"));
}

#[test]
fn a_setting_that_cannot_be_saved_holds_for_the_run() {
    let mut bench = fresh();
    std::fs::create_dir(bench.path().join("settings.lock")).unwrap();
    bench.tap("KeyS ArrowDown End");
    bench.send(Event::Focus { focused: true });
    assert!(bench.shows("DAS: 400 ms") && bench.shows("were not saved"));
}

#[test]
fn every_slider_comes_back_to_its_default_from_either_side() {
    for (row, usual) in [
        (1, "DAS: 167 ms"),
        (2, "ARR: 33 ms"),
        (3, "soft drop: 25 ms"),
        (6, "Music: 70%"),
        (7, "Effects: 70%"),
    ] {
        let mut bench = Bench::open(Start::Blocks(BlocksOptions::default()));
        bench.tap(&format!("KeyS {}", "ArrowDown ".repeat(row)));
        for (away, back) in [("ArrowLeft", "ArrowRight"), ("ArrowRight", "ArrowLeft")] {
            bench.tap(&format!("{away} {away}"));
            assert!(!bench.shows(usual));
            bench.tap(&format!("{back} {back}"));
            assert!(bench.shows(usual), "{usual}");
        }
    }
}

#[test]
fn das_and_arr_cannot_both_be_set_to_zero() {
    let mut bench = fresh();
    bench.tap("KeyS ArrowDown Home ArrowDown Home");
    assert!(bench.shows("DAS: 0 ms") && bench.shows("ARR: 33 ms"));
    bench.tap("ArrowUp End ArrowDown Home ArrowUp Home");
    assert!(bench.shows("DAS: 400 ms") && bench.shows("ARR: 0 ms"));
}

#[test]
fn tab_leads_through_the_titles_buttons_and_escape_goes_back_a_step_at_a_time() {
    let mut bench = fresh();
    assert_eq!(bench.focus(), "Start");
    bench.shift_tab();
    assert_eq!(bench.focus(), "Home");
    bench.tap("Tab Tab Tab Tab Tab Space");
    assert_eq!(bench.title(), "Blocks: settings");
    (0..7).for_each(|_| bench.shift_tab());
    assert_eq!(bench.focus(), "Gamepad for classic");
    bench.tap("Escape Tab Escape");
    assert_eq!(bench.focus(), "Start");
    bench.tap("Escape");
    assert_eq!(bench.title(), "Home");
}

#[test]
fn enter_starts_another_game_only_once_this_one_is_over() {
    let mut bench = fresh();
    bench.tap("Enter Space Tab KeyP Enter");
    assert_eq!(bench.title(), "Blocks: paused");
    bench.tap("Tab Enter");
    bench.tap(&"Space ".repeat(20));
    assert_eq!(bench.title(), "Blocks: game over");
    bench.tap("Enter");
    assert_eq!(bench.title(), "Blocks: score 0");
}
