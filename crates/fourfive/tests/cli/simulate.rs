use std::{fs, path::Path};

use serde_json::Value;

use crate::program::fourfive;

fn simulate(dir: &Path, args: &str) -> (Vec<Value>, Vec<String>) {
    let run = fourfive(dir, &format!("blocks simulate --json --csv out.csv {args}"));
    run.expect(0, "");
    let rows = fs::read_to_string(dir.join("out.csv"))
        .unwrap()
        .lines()
        .skip(1)
        .map(str::to_owned)
        .collect();
    (
        run.text
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
        rows,
    )
}

#[test]
fn games_are_the_same_on_any_number_of_threads_and_in_any_split() {
    let dir = tempfile::tempdir().unwrap();
    let run = |args| {
        simulate(
            dir.path(),
            &format!("--policy dt10 --dealer nicetris --height 6 --seed 3 {args}"),
        )
    };
    let (one, three) = (run("--games 40 --threads 1"), run("--games 40 --threads 3"));
    assert_eq!((&one.1, &one.0[0]["ci95"]), (&three.1, &three.0[0]["ci95"]));
    assert_eq!(
        [run("--games 15").1, run("--games 25 --first-game 15").1].concat(),
        one.1
    );
}

#[test]
fn the_summary_follows_from_the_rows_and_reports_games_cut_short() {
    let dir = tempfile::tempdir().unwrap();
    let (lines, rows) = simulate(
        dir.path(),
        "--policy bcts,dellacherie --dealer bust-head,skewed-random:70 --games 10 --max-pieces 300",
    );
    assert_eq!((lines.len(), rows.len()), (4, 40));
    for (line, rows) in lines.iter().zip(rows.chunks(10)) {
        let column = |index| {
            rows.iter()
                .map(move |row| row.split(',').nth(index).unwrap().parse::<f64>().unwrap())
        };
        let mean = column(5).sum::<f64>() / 10.0;
        let deviation = (column(5).map(|lines| (lines - mean).powi(2)).sum::<f64>() / 9.0).sqrt();
        assert_eq!(
            (line["mean_lines"].as_f64(), line["placements"].as_f64()),
            (Some(mean), Some(column(6).sum()))
        );
        match line["ci95"].as_f64() {
            Some(ci95) => assert!((ci95 - 2.262_157 * deviation / 10f64.sqrt()).abs() < 1e-4),
            None => assert_eq!(line["cut_short"], 10),
        }
        assert_eq!(
            line["cut_short"],
            rows.iter()
                .filter(|row| row.ends_with(",300,max-pieces"))
                .count()
        );
    }
    assert!(lines[0]["cut_short"] != 0 && lines[1]["dealer"] == "skewed-random:70");
}

