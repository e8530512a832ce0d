//! A study's Blocks by touch.

use eframe::egui::{
    TouchPhase::{End, Move, Start},
    vec2,
};
use serde_json::{Value, json};

use super::{Lab, link::Page};

fn study(devices: &str) -> String {
    format!(
        "name = 's'\nonline = {{ id = 'PID' }}\n{devices}\n\
         condition = [{{ name = 'a', time_limit_s = 5, key_repeat = true }}]\n\
         step = [{{ type = 'games' }}]"
    )
}

fn in_a_game(devices: &str) -> Lab {
    let mut lab = Lab::sit(&study(devices));
    lab.bench.harness.run_steps(2);
    assert_eq!(lab.bench.title(), "Study: game");
    lab.bench
        .finger(9, Start, lab.bench.points_of("Well").center());
    lab.bench.freeze(600);
    lab.bench
        .finger(9, End, lab.bench.points_of("Well").center());
    lab
}

const BOTH: &str = "devices = ['keyboard', 'touch']";

/// One field of each press, once the game's time is up.
fn presses(mut lab: Lab, field: &str) -> Value {
    lab.bench.wait(5000);
    lab.bench.harness.run_steps(2);
    let [downs, values] = ["down", field].map(|field| lab.logged("game-01", "key", field));
    let pairs = downs
        .as_array()
        .unwrap()
        .iter()
        .zip(values.as_array().unwrap());
    pairs
        .filter(|it| it.0 == true)
        .map(|it| it.1.clone())
        .collect()
}

#[test]
fn a_gesture_that_outlives_its_piece_leaves_the_next_alone() {
    let mut lab = in_a_game(BOTH);
    let bench = &mut lab.bench;
    let (well, drop) = (bench.points_of("Well"), bench.points_of("Drop").center());
    let cell = well.width() / 10.0;
    bench.finger(1, Start, well.center());
    bench.finger(1, Move, well.center() + vec2(cell, 0.0));
    bench.finger(2, Start, drop);
    bench.finger(1, Move, well.center() + vec2(3.0 * cell, 0.0));
    bench.finger(1, End, well.center() + vec2(3.0 * cell, 200.0));
    let expected = json!(["TouchGestureRight", "TouchButtonHardDrop"]);
    assert_eq!(presses(lab, "key"), expected);
}

#[test]
fn a_button_stays_down_while_another_finger_turns_and_each_has_its_time() {
    let mut lab = in_a_game(BOTH);
    let bench = &mut lab.bench;
    let [left, well] = ["Move left", "Well"].map(|name| bench.points_of(name).center());
    bench.finger(1, Start, left);
    bench.finger(2, Start, well);
    bench.freeze(70);
    bench.finger(2, End, well);
    bench.freeze(400);
    bench.finger(1, End, left);
    bench.wait(5000);
    bench.harness.run_steps(2);
    let times = json!([600_000, 670_000, 670_000, 1_070_000]);
    assert_eq!(lab.logged("game-01", "key", "event_us"), times);
    assert_eq!(
        lab.logged("session", "device", "device"),
        json!(["keyboard", "touch"])
    );
}

#[test]
fn a_finger_does_nothing_in_a_keyboard_study() {
    let mut lab = in_a_game("");
    let well = lab.bench.points_of("Well").center();
    lab.bench.finger(1, Start, well);
    lab.bench.finger(1, End, well);
    assert!(!lab.bench.shows("Move left"));
    assert_eq!(presses(lab, "key"), json!([]));
}

#[test]
fn a_touch_study_turns_a_desktop_away_until_it_is_touched() {
    let touch = study("devices = ['touch']");
    let mut page = Page::open(&touch, &[("PID", "007")], false);
    page.bench.tap("Space");
    assert!(page.bench.shows("needs a touch screen"));
    page.bench.finger(1, Start, [9.0, 9.0].into());
    assert!(!page.bench.shows("needs a touch screen"));
    assert!(Lab::sit(&touch).bench.shows("needs a touch screen"));
}
