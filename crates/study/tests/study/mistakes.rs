//! Study files as people save and mistype them.

use fourfive_study::{Template, extend_roster};

use crate::driver::{load, study};

/// Puts `lines` at line 4, inside a condition.
fn with(lines: &str) -> String {
    format!("name = \"s\"\n[[condition]]\nname = \"a\"\n{lines}\n[[step]]\ntype = \"games\"\n")
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_a_suggestion() {
    for (lines, expected) in [
        (
            r#"dealer = "nicetriss""#,
            r#"4: unknown dealer "nicetriss"; did you mean "nicetris"?"#,
        ),
        (
            "preview = 2",
            r#"4: unknown key "preview"; did you mean "previews"?"#,
        ),
        (
            "time_limit = 60",
            r#"4: unknown key "time_limit"; did you mean "time_limit_s"?"#,
        ),
        ("\nwidth = 40", "5: width must be from 4 to 16, not 40"),
        ("width = 400", "4: width must be much smaller"),
        (
            r#"hold = "yes""#,
            "4: hold must be true or false, without quotes",
        ),
        (
            "time_limit_s = -1",
            "4: time_limit_s must be a time from 0 to 24 hours",
        ),
        (
            "restart_on_top_out = true",
            "4: restart_on_top_out needs a time limit",
        ),
        (
            "sz_percent = 20",
            "4: the dealer true-random has no sz_percent",
        ),
        (r#"sequence = "IOX""#, "4: 'X' is not a piece"),
        (
            r#"dealer = "sequence""#,
            "2: sequence needs at least one piece",
        ),
        (
            r#"speed = { model = "ramp", start_ms = 1 }"#,
            "4: step_ms is missing here",
        ),
        (
            r#"speed = { modle = "fixed" }"#,
            r#"4: unknown key "modle"; did you mean "model"?"#,
        ),
        (
            r#"speed = { model = "fixed", ms_per_row = 0 }"#,
            "4: speed must take between 0.1 ms",
        ),
        (
            "show = [\n\"score\",\n\"timr\"]",
            r#"6: unknown thing to show "timr"; did you mean "timer"?"#,
        ),
        (r#"keys = { left = "Z" }"#, "4: KeyZ would do two things"),
        (r#"music = "song.mp3""#, r#"4: cannot read "song.mp3""#),
        (r#"music = "logo.png""#, r#"4: "logo.png" is not WAV"#),
        (
            r#"music = "../song.mp3""#,
            r#"4: "../song.mp3" is outside the study's folder"#,
        ),
        (
            "[[condition]]\nname = \"A\"",
            r#"5: the name "A" is already used"#,
        ),
        (
            "[[step]]\ntype = \"instruction\"",
            r#"5: unknown step type "instruction"; did you mean "instructions"?"#,
        ),
        (
            "[[step]]\ntype = \"games\"\nconditions = [\"b\"]",
            r#"6: unknown condition "b"; choose from a"#,
        ),
        (
            "[[step]]\ntype = \"practice\"\n[[step]]\ntype = \"consent\"",
            "6: consent must come before",
        ),
        (
            "[[step]]\ntype = \"debrief\"",
            "6: no step can follow the debrief",
        ),
        (
            "[[step]]\ntype = \"games\"\nrepeats = 999",
            "7: with this step the study passes the limit of 999",
        ),
        (
            "[text]\ncontinu = \"Weiter\"",
            r#"5: unknown key "continu"; did you mean "continue"?"#,
        ),
        ("[roster]\nP1 = 1\nP2 = 1", "6: slot 1 is given twice"),
    ] {
        let mistake = load(with(lines)).unwrap_err().to_string();
        assert!(mistake.starts_with(expected), "{lines}: {mistake}");
    }
}

#[test]
fn broken_syntax_is_explained_in_plain_words() {
    for (line, advice) in [
        ("dealer = “grab-bag”", "use straight quotes"),
        ("dealer = grab-bag", "put text in quotes"),
        ("das_ms = 1,5", "a point for decimals"),
        (r#"music = "sounds\song.mp3""#, "write / between folders"),
        (r#"name = "b""#, "set each key once"),
    ] {
        let mistake = load(with(line)).unwrap_err();
        assert!(
            mistake.line == 4 && mistake.cause.contains(advice),
            "{mistake}"
        );
    }
    let latin_1 = load(b"name = \"s\"\n# Gr\xfc\xdfe").unwrap_err();
    assert!(latin_1.line == 2 && latin_1.cause.contains("UTF-8"));
    assert!(
        load(vec![b'#'; (1 << 20) + 1])
            .unwrap_err()
            .cause
            .contains("limit of 1 MiB")
    );
    assert!(load(format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn no_misspelt_key_of_any_template_is_ignored() {
    for template in Template::ALL {
        let lines: Vec<_> = template.text.lines().collect();
        let is_key = |line: &str| {
            line.split_once(" = ")
                .is_some_and(|(key, _)| !key.contains(' '))
        };
        for index in (0..lines.len()).filter(|index| is_key(lines[*index])) {
            let misspelt = lines[index].replacen(" = ", "x = ", 1);
            let text = [&lines[..index], &[&misspelt], &lines[index + 1..]]
                .concat()
                .join("\n");
            let mistake = load(text).unwrap_err();
            assert!(
                mistake.line == index + 1 && mistake.cause.contains("did you mean"),
                "{mistake}"
            );
        }
    }
}

#[test]
fn a_file_saved_by_notepad_is_the_same_study() {
    let text = Template::PYTRIS
        .text
        .replace("Welcome", "Grüße Привет 欢迎");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 =
        |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [
        windows.clone().into_bytes(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ] {
        assert_eq!(load(bytes).unwrap().study.hash(), study(&text).hash());
    }
}

#[test]
fn the_templates_have_no_warnings_and_their_commented_parts_work() {
    for template in Template::ALL {
        assert_eq!(load(template.text).unwrap().warnings, []);
        assert_eq!(refusals(template.text), "");
        let mut in_part = false;
        let uncomment = |line: &'static str| {
            in_part = line.starts_with("# [[")
                || line.starts_with("# link")
                || in_part && line.starts_with('#');
            if in_part {
                line[1..].trim_start()
            } else {
                line
            }
        };
        let text = template
            .text
            .lines()
            .map(uncomment)
            .collect::<Vec<_>>()
            .join("\n");
        assert_ne!(study(&text), template.study(), "{}", template.name);
    }
}

/// Why no new session of a study that is still read may begin.
fn refusals(text: &str) -> String {
    let refusals = load(text).unwrap().refusals;
    refusals.iter().map(|it| format!("{it}\n")).collect()
}

#[test]
fn a_dealer_that_reads_the_board_needs_its_previews_stated() {
    for (lines, previews) in [
        ("dealer = 'bust-head'", 1),
        ("dealer = 'nicetris'\nrules = 'modern'", 5),
    ] {
        let refusal = refusals(&with(lines));
        assert!(refusal.starts_with("4: ") && refusal.contains("add the line previews = 0"));
        assert!(refusal.contains(&format!("or previews = {previews} ")));
        let stated = load(with(&format!("{lines}\n[defaults]\npreviews = {previews}"))).unwrap();
        assert_eq!((stated.refusals, stated.warnings), (vec![], vec![]));
        assert_eq!(stated.study.hash(), study(&with(lines)).hash());
    }
    let one_of_two =
        "dealer = 'nicetris'\n[[group]]\nname = 'g'\npreviews = 0\n[[group]]\nname = 'h'";
    assert_ne!(refusals(&with(one_of_two)), "");
    assert_eq!(refusals(&with("dealer = 'grab-bag'")), "");
}

#[test]
fn a_level_that_reaches_both_games_is_refused() {
    let both = |lines: &str| {
        with(&format!(
            "[[condition]]\nname = 'b'\ngame = 'gomoku'\n{lines}"
        ))
    };
    for (lines, line) in [
        ("[defaults]\nlevel = 3", 8),
        ("[[group]]\nname = 'g'\nlevel = 3", 9),
    ] {
        let refusal = refusals(&both(lines));
        assert!(refusal.starts_with(&format!("{line}: level here sets two unrelated things")));
        assert!(refusal.contains("write level = 3 in each [[condition]]"));
    }
    let too_high = load(both("[defaults]\nlevel = 19")).unwrap_err();
    assert!(too_high.cause.contains("two unrelated things"));
    let apart = "[[group]]\nname = 'g'\nconditions = 'b'\nlevel = 3\n[[group]]\nname = 'h'\nconditions = 'a'";
    for text in [
        both("level = 3"),
        both(apart),
        with("[defaults]\nlevel = 3"),
    ] {
        assert_eq!(refusals(&text), "");
    }
}

#[test]
fn what_would_be_shown_as_raw_code_is_refused() {
    let page = |text: &str| with(&format!("[[step]]\ntype = 'break'\ntext = '''{text}'''"));
    for (text, expected) in [
        (r"{\rtf1\ansi Hello}", "is RTF"),
        ("<!DOCTYPE html>\n<p>Hello</p>", "is HTML"),
        ("<p>Hello", "the HTML tag <p>"),
        ("x<sup>2</sup>", "the HTML tag </sup>"),
        ("<b>Hello<b>", "the HTML tag <b>"),
        ("<img src=logo.png>", "write an image as ![]("),
        ("Hello <!-- placebo", "a comment that never ends"),
        ("<br>\n![](logo.png)", "put an empty line"),
    ] {
        let refusal = refusals(&page(text));
        assert!(
            refusal.starts_with("6: ") && refusal.contains(expected),
            "{refusal}"
        );
    }
    let fine = "<!-- <p> -->Press <Enter> or <B>.<br/>If 1 < 2, <u>type</u> `<p>`.";
    assert_eq!(refusals(&page(fine)), "");
    let question = "[[step]]\ntype = 'questionnaire'\n\
        question = { id = 'q', type = 'choice', text = '![](logo.png)', options = ['<hr>', 'b'] }";
    let refusal = refusals(&with(question));
    assert!(refusal.contains("only a step's text") && refusal.contains("options has the HTML tag"));
}

#[test]
fn a_percent_encoded_name_cannot_leave_the_studys_folder() {
    let text = with("[[step]]\ntype = 'break'\ntext = '![](%2E%2E/logo.png)'");
    assert!(
        load(text)
            .unwrap_err()
            .cause
            .contains("outside the study's folder")
    );
}

#[test]
fn a_roster_grows_without_changing_the_study_or_reusing_an_id() {
    let text = Template::PYTRIS.text.replace('\n', "\r\n");
    let three = extend_roster(text.as_bytes(), &study(&text), 3).unwrap();
    assert!(three.starts_with(&text) && three.ends_with("P002 = 2\r\nP003 = 3\r\n"));
    let struck = three
        .replace("P002 = 2\r\n", "")
        .replace("P003 = 3", "P003 = 0");
    let four = study(&extend_roster(struck.as_bytes(), &study(&struck), 4).unwrap());
    let roster: Vec<_> = four
        .roster
        .iter()
        .map(|(id, slot)| (id.as_str(), *slot))
        .collect();
    assert_eq!(roster, [("P001", 1), ("P004", 2), ("P005", 3), ("P006", 4)]);
    assert_eq!(four.hash(), study(&text).hash());
}

#[test]
fn the_printed_texts_can_be_pasted_in_and_translated() {
    let texts = Template::PYTRIS
        .study()
        .texts_as_toml()
        .replace("\"Continue\"", "\"Weiter\"");
    let translated = study(&(with("") + texts.as_str()));
    assert_eq!(
        translated.texts.get(fourfive_study::Text::Continue),
        "Weiter"
    );
}

#[test]
fn what_is_allowed_but_cannot_be_meant_is_warned_of() {
    for (lines, expected) in [
        (
            "previews = 2\n[[group]]\nname = 'g'\npreviews = 0",
            "7: every condition sets previews too",
        ),
        (
            "speed = { model = 'per-level', ms_per_row = [400, 300] }",
            "4: the level never rises",
        ),
        ("[[step]]\ntype = 'wait'\nkey = 'Z'", "6: KeyZ also steers"),
        (
            "[[step]]\ntype = 'break'\ntitle = 'Hi {Participant}'",
            r#"6: unknown placeholder "{Participant}"; did you mean "{participant}"?"#,
        ),
        (
            "[[step]]\ntype = 'questionnaire'\nquestion = { id = 'q', type = 'choice', text = '?', options = ['Some', 'None'] }",
            r#"6: pandas reads "None""#,
        ),
    ] {
        let warnings = load(with(lines)).unwrap().warnings;
        assert!(
            warnings[0].to_string().starts_with(expected),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_sequence_and_a_dealer_exclude_each_other_in_any_section() {
    let mistake = load(with("[defaults]\nsequence = 'IOT'\ndealer = 'nicetris'")).unwrap_err();
    assert!(
        mistake
            .to_string()
            .starts_with("5: a sequence takes the place")
    );
}
