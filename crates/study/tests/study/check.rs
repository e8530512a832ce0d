//! A session and its games, held against the plan and each other.

use std::collections::BTreeMap;

use fourfive_study::{Input, Outcome, Study, log::SessionCheck};

use crate::{
    driver::{SessionDriver, study},
    resume::resume,
};

const FILE: &str = "name = 's'
    condition = [{ name = 'a', time_limit_s = 2, speed = { model = 'fixed', ms_per_row = 100 } }]
    [[step]]
    type = 'consent'
    [[step]]
    type = 'games'
    repeats = 2
    [[step]]
    type = 'questionnaire'
    question = [{ id = 'x', type = 'likert', text = '?' }]";

type Files = BTreeMap<String, String>;

fn played(study: Study, id: &str) -> Files {
    SessionDriver::new(study, id).play_out().files
}

fn session(files: &Files) -> Result<SessionCheck, String> {
    let read = SessionCheck::read(files["session.jsonl"].as_bytes(), |_, _| {});
    Ok(read.map_err(|fault| fault.cause)?.0.unwrap())
}

fn game(files: &Files, log: &str) -> Result<bool, String> {
    let read = session(files)?.read_game(log.as_bytes(), |_, _| {});
    Ok(read.map_err(|fault| fault.cause)?.complete)
}

fn without(log: &str, part: &str) -> String {
    let kept = log.split_inclusive('\n');
    kept.filter(|line| !line.contains(part)).collect()
}

#[test]
fn an_honest_session_passes_with_its_games() {
    let files = played(study(FILE), "P1");
    let check = session(&files).unwrap();
    assert_eq!(check.outcome(), Some(Outcome::Completed));
    let ended: Vec<_> = check.ended_games().map(|log| log.to_string()).collect();
    assert_eq!(ended, ["game-01.jsonl", "game-02.jsonl"]);
    assert_eq!(game(&files, &files["game-02.jsonl"]), Ok(true));
}

#[test]
fn a_game_at_another_speed_is_refused_though_it_replays() {
    let files = played(study(FILE), "P1");
    let slow = study(&FILE.replace("row = 100", "row = 900"));
    let log =
        played(slow.clone(), "P1")["game-01.jsonl"].replace(&slow.hash(), &study(FILE).hash());
    assert!(game(&files, &log).unwrap_err().contains("\"rules\""));
}

#[test]
fn a_game_of_someone_else_or_of_another_session_with_the_same_id_is_refused() {
    let files = played(study(FILE), "P1");
    let other = &played(study(FILE), "P2")["game-01.jsonl"];
    assert!(game(&files, other).unwrap_err().contains("names P2"));
    let mut twin = SessionDriver::new(study(FILE), "P1");
    twin.wait(1);
    let twin = &twin.play_out().files["game-01.jsonl"];
    assert!(game(&files, twin).unwrap_err().contains("did not start"));
}

#[test]
fn a_game_must_end_as_its_session_says() {
    let mut files = played(study(FILE), "P1");
    let log = files["game-01.jsonl"].clone();
    let cut = without(&log, r#""type":"end""#);
    assert!(game(&files, &cut).unwrap_err().contains("stops early"));
    let other = files["session.jsonl"].replacen(r#""reason":"time""#, r#""reason":"goal""#, 1);
    files.insert("session.jsonl".into(), other);
    assert!(game(&files, &log).unwrap_err().contains("is not the one"));
}

#[test]
fn a_session_is_completed_only_if_it_did_every_step() {
    let whole = played(study(FILE), "P1");
    for (part, missing) in [
        (r#""given":true"#, "the consent"),
        (r#""game":2,"attempt""#, "game 2"),
        (r#""type":"answer""#, "the answer to \"x\""),
    ] {
        let log = without(&whole["session.jsonl"], part);
        let cause = session(&[("session.jsonl".into(), log)].into()).unwrap_err();
        assert!(cause.ends_with(&format!("{missing} is missing")), "{cause}");
    }
}

#[test]
fn a_study_that_was_changed_in_the_log_is_refused() {
    let log = played(study(FILE), "P1")["session.jsonl"].replace("row\":100", "row\":900");
    let cause = session(&[("session.jsonl".into(), log)].into()).unwrap_err();
    assert!(cause.contains("study_hash"), "{cause}");
}

#[test]
fn a_further_attempt_gets_fresh_pieces_unless_the_condition_fixes_them() {
    for (text, fresh) in [
        (FILE, true),
        (&FILE.replace("speed", "seed = 5, speed"), false),
    ] {
        let mut first = SessionDriver::new(study(text), "P1");
        first.send(Input::Consent(true));
        first.collect();
        let mut again = resume(study(text), first.files).play_out();
        let [first, second] = ["game-01.jsonl", "game-01-attempt-2.jsonl"];
        let seeds = [first, second].map(|log| again.records(log, "header")[0]["seed"].clone());
        assert_eq!(seeds[0] != seeds[1], fresh);
        let ends = [first, second].map(|log| game(&again.files, &again.files[log]));
        assert_eq!(ends, [Ok(false), Ok(true)]);
    }
}

#[test]
fn leaving_before_consent_is_declining_also_in_a_log_that_calls_it_withdrawing() {
    let mut driver = SessionDriver::new(
        study(&format!("{FILE}\n[[step]]\ntype = 'debrief'\ntext = 'Why'")),
        "P1",
    );
    driver.send(Input::AskToWithdraw);
    driver.send(Input::Withdraw(true));
    assert!(driver.session.debrief().is_none());
    let log = driver.text("session.jsonl");
    assert!(log.ends_with("\"outcome\":\"declined\"}\n"));
    let log = log.replace("\"declined\"}", "\"withdrawn\"}");
    let check = session(&[("session.jsonl".into(), log)].into()).unwrap();
    assert_eq!(check.outcome(), Some(Outcome::Declined));
}
