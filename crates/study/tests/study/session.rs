use std::time::Duration;

use fourfive_study::{
    Answer, EventKind, Input, Outcome, Screen, Template, log::GameRecord, log::read_game,
};
use serde_json::json;

use crate::driver::SessionDriver;

const GAME: &str = "game-01.jsonl";

#[test]
fn a_key_acts_when_it_happened_unless_the_game_has_moved_on() {
    let mut driver = SessionDriver::in_first_game();
    driver.moment.clock += Duration::from_millis(410);
    driver.send(Input::Frame(Duration::from_millis(20)));
    driver.key("ArrowLeft", true, 15);
    driver.wait(0);
    driver.key("ArrowLeft", false, 5);
    let keys = driver.records(GAME, "key");
    let times: Vec<_> = keys[1..]
        .iter()
        .map(|key| json!([key["t_us"], key["event_us"]]))
        .collect();
    assert_eq!(
        times,
        [json!([395_000, 395_000]), json!([410_000, 405_000])]
    );
}

#[test]
fn the_clock_stops_while_a_withdrawal_is_considered() {
    let mut driver = SessionDriver::in_first_game();
    driver.key("ArrowDown", true, 0);
    driver.wait(100);
    driver.ask_to_leave();
    assert!(matches!(driver.session.screen(), Screen::ConfirmWithdrawal));
    assert_eq!(driver.session.next_change(), None);
    driver.wait(600_000);
    driver.key("ArrowDown", false, 0);
    driver.tap("Space");
    driver.send(Input::Withdraw(false));
    driver.wait(1000);
    let Screen::Game { play, .. } = driver.session.screen() else {
        panic!()
    };
    let game = play.blocks().unwrap().game();
    assert_eq!(
        (game.now(), game.pieces()),
        (Duration::from_millis(1100), 0)
    );
    assert!(
        !read_game(driver.text(GAME).as_bytes(), |_, _| {})
            .unwrap()
            .complete
    );
}

#[test]
fn withdrawing_ends_the_game_and_the_session_and_keeps_the_logs() {
    let mut driver = SessionDriver::in_first_game();
    driver.send(Input::Withdraw(true));
    driver.tap("Space");
    driver.wait(500);
    driver.ask_to_leave();
    driver.send(Input::Withdraw(true));
    assert!(matches!(
        driver.session.screen(),
        Screen::Closed(Outcome::Withdrawn)
    ));
    let end = json!({"type": "end", "t_us": 500_000, "reason": "withdrawn", "lines": 0, "pieces": 1, "score": 0});
    assert_eq!(driver.records(GAME, "").pop(), Some(end));
    assert!(
        read_game(driver.text(GAME).as_bytes(), |_, _| {})
            .unwrap()
            .complete
    );
    assert_eq!(
        driver.records("session.jsonl", "finish")[0]["outcome"],
        "withdrawn"
    );
}

#[test]
fn a_key_from_before_a_screen_does_not_pass_it() {
    let mut driver = SessionDriver::new(Template::PYTRIS.study(), "P1");
    driver.key("Enter", true, 5);
    assert!(matches!(
        driver.session.screen(),
        Screen::Page { keys: Some(_), .. }
    ));
}

#[test]
fn questions_need_a_possible_answer_each() {
    let mut driver = SessionDriver::in_first_game();
    driver.wait(300_000);
    driver.tap("Enter");
    for answers in [vec![3], vec![0, 3], vec![3, 8], vec![3, 7]] {
        assert!(matches!(driver.session.screen(), Screen::Questions(_)));
        driver.send(Input::Answers(
            answers
                .into_iter()
                .map(|n| Answer::Number(n.into()))
                .collect(),
        ));
    }
    let answers = driver.records("session.jsonl", "answer");
    let saved: Vec<_> = answers
        .iter()
        .map(|a| json!([a["game"], a["question"], a["value"]]))
        .collect();
    assert_eq!(saved, [json!([1, "difficulty", 3]), json!([1, "fun", 7])]);
}

#[test]
fn focus_and_frame_times_are_logged() {
    let mut driver = SessionDriver::in_first_game();
    driver.wait(30);
    driver.send(Input::Focus(false));
    driver.send(Input::Focus(true));
    (1..=40).for_each(|ms| driver.send(Input::Frame(Duration::from_millis(ms))));
    driver.send(Input::Frame(Duration::from_secs(25)));
    driver.wait(300_000);
    assert_eq!(
        driver.records(GAME, "focus")[0],
        json!({"type": "focus", "t_us": 30_000, "focused": false})
    );
    let frames = &driver.records(GAME, "frames")[0];
    let figures = ["count", "median_us", "p95_us", "max_us", "slow"].map(|field| &frames[field]);
    assert_eq!(figures, [40, 20_000, 38_000, 40_000, 6]);
    assert!(
        read_game(driver.text(GAME).as_bytes(), |_, _| {})
            .unwrap()
            .complete
    );
}

#[test]
fn the_log_says_when_no_music_really_played() {
    let mut silent = SessionDriver::new(Template::PYTRIS.study(), "P1");
    silent.moment.sound = false;
    silent.tap("Enter");
    assert_eq!(silent.records(GAME, "header")[0]["music"], false);

    let mut unplugged = SessionDriver::in_first_game();
    assert!(unplugged.session.music().is_some());
    unplugged.moment.sound = false;
    unplugged.wait(50);
    assert_eq!(
        unplugged.records(GAME, "music"),
        [json!({"type": "music", "t_us": 50_000, "playing": false})]
    );
}

#[test]
fn a_screens_refresh_rate_does_not_change_the_speed() {
    let [slow, fast] = [20, 7].map(|frame_ms| {
        let mut driver = SessionDriver::in_first_game();
        (0..28_000 / frame_ms).for_each(|_| driver.wait(frame_ms));
        driver.records("game-01.jsonl", "lock")
    });
    assert!(slow.len() >= 3);
    assert_eq!(slow, fast);
}

#[test]
fn events_of_a_game_bear_the_time_of_the_session_which_runs_on_through_a_pause() {
    let mut driver = SessionDriver::new(Template::PYTRIS.study(), "P1");
    driver.wait(2000);
    driver.tap("Enter");
    driver.wait(100);
    driver.send(Input::Hidden(true));
    driver.wait(5000);
    driver.send(Input::Hidden(false));
    driver.wait(50);
    driver.key("KeyQ", true, 0);
    let events = driver.session.take_events();
    assert!(events.is_sorted_by_key(|event| event.at));
    let last = events.last().unwrap();
    let EventKind::Game(_, GameRecord::Key(key)) = &last.kind else {
        panic!("the last event is {last:?}");
    };
    assert_eq!((last.at, key.t_us), (Duration::from_millis(7150), 150_000));
}
