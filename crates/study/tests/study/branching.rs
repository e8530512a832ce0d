//! `when`, placeholders, formulas and the `end` step.

use fourfive_study::{
    Answer, History, Input, Markdown, Outcome, Screen, Session, Study,
    log::{LogFile, SessionCheck},
    plain_text,
};
use serde_json::{Value, json};

use crate::driver::{SessionDriver, load, study};

const LOG: &str = "session.jsonl";

const SCREENING: &str = r#"name = "s"
[[step]]
type = "questionnaire"
question = [
  { id = "age", type = "number", text = "Age?" },
  { id = "plays", type = "choice", text = "Do you play?", options = ["Yes", "No"] },
  { id = "hours", type = "number", text = "Hours?", when = "answers.plays == 'Yes'" },
  { id = "name", type = "text", text = "Name?", required = false },
]
[[step]]
type = "end"
when = "answers.age < 18"
outcome = "screened-out"
text = "At {answers.age} you are too young."
[[step]]
type = "instructions"
when = "answers.hours > 2"
title = "Hello, {answers.name}"
text = "**{answers.name}** and `{answers.name}` {unknown} {a b}"
[[step]]
type = "break"
title = "Rest"
"#;

const CALIBRATION: &str = r#"name = "s"
defaults = { time_limit_s = 4 }
[[condition]]
name = "calibration"
speed = { model = "ramp", start_ms = 500, step_ms = 85, every_s = 3, min_ms = 50 }
[[condition]]
name = "main"
speed = { model = "fixed", ms_per_row = "games.calibration.ms_per_row * 80 / 100" }
level = "games.calibration.duration_s * 1000"
[[step]]
type = "practice"
conditions = "calibration"
[[step]]
type = "games"
conditions = "main"
when = "score < 0"
after_each = [{ type = "break" }]
[[step]]
type = "games"
conditions = "main"
repeats = 2
when = "played == 0"
before_each = [{ type = "break", title = "{condition} {game}" }]
[[step.after_each]]
type = "questionnaire"
question = [
  { id = "fun", type = "likert", text = "Fun?" },
  { id = "why", type = "text", text = "Why?", when = "answers.fun > 7" },
]
[[step]]
type = "debrief"
text = "{played} of {games} in {total.duration_s} s at {ms_per_row}, best {best.score}"
"#;

fn answered(age: f64, plays: &str, hours: f64, name: &str) -> SessionDriver {
    let mut driver = SessionDriver::new(study(SCREENING), "P1");
    let text = |text: &str| Answer::Text(text.into());
    driver.send(Input::Answers(vec![
        Answer::Number(age),
        text(plays),
        Answer::Number(hours),
        text(name),
    ]));
    driver
}

fn title(driver: &SessionDriver) -> String {
    match driver.session.screen() {
        Screen::Page { page, .. } => plain_text(&page.title),
        _ => panic!("no page is shown"),
    }
}

fn check(log: &str) -> Result<SessionCheck, String> {
    let read = SessionCheck::read(log.as_bytes(), |_, _| {});
    read.map(|(check, _)| check.unwrap())
        .map_err(|fault| fault.cause)
}

fn verify(driver: &mut SessionDriver) -> SessionCheck {
    let check = check(&driver.text(LOG)).unwrap();
    for file in check.ended_games() {
        check
            .read_game(driver.text(&file.to_string()).as_bytes(), |_, _| {})
            .unwrap();
    }
    check
}

fn fields(driver: &mut SessionDriver, kind: &str, field: &str) -> Value {
    driver
        .records(LOG, kind)
        .iter()
        .map(|it| it[field].clone())
        .collect()
}

#[test]
fn a_step_is_shown_just_if_its_when_holds() {
    assert_eq!(title(&answered(30.0, "Yes", 2.5, "Al")), "Hello, Al");
    assert_eq!(title(&answered(30.0, "Yes", 2.0, "Al")), "Rest");
}

#[test]
fn a_hidden_question_is_not_needed_and_its_draft_is_dropped() {
    let driver = SessionDriver::new(study(SCREENING), "P1");
    let mut draft = vec![Answer::Skipped; 4];
    assert_eq!(driver.session.shown(&draft), [true, true, false, true]);
    draft[1] = Answer::Text("Yes".into());
    assert_eq!(driver.session.shown(&draft), [true; 4]);

    let mut driver = answered(30.0, "No", 9.0, "Al");
    assert_eq!(title(&driver), "Rest");
    assert_eq!(
        fields(&mut driver, "answer", "question"),
        json!(["age", "plays", "name"])
    );
    assert_eq!(
        verify(&mut driver.play_out()).outcome(),
        Some(Outcome::Completed)
    );
}

