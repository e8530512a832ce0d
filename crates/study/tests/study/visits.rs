use fourfive_study::{
    Answer, Bot, Enrolment, History, Input, Outcome, Screen, Session, Study, log::SessionCheck,
};

use crate::driver::{SessionDriver, enrolment, load, moment, study};

/// Its first visit ends on 1 March.
const DIARY: &str = r#"
name = "diary"
[[condition]]
name = "a"
time_limit_s = 2
[[step]]
type = "games"
[[step]]
type = "visit"
name = "diary"
day = 1
repeats = 3
[[step]]
type = "questionnaire"
question = [{ id = "mood", type = "likert", text = "Mood?" }]
[[step]]
type = "visit"
name = "post"
day = 7
last_day = 9
[[step]]
type = "games"
"#;

fn diary() -> Study {
    study(DIARY)
}

/// Lets a bot sit the rest of the present visit.
fn sit(mut driver: SessionDriver) -> SessionDriver {
    let mut bot: Bot = "casual".parse().unwrap();
    while !matches!(driver.session.screen(), Screen::BetweenVisits(_))
        && bot.act(&mut driver.session, &mut driver.moment)
    {}
    driver
}

fn after_first_visit() -> SessionDriver {
    sit(SessionDriver::new(diary(), "P1"))
}

/// Resumes at `time`, which is like `03-02T09:00+01:00`.
fn come_back(mut driver: SessionDriver, time: &str) -> SessionDriver {
    let log = driver.text("session.jsonl");
    let history = History::read(log.as_bytes()).unwrap().unwrap();
    driver.moment.wall = format!("2026-{time}[{}]", &time[11..]).parse().unwrap();
    driver.session = Session::resume(diary(), history, &driver.moment).unwrap();
    driver.session.in_real_time(&driver.moment);
    driver
}

fn verdict(log: &str) -> Result<Option<Outcome>, String> {
    let read = SessionCheck::read(log.as_bytes(), |_, _| {});
    read.map(|(check, _)| check.unwrap().outcome())
        .map_err(|fault| fault.cause)
}

/// Each visit's last state. The log must verify.
fn states(driver: &mut SessionDriver) -> String {
    verdict(&driver.text("session.jsonl")).unwrap();
    let mut records = driver.records("session.jsonl", "visit");
    records.reverse();
    records.dedup_by_key(|record| record["visit"].clone());
    let words = records
        .iter()
        .rev()
        .map(|record| record["state"].as_str().unwrap());
    Vec::from_iter(words).join(" ")
}

fn text(driver: &SessionDriver) -> String {
    match driver.session.screen() {
        Screen::Page { page, .. } => page.text.clone(),
        Screen::BetweenVisits(next) => next.words(&driver.session.study().texts),
        _ => panic!("the screen has no such text"),
    }
}

#[test]
fn a_bot_sits_all_visits_in_one_run_each_on_its_day() {
    let mut driver = SessionDriver::new(diary(), "bot-1").play_out();
    assert_eq!(states(&mut driver), "ended ended ended ended ended");
    let records = driver.records("session.jsonl", "visit");
    let days = records
        .iter()
        .step_by(2)
        .map(|r| &r["at"].as_str().unwrap()[8..10]);
    assert_eq!(Vec::from_iter(days), ["01", "02", "03", "04", "08"]);
    let log = driver.text("session.jsonl");
    assert_eq!(verdict(&log), Ok(Some(Outcome::Completed)));
}

#[test]
fn a_visit_is_due_from_midnight_where_the_participant_is() {
    let early = come_back(after_first_visit(), "03-01T23:59+01:00");
    let when = "Your next visit is on 2026-03-02 (year-month-day).";
    assert_eq!(text(&early), when);
    let mut early = sit(early);
    assert_eq!(states(&mut early), "ended");
    assert_eq!(text(&early), when);
    let log = early.text("session.jsonl");
    let (_, checked) = SessionCheck::read(log.as_bytes(), |_, _| {}).unwrap();
    assert!(checked.between_visits);
    let due = come_back(early, "03-02T00:01+01:00");
    assert_eq!(text(&due), "This is visit 2 of 5.");
}

#[test]
fn missed_visits_are_logged_and_later_ones_still_happen() {
    let mut driver = sit(come_back(after_first_visit(), "03-04T20:00+01:00"));
    assert_eq!(states(&mut driver), "ended missed missed ended");
    assert!(text(&driver).contains("from 2026-03-08 to 2026-03-10"));
    let mut driver = come_back(driver, "03-11T08:00+01:00");
    assert_eq!(states(&mut driver), "ended missed missed ended missed");
    let log = driver.text("session.jsonl");
    assert_eq!(verdict(&log), Ok(Some(Outcome::Completed)));
    assert_eq!(driver.records("session.jsonl", "answer").len(), 1);
}

