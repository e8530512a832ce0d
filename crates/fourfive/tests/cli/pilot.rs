use std::fs;

use crate::program::fourfive;

#[test]
fn a_bot_session_verifies_until_a_cell_is_altered() {
    let dir = tempfile::tempdir().unwrap();
    let run = |args| fourfive(dir.path(), args);
    run("study run --bot dellacherie --participant 007 --data d").expect(0, "007.zip");
    run("verify d/007").expect(0, "All 11 logs agree.");
    run("study run --bot dellacherie --participant 007 --data d").expect(1, "never overwritten");

    let path = dir.path().join("d/007/game-03.jsonl");
    let log = fs::read_to_string(&path).unwrap();
    assert!(log.contains(r#""player":"dellacherie""#) && log.contains(r#""music":false"#));
    fs::write(&path, &log[..5000]).unwrap();
    run("verify d/007/game-03.jsonl").expect(0, "interrupted");
    fs::write(&path, log.replacen(r#"["........."#, r#"["I........"#, 1)).unwrap();
    run("verify d/007").expect(1, "game-03.jsonl:3: row 1 of the grid");
}

#[test]
fn a_mixed_bot_is_logged_under_its_level_and_verifies() {
    let dir = tempfile::tempdir().unwrap();
    let run = fourfive(dir.path(), "study run --bot mixed --data d");
    run.expect(0, "bot-1.zip");
    let level = run.text.split_whitespace().next().unwrap();
    assert!(["novice", "casual", "skilled", "expert"].contains(&level));
    let log = fs::read_to_string(dir.path().join("d/bot-1/game-01.jsonl")).unwrap();
    assert!(log.contains(&format!(r#""player":"{level}""#)));
    fourfive(dir.path(), "verify d/bot-1").expect(0, "All 11 logs agree.");
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let dir = tempfile::tempdir().unwrap();
    let run = |args| fourfive(dir.path(), args);
    run("study run --bot dellacherie --participant ../x --data d").expect(2, "cannot hold '.'");
    run("study run --bot delacherie --data d").expect(2, "did you mean \"dellacherie\"?");
    run("tetris --dealer nicetriss").expect(2, "did you mean \"nicetris\"?");
    run("blocks --level 0").expect(1, "level must be from 1 to 99");
    run("verify missing").expect(1, "cannot read missing");
    run("verify .").expect(1, "holds no");
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_commands_that_need_none_are_named() {
    let dir = tempfile::tempdir().unwrap();
    fourfive(dir.path(), "gomoku").expect(1, "fourfive verify PATH");
}