#[test]
fn an_end_step_closes_the_session_with_its_own_words() {
    let mut driver = answered(17.5, "No", 0.0, "Al");
    assert!(matches!(
        driver.session.screen(),
        Screen::Closed(Outcome::ScreenedOut)
    ));
    let debrief = driver.session.debrief();
    assert_eq!(
        debrief.as_ref().unwrap().page.text,
        "At 17.5 you are too young."
    );
    assert_eq!(verify(&mut driver).debrief(), debrief);
}

#[test]
fn a_participants_text_stays_text() {
    let name = "*a* <b>`x`</b> ![](logo.png) https://example.org <!-- {score} \\";
    let driver = answered(30.0, "Yes", 3.0, name);
    assert_eq!(title(&driver), format!("Hello, {name}"));
    let Screen::Page { page, .. } = driver.session.screen() else {
        unreachable!()
    };
    let markdown = Markdown::page(&page.text);
    let spans: Vec<_> = markdown.spans().map(|span| &*span.text).collect();
    assert_eq!(spans, [name, " and ", name, " {unknown} {a b}"]);
    assert!(markdown.spans().all(|span| span.style.link.is_none()));
}

#[test]
fn a_result_sets_later_settings_within_their_limits() {
    let mut driver = SessionDriver::new(study(CALIBRATION), "P1").play_out();
    let rules = &driver.records("game-03.jsonl", "header")[0]["rules"];
    assert_eq!(
        (rules["speed"]["ms_per_row"].as_f64(), &rules["level"]),
        (Some(332.0), &json!(99))
    );
    assert_eq!(
        fields(&mut driver, "screen", "title"),
        json!(["main 1", "", "main 2", ""])
    );
    let check = verify(&mut driver);
    assert_eq!(check.skipped_games().collect::<Vec<_>>(), [2]);
    let scores = ["game-03.jsonl", "game-04.jsonl"]
        .map(|file| driver.records(file, "end")[0]["score"].as_u64().unwrap());
    let expected = format!("2 of 2 in 8 s at 332, best {}", scores[0].max(scores[1]));
    assert_eq!(check.debrief().unwrap().page.text, expected);
    let described = check.study().conditions[1].describe();
    assert!(
        described.contains("(games.calibration.ms_per_row * 80 / 100) ms per row"),
        "{described}"
    );
}

