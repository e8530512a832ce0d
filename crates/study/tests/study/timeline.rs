use std::time::Duration;

use fourfive_study::{
    Screen, Setup, Template,
    log::{BlocksPlayback, Ending, Playback, Reason, Timeline},
};

use crate::driver::SessionDriver;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn read(log: &str) -> Timeline {
    Timeline::read(log.as_bytes()).unwrap()
}

/// Left is held from 100 to 400 ms, a piece drops at 500 ms, and the rest pile up by themselves.
fn short_log() -> String {
    let mut driver = SessionDriver::in_first_game();
    driver.wait(100);
    driver.key("ArrowLeft", true, 0);
    driver.wait(300);
    driver.key("ArrowLeft", false, 0);
    driver.tap("KeyB");
    driver.wait(100);
    driver.tap("Space");
    driver.wait(300_000);
    driver.text("game-01.jsonl")
}

#[test]
fn every_moment_is_as_the_player_saw_it() {
    let mut study = Template::PYTRIS.study();
    for condition in &mut study.conditions {
        let Setup::Blocks(blocks) = &mut condition.setup else {
            panic!("Pytris is of Blocks")
        };
        let rules = &mut blocks.rules;
        (rules.width, rules.height, rules.previews) = (6, 12, 3);
        (rules.hold, rules.restart_on_top_out) = (true, true);
        (rules.entry_delay, rules.lock_delay) = (ms(90), ms(200));
    }
    let mut driver = SessionDriver::new(study, "P1");
    driver.tap("Enter");
    let keys = [
        "ArrowLeft",
        "KeyZ",
        "KeyC",
        "ArrowDown",
        "ArrowRight",
        "ArrowUp",
        "Space",
    ];
    let mut seen = Vec::new();
    for step in 0..2000 {
        driver.wait(37);
        if step % 6 == 0 {
            driver.key(keys[step / 12 % keys.len()], step % 12 == 0, 0);
        }
        let Screen::Game { play, .. } = driver.session.screen() else {
            panic!("the game has ended");
        };
        let game = play.blocks().unwrap().game();
        let supply = (game.previews().collect::<Vec<_>>(), game.held());
        let figures = (game.score(), game.lines(), game.time_per_row());
        seen.push((
            game.now(),
            (game.grid().clone(), game.falling(), supply, figures),
        ));
    }
    driver.tap("KeyB");
    assert!(!driver.records("game-01.jsonl", "restart").is_empty());

    let timeline = read(&driver.text("game-01.jsonl"));
    for (time, expected) in seen.into_iter().rev() {
        let scene = playback(&timeline).scene(time).clone();
        let figures = (scene.score, scene.lines, scene.time_per_row);
        let supply = (scene.previews, scene.held);
        assert_eq!(
            (
                scene.grid,
                playback(&timeline).falling(time),
                supply,
                figures
            ),
            expected,
            "at {time:?}"
        );
    }
}

#[test]
fn it_lasts_until_the_end_record_and_has_a_turn_for_each_piece() {
    let log = short_log();
    let end: serde_json::Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    let timeline = read(&log);
    assert_eq!(end["t_us"], timeline.duration().as_micros() as u64);
    assert_eq!(*timeline.ending(), Ending::Ended(Reason::TopOut));
    assert_eq!(
        playback(&timeline).turns().len(),
        log.matches(r#""type":"piece""#).count()
    );
    let first = &playback(&timeline).turns()[0];
    assert_eq!(
        (first.presses, first.lock.as_ref().unwrap().t_us),
        (2, 500_000)
    );
}

#[test]
fn keys_are_down_from_their_press_until_their_release() {
    let timeline = read(&short_log());
    let down = [99, 100, 399, 400].map(|at| playback(&timeline).is_down("ArrowLeft", ms(at)));
    assert_eq!(down, [false, true, true, false]);
    let pressed = playback(&timeline)
        .presses(ms(400))
        .iter()
        .map(|press| &press.key);
    assert_eq!(pressed.collect::<Vec<_>>(), ["ArrowLeft", "KeyB"]);
}

#[test]
fn a_log_cut_anywhere_after_its_header_is_interrupted() {
    let log = short_log();
    for length in (log.find('\n').unwrap()..log.len() - 2).step_by(97) {
        assert_eq!(*read(&log[..length]).ending(), Ending::Interrupted);
    }
}

#[test]
fn a_damaged_log_goes_as_far_as_it_is_sound() {
    let log = short_log().replacen(r#""cleared":0"#, r#""cleared":1"#, 1);
    let damaged = log.lines().position(|line| line.contains(r#""cleared":1"#));
    let timeline = read(&log);
    let Ending::Fault(fault) = timeline.ending() else {
        panic!("no fault was found");
    };
    assert_eq!(fault.line, damaged.unwrap() as u64 + 1);
    assert_eq!(
        (timeline.duration(), playback(&timeline).turns().len()),
        (ms(500), 1)
    );
}

fn playback(timeline: &Timeline) -> &BlocksPlayback {
    match timeline.playback() {
        Playback::Blocks(playback) => playback,
        Playback::Gomoku(_) => panic!("the game is Gomoku"),
    }
}
