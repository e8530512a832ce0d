use std::fs;

use crate::program::fourfive;

#[test]
fn a_study_is_written_checked_assigned_and_piloted() {
    let dir = tempfile::tempdir().unwrap();
    let run = |args| fourfive(dir.path(), args);
    run("study new --from flow s.toml").expect(0, "Wrote s.toml");
    run("study new s.toml").expect(1, "already exists");
    run("study check s.toml").expect(0, "4 games, at most 13 minutes of play");
    run("study assign s.toml --participants 6").expect(0, "P006");
    run("study check s.toml").expect(0, "The roster has 6 IDs");
    run("study run s.toml --bot dellacherie --pilot --data d").expect(0, "bot-1.zip");
    run("verify d").expect(0, "All 5 logs agree");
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
    fs::write(dir.path().join("a (1).png"), b"\x89PNG\r\n\x1a\n").unwrap();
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