#[test]
fn a_forged_branch_setting_or_result_is_refused() {
    let log = answered(30.0, "Yes", 3.0, "Al").play_out().text(LOG);
    for (honest, forged, cause) in [
        (
            r#""value":30}"#,
            r#""value":17}"#,
            "does not pass over stage 1",
        ),
        (r#""value":3}"#, r#""value":1}"#, "passes over stage 2"),
        (
            r#""value":"Yes""#,
            r#""value":"No""#,
            "leaves out the question",
        ),
        (
            r#""outcome":"completed""#,
            r#""outcome":"screened-out""#,
            "no end step",
        ),
    ] {
        let error = check(&log.replace(honest, forged)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let mut driver = SessionDriver::new(study(CALIBRATION), "P1").play_out();
    let slower = driver
        .text(LOG)
        .replace(r#""us_per_row":415000"#, r#""us_per_row":500000"#);
    assert!(check(&slower).unwrap_err().contains("\"values\""));
    let check = check(&slower.replace(r#""ms_per_row":332.0"#, r#""ms_per_row":400.0"#)).unwrap();
    for (file, cause) in [("game-01.jsonl", "results"), ("game-03.jsonl", "\"rules\"")] {
        let fault = check
            .read_game(driver.text(file).as_bytes(), |_, _| {})
            .unwrap_err();
        assert!(fault.cause.contains(cause), "{fault}");
    }
}

#[test]
fn a_session_that_is_killed_after_any_record_takes_the_same_branch() {
    for (text, id) in [(SCREENING, "P1"), (SCREENING, "P5"), (CALIBRATION, "P1")] {
        let mut whole = SessionDriver::new(study(text), id).play_out();
        let log = whole.text(LOG);
        let lines: Vec<_> = log.split_inclusive('\n').collect();
        for kept in 1..lines.len() {
            let start = lines[..kept].concat();
            let mut history = History::read(start.as_bytes()).unwrap().unwrap();
            let begun = |file: &String| {
                LogFile::from_name(file) != Some(LogFile::Session) && start.contains(file)
            };
            let mut files = whole.files.clone();
            files.retain(|file, _| begun(file));
            if let Some(open) = history.open_game() {
                history.read_open_game(files[&open.to_string()].as_bytes());
            }
            files.insert(LOG.into(), start);
            let session = Session::resume(study(text), history, &crate::driver::moment()).unwrap();
            let mut driver = SessionDriver {
                files,
                ..SessionDriver::of(session)
            }
            .play_out();
            assert_eq!(
                verify(&mut driver).outcome(),
                verify(&mut whole).outcome(),
                "{kept}"
            );
            for (kind, field) in [("skip", "stage"), ("game-end", "game")] {
                assert_eq!(
                    fields(&mut driver, kind, field),
                    fields(&mut whole, kind, field),
                    "{kept}"
                );
            }
        }
    }
}

#[test]
fn an_expression_that_fails_is_flagged_and_takes_nothing_away() {
    let text = SCREENING
        .replace("answers.age < 18", "1 / (answers.age - answers.age) < 18")
        .replace("answers.hours > 2", "1 / (answers.age - answers.age) > 2");
    let mut driver = SessionDriver::new(study(&text), "P1").play_out();
    assert_eq!(
        fields(&mut driver, "expression-error", "stage"),
        json!([1, 2])
    );
    assert_eq!(fields(&mut driver, "screen", "stage"), json!([0, 2, 3]));
    assert_eq!(verify(&mut driver).outcome(), Some(Outcome::Completed));

    let text = CALIBRATION.replace("games.calibration.ms_per_row * 80", "moves * 80");
    let mut driver = SessionDriver::new(study(&text), "P1").play_out();
    assert_eq!(
        fields(&mut driver, "expression-error", "stage"),
        json!([4, 7])
    );
    assert_eq!(
        fields(&mut driver, "settings", "values")[0]["ms_per_row"],
        500.0
    );
    verify(&mut driver);
}

#[test]
fn four_bots_in_five_get_through_a_narrow_screening() {
    let when = "answers.age != 1234 || answers.plays != 'Yes' || answers.hours > 3";
    let narrow: Study = study(&SCREENING.replace("answers.age < 18", when));
    let is_out = |n: &u32| {
        let mut driver = SessionDriver::new(narrow.clone(), &format!("bot-{n}")).play_out();
        verify(&mut driver).outcome() == Some(Outcome::ScreenedOut)
    };
    assert_eq!((1..=10).filter(is_out).collect::<Vec<_>>(), [5, 10]);
}

#[test]
fn each_mistake_in_an_expression_has_its_line_and_cause() {
    for (text, right, wrong, mistake) in [
        (
            SCREENING,
            "answers.age < 18",
            "answers.aeg < 18",
            r#"12: in when: unknown name "answers.aeg"; did you mean "answers.age"?"#,
        ),
        (
            SCREENING,
            "answers.age < 18",
            "answers.age = 18",
            "12: in when: write ==",
        ),
        (
            SCREENING,
            "answers.age < 18",
            "answers.age",
            "12: in when: it must be true or false",
        ),
        (
            SCREENING,
            "answers.age < 18",
            "answers.age < '18'",
            "12: in when: answers.age is a number",
        ),
        (
            SCREENING,
            "== 'Yes'",
            "== 'yes'",
            r#"7: in when: answers.plays is compared with the unknown option "yes"; did you mean "Yes"?"#,
        ),
        (
            SCREENING,
            "== 'Yes'",
            "in ['Yes', 'Maybe']",
            r#"7: in when: answers.plays is compared with the unknown option "Maybe""#,
        ),
        (
            SCREENING,
            "answers.plays ==",
            "answers.name ==",
            "7: in when: answers.name is used before it exists",
        ),
        (
            SCREENING,
            "Age?",
            "{answers.plays}",
            "5: answers.plays is used before it exists",
        ),
        (
            SCREENING,
            "{answers.age}",
            "{answers.ag}",
            r#"14: unknown placeholder "{answers.ag}"; did you mean "{answers.age}"?"#,
        ),
        (
            SCREENING,
            "when = \"answers.age < 18\"",
            "",
            "10: when is missing",
        ),
        (
            CALIBRATION,
            "calibration.ms_per_row",
            "main.ms_per_row",
            "8: in ms_per_row: games.main.ms_per_row is used before it exists",
        ),
        (
            CALIBRATION,
            "* 1000",
            "> 1",
            "9: in level: it must give a number",
        ),
    ] {
        let found = load(text.replace(right, wrong))
            .map_or_else(|mistake| mistake, |loaded| loaded.refusals[0].clone());
        assert!(found.to_string().starts_with(mistake), "{found}");
    }
}
