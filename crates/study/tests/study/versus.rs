//! Conditions with the computer as an opponent, or with garbage on a schedule.

use fourfive_study::log::{SessionCheck, read_game};

use crate::driver::{SessionDriver, load, study};

const GAME: &str = "game-01.jsonl";

fn file(settings: &str) -> String {
    format!("name = 'v'\n[[condition]]\nname = 'c'\n{settings}\n[[step]]\ntype = 'games'\n")
}

fn played(settings: &str) -> SessionDriver {
    SessionDriver::new(study(&file(settings)), "P1").play_out()
}

#[test]
fn a_game_against_the_computer_is_decided_by_a_top_out_and_replays_without_the_bot() {
    for (level, reason, result) in [(1, "won", "win"), (7, "top-out", "loss")] {
        let mut driver = played(&format!(
            "rules = 'modern'\nopponent_level = {level}\ntime_limit_s = 900"
        ));
        let (header, end) = (driver.records(GAME, "header"), driver.records(GAME, "end"));
        assert_eq!(
            (&header[0]["format"], &header[0]["opponent"]["revision"]),
            (&3.into(), &1.into())
        );
        assert_eq!(
            (&end[0]["reason"], &end[0]["result"]),
            (&reason.into(), &result.into())
        );
        let (check, _) =
            SessionCheck::read(driver.text("session.jsonl").as_bytes(), |_, _| {}).unwrap();
        let log = driver.text(GAME);
        assert!(
            check
                .unwrap()
                .read_game(log.as_bytes(), |_, _| {})
                .unwrap()
                .complete
        );
        let edited = log.replacen(
            r#""act":"tap","action":"left""#,
            r#""act":"tap","action":"right""#,
            3,
        );
        // The slow opponent is buried before its keys bear on anything.
        assert!(level == 1 || read_game(edited.as_bytes(), |_, _| {}).is_err());
    }
}

#[test]
fn the_computer_plays_the_same_however_often_the_session_is_woken() {
    let log = |frame_ms: u64| {
        let mut driver =
            SessionDriver::new(study(&file("rules = 'modern'\nopponent_level = 6")), "P1");
        driver.tap("Enter");
        (0..21_000 / frame_ms).for_each(|_| driver.wait(frame_ms));
        driver.records(GAME, "opponent")
    };
    assert!(log(7).len() > 50 && log(7) == log(500));
}

#[test]
fn scheduled_garbage_comes_on_time_under_any_rules() {
    let mut driver = played("garbage_rows = 2\ngarbage_every_s = 4.5\ntime_limit_s = 14");
    let times: Vec<_> = driver
        .records(GAME, "incoming")
        .iter()
        .map(|it| it["t_us"].clone())
        .collect();
    assert_eq!(times, [4_500_000, 9_000_000, 13_500_000]);
    assert_eq!(
        driver.records(GAME, "garbage")[0]["holes"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert!(
        read_game(driver.text(GAME).as_bytes(), |_, _| {})
            .unwrap()
            .complete
    );
}

#[test]
fn the_newer_handling_is_played_as_set() {
    let settings = "rules = 'modern'\ndas_cut_ms = 17.5\nsoft_drop_factor = 6\n\
        initial_hold = true\ninitial_rotation = true\ntime_limit_s = 20";
    let mut driver = played(settings);
    let header = driver.records(GAME, "header").remove(0);
    let names = "das_cut_ms soft_drop_factor initial_hold initial_rotation";
    let rules = names
        .split(' ')
        .map(|name| header["rules"][name].to_string());
    assert_eq!(Vec::from_iter(rules), ["17.5", "6", "true", "true"]);
    assert_eq!(header["format"], 3);
    let log = driver.text(GAME);
    assert!(read_game(log.as_bytes(), |_, _| {}).unwrap().complete);
}

#[test]
fn a_description_names_only_what_applies() {
    let settings = "rules = 'modern'\nlines_per_level = 0\nhold = false\ninitial_hold = true";
    let study = study(&file(settings));
    let words = study.conditions[0].describe();
    assert!(
        words.contains("staying at level 1") && !words.contains("initial hold"),
        "{words}"
    );
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    for (settings, cause) in [
        ("opponent_level = 2", r#"needs rules = "modern""#),
        ("rules = 'modern'\nopponent_level = 9", "from 0 to 8"),
        ("garbage_every_ms = 500", "garbage_every_s"),
        ("garbage_rows = 2", "garbage_rows needs garbage_every_s"),
        ("garbage_every_s = 2", "garbage_every_s needs garbage_rows"),
        ("garbage_rows = 2\ngarbage_every_s = 0", "from 0.1 to 3600"),
        (
            "rules = 'modern'\nopponent_level = 1\ngarbage_rows = 1\ngarbage_every_s = 2",
            "cannot be combined",
        ),
    ] {
        let mistake = load(file(settings)).err().unwrap().to_string();
        assert!(mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn a_control_condition_without_garbage_keeps_format_1() {
    let mut driver =
        played("garbage_rows = 0\ngarbage_every_s = 5\nopponent_level = 0\ntime_limit_s = 3");
    assert_eq!(driver.records(GAME, "header")[0]["format"], 1);
}

/// The samples are never edited: every later version reads them.
#[test]
fn stored_logs_of_format_3_agree_with_their_stored_session() {
    let session = std::fs::read("tests/study/format-3/session.jsonl").unwrap();
    let check = SessionCheck::read(session.as_slice(), |_, _| {})
        .unwrap()
        .0
        .unwrap();
    for name in ["game-01.jsonl", "game-02.jsonl"] {
        let game = std::fs::read(format!("tests/study/format-3/{name}")).unwrap();
        assert!(
            check
                .read_game(game.as_slice(), |_, _| {})
                .unwrap()
                .complete
        );
    }
}
