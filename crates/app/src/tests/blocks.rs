use fourfive_blocks::{Game, Piece, Rules};

use super::bench::Bench;
use crate::{BlocksOptions, Start};

fn open(rules: Rules, seed: u64) -> Bench {
    Bench::open(Start::Blocks(BlocksOptions {
        rules,
        seed: Some(seed),
        ..BlocksOptions::default()
    }))
}

fn playing() -> Bench {
    let mut bench = open(Rules::classic(), 0);
    bench.tap("KeyX");
    bench
}

fn game(seed: u64) -> Game {
    Game::new(Rules::classic(), &BlocksOptions::default().dealer, seed).unwrap()
}

#[test]
fn the_title_waits_for_a_key_that_does_nothing_else() {
    let mut bench = open(Rules::classic(), 0);
    bench.wait(60_000);
    assert!(bench.shows("Press any key") && bench.rests());
    bench.tap("Space");
    let next = game(0).previews().next().unwrap();
    assert!(bench.shows(&format!("Next: {}", next.letter())));
    assert_eq!(bench.alarm(), Some(480));
}

#[test]
fn a_pause_stops_the_clock_the_keys_and_the_music() {
    let mut bench = playing();
    bench.wait(100);
    assert!(bench.system.borrow().music);
    bench.tap("KeyP Space");
    bench.wait(3_600_000);
    assert!(bench.shows("Paused") && bench.rests() && !bench.system.borrow().music);
    bench.click("Go on");
    assert_eq!(bench.alarm(), Some(380));
}

#[test]
fn a_key_released_during_a_pause_does_not_stick() {
    let mut bench = playing();
    bench.key("ArrowDown", true);
    assert_eq!(bench.alarm(), Some(40));
    bench.tap("KeyP");
    bench.key("ArrowDown", false);
    bench.tap("KeyP");
    assert_eq!(bench.alarm(), Some(480));
}

#[test]
fn game_over_says_how_to_restart_and_escape_does() {
    let mut bench = playing();
    bench.tap(&"Space ".repeat(20));
    bench.tap("KeyP");
    assert!(bench.shows("Game over") && bench.shows("Press Esc") && bench.rests());
    bench.tap("Escape");
    assert_eq!(bench.title(), "Blocks: score 0");
}

#[test]
fn cleared_rows_score_and_flash_briefly() {
    let mut rules = Rules::classic();
    rules.starting_board = Some("####..#### ####..####".parse().unwrap());
    let opens_with_o = |seed: &u64| game(*seed).falling().unwrap().piece() == Piece::O;
    let mut bench = open(rules, (0..).find(opens_with_o).unwrap());
    bench.tap("KeyX Space");
    assert_eq!(bench.title(), "Blocks: score 4");
    assert!(bench.harness.run_ok().is_none());
    bench.wait(450);
    assert!(bench.harness.run_ok().is_some());
}

#[test]
fn the_music_stops_on_request_and_on_going_home() {
    let mut bench = playing();
    for (key, music) in [("KeyM", false), ("KeyM", true), ("KeyH", false)] {
        bench.tap(key);
        assert_eq!(bench.system.borrow().music, music, "after {key}");
    }
    assert_eq!(bench.title(), "Home");
}

#[test]
fn the_panels_follow_the_rules() {
    assert!(playing().shows("Next") && !playing().shows("Hold"));
    let mut rules = Rules::classic();
    (rules.previews, rules.hold) = (0, true);
    let mut bench = open(rules, 0);
    bench.tap("KeyX KeyC");
    let first = game(0).falling().unwrap().piece();
    assert!(bench.shows(&format!("Hold: {}", first.letter())) && !bench.shows("Next"));
}

#[test]
fn rules_that_cannot_be_played_are_explained() {
    let mut rules = Rules::classic();
    rules.level = 100;
    let mut bench = open(rules, 0);
    bench.tap("KeyX");
    assert!(bench.shows("level must be from 1 to 99"));
}