#[test]
fn a_visit_that_was_begun_can_be_finished_until_four_in_the_morning() {
    let begun = || come_back(after_first_visit(), "03-02T23:50+01:00");
    let mut soon = sit(come_back(begun(), "03-03T03:50+01:00"));
    assert_eq!(states(&mut soon), "ended ended");
    let mut late = come_back(begun(), "03-03T04:01+01:00");
    assert_eq!(states(&mut late), "ended unfinished begun");
}

#[test]
fn a_form_left_open_for_days_takes_no_answer() {
    let mut driver = come_back(after_first_visit(), "03-02T09:00+01:00");
    driver.send(Input::Continue);
    driver.pass(2 * 86_400_000);
    driver.send(Input::Answers(vec![Answer::Number(3.0)]));
    assert!(text(&driver).starts_with("The time for this visit has passed."));
    assert!(driver.records("session.jsonl", "answer").is_empty());
    let mut driver = come_back(driver, "03-04T09:01+01:00");
    assert_eq!(states(&mut driver), "ended unfinished missed begun");
}

#[test]
fn a_participant_can_withdraw_between_visits() {
    let mut driver = come_back(after_first_visit(), "03-01T15:00+01:00");
    driver.ask_to_leave();
    driver.send(Input::Withdraw(true));
    let log = driver.text("session.jsonl");
    assert_eq!(verdict(&log), Ok(Some(Outcome::Withdrawn)));
}

#[test]
fn a_pilot_need_not_wait() {
    let pilot = Enrolment {
        pilot: true,
        ..enrolment("P1")
    };
    let session = Session::new(diary(), pilot, &moment()).unwrap();
    let mut driver = sit(come_back(
        sit(SessionDriver::of(session)),
        "03-01T10:00+01:00",
    ));
    assert_eq!(states(&mut driver), "ended ended");
}

#[test]
fn a_kill_after_any_record_loses_and_doubles_no_visit() {
    let log = SessionDriver::new(diary(), "P1")
        .play_out()
        .text("session.jsonl");
    let lines: Vec<_> = log.split_inclusive('\n').collect();
    for kept in 1..lines.len() {
        let mut driver = SessionDriver::new(diary(), "P1");
        driver.collect();
        let log = lines[..kept].concat();
        let (_, day) = log.rsplit_once("\"2026-").unwrap();
        let time = format!("{}T13:00+01:00", &day[..5]);
        driver.files.insert("session.jsonl".into(), log);
        let mut driver = come_back(driver, &time).play_out();
        assert_eq!(
            states(&mut driver),
            "ended ended ended ended ended",
            "{kept}"
        );
        assert_eq!(driver.records("session.jsonl", "visit").len(), 10, "{kept}");
        assert_eq!(driver.records("session.jsonl", "answer").len(), 3, "{kept}");
    }
}

#[test]
fn a_visit_on_the_wrong_day_or_without_its_answer_does_not_verify() {
    let log = SessionDriver::new(diary(), "P1")
        .play_out()
        .text("session.jsonl");
    assert_eq!(
        verdict(&log.replace("2026-03-08", "2026-03-07")),
        Err("the visit post cannot be begun on 2026-03-07".into())
    );
    let without = |kind: &str| {
        let kind = format!(r#"{{"type":"{kind}""#);
        let lines = log.split_inclusive('\n');
        verdict(&String::from_iter(
            lines.filter(|line| !line.starts_with(&kind)),
        ))
    };
    assert!(
        without("answer")
            .unwrap_err()
            .contains("said to have ended")
    );
    assert!(without("visit").unwrap_err().contains("not under way"));
}

#[test]
fn mistakes_in_visits_have_their_line_and_cause() {
    for (from, to, line, cause) in [
        ("day = 7", "day = 3", 19, "day must be 4 or later"),
        ("last_day = 9", "last_day = 6", 20, "from 7 to"),
        (
            "\"post\"",
            "\"diary-2\"",
            18,
            "there is a visit \"diary-2\"",
        ),
        ("repeats = 3", "every_days = 3", 12, "spacing of repeats"),
        (
            "9\n[[step]]\ntype = \"games\"",
            "9",
            16,
            "has nothing to do",
        ),
        (
            "[[condition]]",
            "online.visits.dairy = \"https://a.example\"\n[[condition]]",
            3,
            "unknown visit",
        ),
    ] {
        let mistake = load(DIARY.replace(from, to)).unwrap_err();
        assert!(mistake.cause.contains(cause), "{mistake}");
        assert_eq!(mistake.line, line, "{mistake}");
    }
}
