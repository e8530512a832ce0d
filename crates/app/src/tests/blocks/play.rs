use fourfive_blocks::{Game, Mode, RuleSet};
use fourfive_sound::Effect;

use super::{BenchWithHome, Twin, options, sprint};
use crate::{BlocksOptions, platform::Event};

fn playing() -> BenchWithHome {
    let mut bench = BenchWithHome::open(BlocksOptions::default());
    bench.tap("KeyX");
    bench
}

fn game(rules: RuleSet) -> Game {
    Game::new(rules.rules(), &rules.dealer(), 0).unwrap()
}

#[test]
fn the_title_waits_for_a_key_that_does_nothing_else() {
    let mut bench = BenchWithHome::open(BlocksOptions {
        seed: Some(0),
        ..BlocksOptions::default()
    });
    bench.wait(60_000);
    assert!(bench.shows("Press Enter") && bench.rests());
    bench.tap("Space");
    let next = game(RuleSet::Classic).previews().next().unwrap();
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
fn cleared_rows_score_sound_are_called_out_and_flash_briefly() {
    for &rules in RuleSet::ALL {
        let mut bench = BenchWithHome::open(options(rules, Mode::Marathon));
        let mut twin = Twin::start(&mut bench, rules, Mode::Marathon);
        twin.play(&mut bench, 20, 1);
        let (score, rows) = (twin.game.score(), twin.game.lines() as u8);
        assert_eq!(bench.title(), format!("Blocks: score {score}"));
        assert!(bench.shows(["Single", "Double", "Triple", "Quad"][usize::from(rows) - 1]));
        for effect in [Effect::Move, Effect::Turn, Effect::Clear(rows)] {
            assert!(bench.system.borrow().effects.contains(&effect), "{rules}");
        }
        assert!(bench.harness.run_ok().is_none(), "{rules}");
        bench.wait(if rules == RuleSet::Modern { 700 } else { 450 });
        assert!(bench.harness.run_ok().is_some(), "{rules}");
    }
}

#[test]
fn the_music_stops_on_request_and_on_going_home() {
    let mut bench = playing();
    for (key, music) in [("KeyM", false), ("KeyM", true), ("KeyH", false)] {
        bench.tap(key);
        assert_eq!(bench.system.borrow().music, music, "after {key}");
    }
    assert_eq!(bench.title(), "Home");
    assert_eq!(bench.system.borrow().volumes, None);
}

#[test]
fn the_panels_follow_the_rules() {
    assert!(playing().shows("Next") && !playing().shows("Hold"));
    let mut bench = BenchWithHome::open(options(RuleSet::Modern, Mode::Marathon));
    bench.tap("KeyX KeyC");
    let first = game(RuleSet::Modern).falling().unwrap().piece();
    assert!(bench.shows(&format!("Hold: {}", first.letter())));
}

#[test]
fn rules_that_cannot_be_played_are_explained() {
    let mut bench = BenchWithHome::open(BlocksOptions {
        level: Some(100),
        ..BlocksOptions::default()
    });
    bench.tap("KeyX");
    assert!(bench.shows("level must be from 1 to 99"));
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let mut bench = playing();
    bench.send(Event::Focus { focused: true });
    bench.key("ArrowDown", true);
    bench.send(Event::Focus { focused: false });
    bench.send(Event::Focus { focused: true });
    assert_eq!(bench.title(), "Blocks: paused");
    bench.tap("KeyP");
    assert_eq!(bench.alarm(), Some(480));
}

#[test]
fn a_countdown_ignores_drops_but_keeps_a_held_direction() {
    let mut bench = BenchWithHome::open(sprint());
    bench.tap("Enter Space");
    bench.key("ArrowLeft", true);
    assert_eq!(
        (bench.title().as_str(), bench.alarm()),
        ("Blocks: get ready", Some(500))
    );
    bench.wait(1500);
    assert_eq!(bench.title(), "Blocks: score 0");
    assert!(bench.system.borrow().effects == [Effect::Move]);
}

#[test]
fn an_ultra_ends_at_two_minutes() {
    let mut bench = BenchWithHome::open(options(RuleSet::Modern, Mode::Ultra));
    Twin::start(&mut bench, RuleSet::Modern, Mode::Ultra).play(&mut bench, 300, u32::MAX);
    assert!(
        bench.shows("Time is up") && bench.shows("2:00.000") && bench.shows("New personal best")
    );
    assert!(bench.rests());
}

#[test]
fn the_bot_finishes_a_sprint_under_every_rule_set_and_sets_no_best() {
    for &rules in RuleSet::ALL {
        let mut bench = BenchWithHome::open(options(rules, Mode::Sprint));
        bench.tap("KeyB ArrowUp ArrowUp ArrowUp");
        assert!(bench.shows("8×"));
        (0..60).for_each(|_| bench.wait(500));
        assert!(
            bench.shows("Finished") && bench.shows("Bot games do not count"),
            "{rules}"
        );
        bench.tap("KeyQ KeyR");
        assert!(bench.shows("no personal bests yet"));
    }
}

#[test]
fn a_hint_lasts_for_one_piece() {
    let mut bench = playing();
    bench.tap("KeyI");
    assert!(bench.shows("The hinted place") && bench.shows("hint does not count"));
    bench.tap("Space");
    assert!(!bench.shows("The hinted place"));
}

#[test]
fn a_script_is_named_and_its_failed_game_is_explained_and_replays() {
    let mut bench = BenchWithHome::open(BlocksOptions {
        script: Some(fourfive_study::ScriptSource {
            name: "mine.rhai".into(),
            text: "fn deal(game) {\n if game.count == 7 { throw \"enough\" }\n 'O' }".into(),
            settings: Default::default(),
            streams: Default::default(),
        }),
        ..sprint()
    });
    assert!(bench.shows("mine.rhai"));
    bench.tap("Enter");
    bench.wait(1500);
    bench.tap("Space Space");
    assert!(bench.shows("mine.rhai:2: enough"));
    assert!(bench.shows("A game with a script does not count"));
    bench.tap("KeyV End");
    assert!(bench.shows("Ends with an error in the script"));
}