#[test]
fn a_file_of_weights_plays_like_the_policy_that_it_spells_out() {
    let dir = tempfile::tempdir().unwrap();
    let text = "\u{feff}# Dellacherie\r\nLanding height;-1\r\neroded_cells = 1,0\r\nrow-transitions -1\r\n\
                column_transitions: −1\r\n\"holes\": -4,\r\nwells\t-1e0\r\n";
    fs::write(
        dir.path().join("w.txt"),
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let (lines, _) = simulate(
        dir.path(),
        "--policy w.txt,dellacherie --height 7 --games 20",
    );
    assert_eq!(lines[0]["placements"], lines[1]["placements"]);
}

#[test]
fn bad_choices_are_refused_before_any_game() {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("typo", "holes = -4\nwels = -1"),
        ("twice", "holes=1\nholes=2"),
        ("word", "holes = 1 2"),
        ("good", "holes=-1"),
    ] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    for (args, code, message) in [
        (
            "--policy typo",
            2,
            r#"typo:2: unknown feature "wels"; did you mean "wells"?"#,
        ),
        ("--policy twice", 2, "twice:2: holes is given twice"),
        ("--policy word", 2, "word:1: holes needs one number"),
        ("--policy bctz", 2, r#"did you mean "bcts"?"#),
        ("--dealer skewed-random:101", 2, "from 0 to 100"),
        ("--height 3", 1, "height must be from 4 to 64"),
        ("--games 0", 2, "--games"),
        ("--first-game 18446744073709551615", 1, "too large"),
        ("--csv no/such.csv", 1, "cannot write no/such.csv"),
        ("--policy good --csv ./good", 1, "would write over"),
    ] {
        fourfive(dir.path(), &format!("blocks simulate {args}")).expect(code, message);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_the_games_so_far_as_cut_short() {
    use std::io::BufRead;

    let dir = tempfile::tempdir().unwrap();
    // Under a dealer of nothing but O the second pair's games never end.
    let args = "blocks simulate --dealer sequence:S,sequence:O,nes --games 5 --threads 1 --json --csv out.csv";
    let mut child = crate::program::command(dir.path(), args)
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.next().unwrap().contains(r#""games":5"#));
    std::thread::sleep(std::time::Duration::from_millis(300));
    let signal = std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status();
    assert!(signal.unwrap().success());
    let last: Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    assert!(
        last["ci95"].is_null()
            && lines
                .next()
                .unwrap()
                .contains(r#""games":0,"mean_lines":null"#)
    );
    assert_eq!(
        (child.wait().unwrap().code(), &last["interrupted"]),
        (Some(1), &last["games"])
    );
    assert_eq!(
        fs::read_to_string(dir.path().join("out.csv"))
            .unwrap()
            .matches("interrupted")
            .count(),
        last["games"]
    );
}

#[test]
fn weights_that_are_ambiguous_or_past_the_limit_are_refused() {
    let dir = tempfile::tempdir().unwrap();
    let run = |text: &str| {
        std::fs::write(dir.path().join("w"), text).unwrap();
        fourfive(
            dir.path(),
            "blocks simulate --policy w --dealer nes --games 1 --height 4",
        )
    };
    let largest = format!("{:65534}", "holes = –1,5");
    run(&largest).expect(0, "nes");
    run(&(largest + " ")).expect(2, "limit of 64 KiB");
    run("holes = -1,000").expect(2, "w:1: -1,000 may mean -1.000 or -1000");
}

#[test]
fn a_script_deals_by_its_settings_on_any_number_of_threads() {
    let dir = tempfile::tempdir().unwrap();
    let text = "fn deal(game) { game.settings.only ?? game.pick(game.board.fits + ['S']) }";
    fs::write(dir.path().join("mine.rhai"), text).unwrap();
    let rows = |args| {
        simulate(
            dir.path(),
            &format!("--games 8 --height 6 --max-pieces 60 {args}"),
        )
        .1
    };
    assert_eq!(
        rows("--dealer mine.rhai --threads 1"),
        rows("--dealer mine.rhai --threads 3")
    );
    assert_eq!(
        rows("--dealer mine.rhai --dealer-setting only=Z").concat(),
        rows("--dealer sequence:Z")
            .concat()
            .replace("sequence:Z", "mine.rhai")
    );
}

#[test]
fn a_scripts_fault_names_its_line_and_the_first_game_that_meets_it() {
    let dir = tempfile::tempdir().unwrap();
    let text = "fn deal(game) {\n if game.count == 3 { loop {} }\n 'O' }";
    fs::write(dir.path().join("mine.rhai"), text).unwrap();
    let run = |args| fourfive(dir.path(), &format!("blocks simulate {args}"));
    let failed = run("--dealer mine.rhai --first-game 5 --threads 3");
    failed.expect(1, "mine.rhai:2: stopped after too many operations");
    failed.expect(1, "game 5 of bcts, after 3 pieces");
    fourfive(dir.path(), "blocks --dealer mine.rhai").expect(1, "mine.rhai:2: stopped");
    run("--dealer none.rhai").expect(2, "cannot read none.rhai");
    run("--dealer mine.rhai --dealer-setting p=0.5").expect(2, "whole numbers");
    run("--dealer nes --dealer-setting p=5").expect(1, "is for a script");
}
