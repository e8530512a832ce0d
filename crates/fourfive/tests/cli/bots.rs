//! `blocks bot` and `blocks match`.

use std::{io::Write, path::Path, process::Stdio};

use serde_json::{Value, json};

use crate::program::{Run, command, fourfive};

fn ours() -> String {
    format!("'{}' blocks bot", env!("CARGO_BIN_EXE_fourfive"))
}

fn play(bots: [&str; 2], flags: &str) -> Value {
    let mut command = command(Path::new("."), &format!("blocks match --json {flags}"));
    let output = command
        .args(["--bot", bots[0], "--bot", bots[1]])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The bot's answers to `lines`, and how it ended.
fn talk(lines: &[String]) -> (Vec<Value>, std::process::Output) {
    let mut bot = command(Path::new("."), "blocks bot");
    let mut bot = bot
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    bot.stdin
        .take()
        .unwrap()
        .write_all(lines.join("\r\n").as_bytes())
        .unwrap();
    let output = bot.wait_with_output().unwrap();
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    (answers.map(Result::unwrap).collect(), output)
}

fn start(rows: &[&str], queue: &[&str]) -> String {
    let cells = |y: usize| -> Vec<_> {
        let row = rows.get(y).unwrap_or(&"..........").chars();
        row.map(|cell| (cell == '#').then_some("G")).collect()
    };
    let board: Vec<_> = (0..40).map(cells).collect();
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board, "new": 1}).to_string()
}

#[test]
fn the_bot_gives_places_by_their_centres_and_follows_play() {
    let suggest = || r#"{"type":"suggest"}"#.to_owned();
    let square =
        json!({"location": {"type": "O", "orientation": "south", "x": 9, "y": 1}, "spin": "none"});
    let (answers, output) = talk(&[
        r#"{"type":"rules","randomizer":"general_bag"}"#.into(),
        String::new(),
        r#"{"type":"later"}"#.into(),
        start(&["########..", "########..", "######...."], &["O"]),
        json!({"type": "play", "move": square}).to_string(),
        r#"{"type":"new_piece","piece":"I"}"#.into(),
        suggest(),
        r#"{"type":"stop"}"#.into(),
        suggest(),
    ]);
    assert!(output.status.success());
    assert_eq!(
        (&answers[0]["name"], &answers[1]),
        (&json!("fourfive"), &json!({"type": "ready"}))
    );
    let clear = json!([{"location": {"type": "I", "orientation": "north", "x": 7, "y": 0}, "spin": "none"}]);
    assert_eq!(
        (&answers[2]["moves"], &answers[3]["moves"]),
        (&clear, &json!([]))
    );
}

#[test]
fn the_bot_names_a_bad_line_and_goes_on() {
    let far = r#"{"type":"play","move":{"location":{"type":"T","orientation":"east","x":-900,"y":70000},"spin":"full"}}"#;
    let (answers, output) = talk(&[
        "{".into(),
        start(&["##########"], &["T"]),
        start(&[], &["T"]),
        far.into(),
        r#"{"type":"rules"}"#.into(),
    ]);
    let errors = String::from_utf8(output.stderr).unwrap();
    for cause in [
        "line 1 is not a message",
        "row 0 of the board",
        "cannot play T east",
    ] {
        assert!(errors.contains(cause), "{errors}");
    }
    assert_eq!((output.status.code(), answers.len()), (Some(1), 2));
}

#[test]
fn a_game_that_reaches_its_last_piece_is_a_draw() {
    let report = play(
        [&ours(), &ours()],
        "--games 2 --move-ms 1 --max-pieces 30 --answer-ms 30000 --seed 4",
    );
    assert_eq!(
        (&report["forfeits"], &report["draws"], &report["pieces"]),
        (&json!([0, 0]), &json!(2), &json!([60, 60]))
    );
    assert!(report["attack_per_piece"][0].as_f64().unwrap() > 0.2);
    let low = report["interval"][0].as_f64().unwrap();
    assert!((low - 0.0945).abs() < 1e-4, "{low}");
}

#[cfg(unix)]
#[test]
fn a_bot_that_hangs_dies_or_cheats_forfeits_each_game_with_the_reason() {
    let greeting = r#"echo '{"type":"info"}'; echo '{"type":"ready"}'"#;
    let floating = ["I", "J", "L", "O", "S", "T", "Z"].map(|piece| json!({"location": {"type": piece, "orientation": "north", "x": 4, "y": 9}, "spin": "none"}));
    let answer = |moves: Value| {
        format!(
            "{greeting}; echo '{}'; cat",
            json!({"type": "suggestion", "moves": moves})
        )
    };
    for (script, reason) in [
        ("exit 3".to_owned(), "it ended before its info"),
        (
            format!("{greeting}; sleep 100"),
            "it gave no suggestion within 1000 ms",
        ),
        (
            format!("{greeting}; echo hello; cat"),
            r#"its line 3 is not a message of the protocol (expected value), and begins "hello""#,
        ),
        (
            r#"echo '{"type":"info"}'; echo '{"type":"error","reason":"unsupported_rules"}'"#
                .into(),
            "unsupported_rules",
        ),
        (answer(json!([])), "it suggested no move"),
        (
            answer(json!(floating)),
            "it played an illegal move, I north at x 4, y 9",
        ),
    ] {
        let bot = shlex::try_join(["sh", "-c", &script]).unwrap();
        let report = play([&bot, &ours()], "--games 2 --move-ms 1");
        assert_eq!(
            (&report["wins"], &report["forfeits"]),
            (&json!([0, 2]), &json!([2, 0])),
            "{report}"
        );
        assert!(
            report["forfeit_reasons"][1]["reason"]
                .as_str()
                .unwrap()
                .contains(reason),
            "{report}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_bot_is_suspended_while_the_other_thinks() {
    let folder = tempfile::tempdir().unwrap();
    let (pid, seen) = (folder.path().join("pid"), folder.path().join("seen"));
    let first = format!("echo $$ > {}; exec {}", pid.display(), ours());
    // It looks at the first bot's state whenever it is asked for a move.
    let look = format!(
        "ps -o stat= -p $(cat {}) >> {}",
        pid.display(),
        seen.display()
    );
    let second = format!(
        r#"while read -r line; do case $line in *suggest*) {look};; esac; printf '%s\n' "$line"; done | {}"#,
        ours()
    );
    let [first, second] =
        [first, second].map(|script| shlex::try_join(["sh", "-c", &script]).unwrap());
    play(
        [&first, &second],
        "--games 1 --move-ms 30 --max-pieces 4 --answer-ms 30000",
    );
    let states = std::fs::read_to_string(seen).unwrap();
    assert_eq!(
        states
            .lines()
            .filter(|state| state.trim().starts_with('T'))
            .count(),
        4,
        "{states}"
    );
}

#[test]
fn a_match_needs_two_programs_that_exist() {
    let run = |args| fourfive(Path::new("."), args);
    run("blocks match --bot a").expect(1, "needs --bot twice");
    run("blocks match --bot ./nowhere --bot ./nowhere")
        .expect(1, "cannot start the bot \"./nowhere\"");
    run("blocks match --bot a --bot b --games 0").expect(2, "--games");
    run("blocks --bot ./nowhere").expect(1, "cannot start the bot");
    Run::of(command(Path::new("."), "blocks --practice").arg("v115@bhI8")).expect(2, "cut short");
}
