use std::time::Duration;

use fourfive_blocks::Command;
use fourfive_study::{
    Input, Setup, Template,
    log::{GameRecord, Header, Kind, Playback, Recording, SessionCheck, Timeline, read_game},
};

use crate::driver::SessionDriver;

const PER_ROW: Duration = Duration::from_millis(20);

fn header(steerable: bool) -> Header {
    let log = SessionDriver::in_first_game().text("game-01.jsonl");
    let first = serde_json::from_str(log.lines().next().unwrap());
    let Ok(GameRecord::Header(mut header)) = first else {
        panic!("the log begins with {first:?}");
    };
    if let Kind::Blocks(blocks) = &mut header.kind {
        blocks.steerable = steerable;
    }
    *header
}

/// The log of three seconds, of which the second is to be fast.
fn steered(header: Header) -> String {
    let mut recording = Recording::start(header).unwrap();
    recording.advance(Duration::from_secs(1));
    let per_row = PER_ROW + Duration::from_nanos(700);
    recording.steer(Command::SetSpeed { per_row });
    recording.advance(Duration::from_secs(2));
    recording.steer(Command::ResetSpeed);
    recording.advance(Duration::from_secs(3));
    recording.take_text()
}

#[test]
fn a_steered_game_is_verified_and_played_back_at_the_commanded_speed() {
    let log = steered(header(true));
    assert!(
        log.contains(r#"{"type":"steer","t_us":1000000,"command":"set-speed","ms_per_row":20}"#)
    );
    let checked = read_game(log.as_bytes(), |_, _| {}).unwrap();
    assert_eq!(checked.records, log.lines().count() as u64);
    let timeline = Timeline::read(log.as_bytes()).unwrap();
    let Playback::Blocks(playback) = timeline.playback() else {
        panic!("the game is not Blocks");
    };
    let [before, during, after] =
        [0, 1, 2].map(|second| playback.scene(Duration::from_secs(second)).time_per_row);
    assert_eq!((during, after), (PER_ROW, before));
}

#[test]
fn a_game_is_steered_only_if_its_header_and_its_plan_allow_it() {
    assert!(!steered(header(false)).contains("steer"));
    let log = steered(header(true));
    let unsaid = log.replace(r#","steerable":true"#, "");
    let fault = read_game(unsaid.as_bytes(), |_, _| {}).unwrap_err();
    assert!(fault.cause.contains("does not say steerable"), "{fault}");

    let session = SessionDriver::in_first_game().text("session.jsonl");
    let (check, _) = SessionCheck::read(session.as_bytes(), |_, _| {}).unwrap();
    let fault = check
        .unwrap()
        .read_game(log.as_bytes(), |_, _| {})
        .unwrap_err();
    assert!(fault.cause.contains("participant's plan"), "{fault}");
}

/// A session whose first game is sped up after a second, and set back during a pause.
fn steered_session(steerable: bool) -> SessionDriver {
    let mut study = Template::PYTRIS.study();
    for condition in &mut study.conditions {
        if let Setup::Blocks(blocks) = &mut condition.setup {
            blocks.steerable = steerable;
        }
    }
    let mut driver = SessionDriver::new(study, "P1");
    driver.tap("Enter");
    driver.pass(1000);
    for per_row in [Duration::ZERO, PER_ROW] {
        driver.send(Input::Steer(Command::SetSpeed { per_row }));
    }
    driver.pass(1000);
    driver.send(Input::Hidden(true));
    driver.pass(500);
    driver.send(Input::Steer(Command::ResetSpeed));
    driver.send(Input::Hidden(false));
    driver.wait(1000);
    driver
}

#[test]
fn a_session_logs_valid_commands_even_in_a_pause_and_its_game_passes_the_check() {
    let mut driver = steered_session(true);
    let times = |records: Vec<serde_json::Value>| -> Vec<_> {
        records
            .iter()
            .map(|record| record["t_us"].clone())
            .collect()
    };
    assert_eq!(
        times(driver.records("game-01.jsonl", "steer")),
        [1_000_000, 2_000_000]
    );
    let (session, log) = (driver.text("session.jsonl"), driver.text("game-01.jsonl"));
    let (check, _) = SessionCheck::read(session.as_bytes(), |_, _| {}).unwrap();
    let checked = check.unwrap().read_game(log.as_bytes(), |_, _| {}).unwrap();
    assert_eq!(checked.records, log.lines().count() as u64);
    let speeds = driver.records("game-01.jsonl", "speed");
    let speeds: Vec<_> = speeds.iter().map(|record| &record["ms_per_row"]).collect();
    assert_eq!(speeds, [speeds[0], &serde_json::json!(20), speeds[0]]);
}

#[test]
fn a_session_ignores_commands_unless_its_condition_is_steerable() {
    let mut driver = steered_session(false);
    assert!(!driver.text("game-01.jsonl").contains("steer"));
    assert_eq!(driver.records("game-01.jsonl", "speed").len(), 1);
}
