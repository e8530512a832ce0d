//! Times that must be real ones, with pauses and interruptions.

use std::fs;

use fourfive_study::{Answer, Input};

use crate::script::{ExportedRows, Script};

const PIECES: &str = "sub-007/beh/sub-007_task-blocks_run-01_events.tsv";

/// The trigger is seen 30 ms late. The second piece spans 7 s hidden, and the third 2 s of doubt.
fn paused_twice() -> Script {
    let mut script = Script::after("[[step]]\ntype = 'wait'\nkey = 5", "");
    script.wait(4000);
    script.key("Digit5", true, 30);
    script.taps("Space");
    script.wait(50);
    script.send(Input::Hidden(true));
    script.wait(7000);
    script.send(Input::Hidden(false));
    script.taps("Space");
    script.send(Input::AskToWithdraw);
    script.wait(2000);
    script.send(Input::Withdraw(false));
    script.taps("Space");
    script.wait(59_650);
    script
}

fn expect_real_onsets(events: &ExportedRows) {
    events.expect(0, "onset=0.03 duration=0.1 t_us=0");
    events.expect(1, "onset=0.13 duration=7.15 t_us=100000 duration_us=150000");
    events.expect(2, "onset=7.28 duration=2.1");
    events.expect(3, "onset=9.38 t_us=350000");
}

#[test]
fn bids_onsets_run_from_the_trigger_and_through_pauses() {
    expect_real_onsets(&paused_twice().bids(PIECES));
}

#[test]
fn a_pause_that_does_not_give_its_length_is_looked_up_in_the_session() {
    let mut script = paused_twice();
    let path = script.log("game-01.jsonl");
    let log = fs::read_to_string(&path).unwrap();
    fs::write(&path, log.replace("lasted_us", "unknown")).unwrap();
    expect_real_onsets(&script.bids(PIECES));
}

#[test]
fn without_a_trigger_a_gomoku_turn_is_timed_from_the_games_start() {
    let point = |name: &str| serde_json::from_value(name.into()).unwrap();
    let mut script = Script::of("game = 'gomoku'\nlevel = 1", "");
    script.send(Input::Focus(false));
    script.wait(3000);
    script.send(Input::Focus(true));
    script.wait(500);
    script.send(Input::Stone(point("h8")));
    script.wait(200);
    script.send(Input::ComputerMove(Some(point("h9"))));
    let events = script.bids("sub-007/beh/sub-007_task-gomoku_run-01_events.tsv");
    events.expect(0, "onset=0 duration=3.5 think_us=500000");
    events.expect(1, "onset=3.5 duration=0.2");
}

#[test]
fn an_answer_has_its_time_of_day_and_the_clock_counts_an_interruption_that_the_log_left_out() {
    let mut script = Script::new("");
    script.wait(60_000);
    let path = script.log("session.jsonl");
    let resume = r#"{"type":"resume","t_us":60000000,"started":"2026-03-01T10:30:00.000+01:00","version":"0.1.0"}"#;
    fs::write(&path, fs::read_to_string(&path).unwrap() + resume + "\n").unwrap();
    script.wait(5000);
    script.send(Input::Answers(vec![
        Answer::Skipped,
        Answer::Text("a".into()),
    ]));
    let answers = script.table("answers");
    answers.expect(0, "answered=2026-03-01T10:30:05.000+01:00 t_us=3605000000");
    script
        .table("participants")
        .expect(0, "duration_us=3605000000");
}
