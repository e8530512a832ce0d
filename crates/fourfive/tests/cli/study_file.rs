use std::fs;

use crate::program::fourfive;

const IMAGE: &[u8] = include_bytes!("../../../app/assets/icon.png");

#[test]
fn a_study_is_written_checked_assigned_and_piloted() {
    let dir = tempfile::tempdir().unwrap();
    let run = |args| fourfive(dir.path(), args);
    run("study new --from flow s.toml").expect(0, "Wrote s.toml");
    run("study new s.toml").expect(1, "already exists");
    run("study check s.toml").expect(0, "5 games, at most 14.5 minutes of play");
    run("study assign s.toml --participants 6").expect(0, "P006");
    run("study check s.toml").expect(0, "The roster has 6 IDs");
    run("study run s.toml --bot dellacherie --pilot --data d").expect(0, "bot-1.zip");
    run("verify d").expect(0, "All 6 logs agree");
    run("study release bot-1 --data d").expect(1, "holds no slot");
    let log = fs::read_to_string(dir.path().join("d/bot-1/game-02.jsonl")).unwrap();
    assert!(log.contains(r#""pilot":true"#));
}

#[test]
fn a_mistake_names_the_file_and_the_line_and_changes_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let text = "name = \"s\"\n[[condition]]\nname = \"a\"\ndealer = \"nicetriss\"\n";
    fs::write(dir.path().join("s.toml"), text).unwrap();
    for command in [
        "check s.toml",
        "run s.toml --bot dellacherie --data d",
        "assign s.toml --participants 2",
    ] {
        let message = r#"s.toml:4: unknown dealer "nicetriss"; did you mean "nicetris"?"#;
        fourfive(dir.path(), &format!("study {command}")).expect(1, message);
    }
    assert_eq!(fs::read_to_string(dir.path().join("s.toml")).unwrap(), text);
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
}

#[test]
fn an_image_whose_name_has_a_space_is_not_silently_left_out() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("a (1).png"), IMAGE).unwrap();
    let check = |image: &str| {
        let steps = format!("{{ type = 'break', text = '{image}' }}, {{ type = 'games' }}");
        let text = format!("name = 's'\ncondition = [{{ name = 'a' }}]\nstep = [{steps}]");
        fs::write(dir.path().join("s.toml"), text).unwrap();
        fourfive(dir.path(), "study check s.toml")
    };
    check("See ![keys](a (1).png).").expect(0, "write ![](<a (1).png>)");
    let mended = check("![](<a (1).png>)");
    mended.expect(0, "Files\n  a (1).png\n");
    assert!(!mended.text.contains("warning"));
}

/// Checks a study of a page with these `keys` and a game of a minute, beside these `files`.
/// What is refused cannot be packed or piloted either.
fn check(keys: &str, condition: &str, files: &[(&str, &[u8])], code: i32, words: &str) {
    let dir = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let text = format!(
        "name = 's'\n[[step]]\ntype = 'break'\n{keys}\n[[step]]\ntype = 'games'\n\
         [[condition]]\nname = 'a'\ntime_limit_s = 60\n{condition}"
    );
    fs::write(dir.path().join("s.toml"), text).unwrap();
    fourfive(dir.path(), "study check s.toml").expect(code, words);
    if code != 0 {
        fourfive(dir.path(), "study pack s.toml").expect(code, words);
        fourfive(dir.path(), "study run s.toml --bot novice --data d").expect(code, words);
    }
}

#[test]
fn an_image_is_found_however_editors_and_systems_spell_its_name() {
    for (written, stored) in [
        ("my%20keys.png", "my keys.png"),
        ("100%20.png", "100%20.png"),
        ("%C3%BCbung.png", "übung.png"),
        ("u\u{308}bung.png", "Übung.png"),
        ("./pictures/board.png", "Pictures/Board.PNG"),
    ] {
        let text = format!("text = '![]({written})'");
        check(&text, "", &[(stored, IMAGE)], 0, "is a valid study");
    }
}

#[test]
fn a_file_that_cannot_be_shown_or_played_is_named_with_its_line() {
    let files: [(_, &[u8]); 4] = [
        ("cut.png", &IMAGE[..IMAGE.len() / 2]),
        ("cut.wav", b"RIFF\0\0\0\0WAVEfmt "),
        ("rich.txt", br"{\rtf1\ansi Hello}"),
        ("word.md", b"PK\x03\x04\0\0"),
    ];
    for (keys, condition, words) in [
        (
            "text = '![](cut.png)'",
            "",
            r#"s.toml:4: "cut.png" cannot be used"#,
        ),
        (
            "",
            "music = 'cut.wav'",
            r#"s.toml:10: "cut.wav" cannot be used"#,
        ),
        ("file = 'rich.txt'", "", r#"s.toml:4: "rich.txt" is RTF"#),
        ("file = 'word.md'", "", "save it as plain text or Markdown"),
    ] {
        check(keys, condition, &files, 1, words);
    }
    check("file = 'a.md'", "", &[("a.md", b"\n")], 0, "is empty");
}

#[test]
fn the_length_counts_the_time_that_pages_hold_a_participant() {
    let length = "min_s adds 1.5 minutes (90 s), which makes 2.5 minutes with the games";
    check("min_s = 90", "", &[], 0, length);
}
