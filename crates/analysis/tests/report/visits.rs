use std::{collections::HashMap, time::Duration};

use fourfive_analysis::Options;
use fourfive_study::{Answer, Bot, Input, Moment, Screen, Session, Study};

use crate::data::{Data, person};

const STUDY: &str = r#"
name = "training"
[[condition]]
name = "test"
time_limit_s = 3
[[step]]
type = "visit"
name = "pre"
[[step]]
type = "games"
after_each = [{ type = "questionnaire", question = [{ id = "fun", type = "likert", text = "Fun?" }] }]
[[step]]
type = "visit"
name = "diary"
day = 1
repeats = 2
[[step]]
type = "questionnaire"
question = [{ id = "mood", type = "likert", text = "Mood?" }]
[[step]]
type = "visit"
name = "post"
day = 7
[[step]]
type = "games"
after_each = [{ type = "questionnaire", question = [{ id = "fun", type = "likert", text = "Fun?" }] }]
[analysis]
primary = "fun_change"
"#;

/// One session, which answers 2 before, 3 and 6 in the diary, and 7 after.
fn data() -> Data {
    let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
    let study = Study::parse(STUDY.as_bytes(), &no_files).unwrap().study;
    let mut moment = Moment {
        clock: Duration::ZERO,
        wall: "2026-03-01T09:30:00[UTC]".parse().unwrap(),
        sound: false,
    };
    let mut session = Session::new(study, person("P1"), &moment).unwrap();
    let mut bot: Bot = "casual".parse().unwrap();
    let mut answers = [2.0, 3.0, 6.0, 7.0].map(Answer::Number).into_iter();
    while bot.act(&mut session, &mut moment) {
        if matches!(session.screen(), Screen::Questions(_)) {
            session.handle(Input::Answers(vec![answers.next().unwrap()]), &moment);
        }
    }
    let data = Data::new();
    data.keep("P1", &mut session);
    data
}

fn column(rows: &[HashMap<String, String>], name: &str) -> String {
    Vec::from_iter(rows.iter().map(|row| &*row[name])).join(" ")
}

#[test]
fn tables_name_the_visit_and_leave_out_the_time_between_visits() {
    let data = data();
    let table = |name| data.table(name, Options::default());
    assert_eq!(column(&table("games"), "visit"), "pre post");
    let answers = table("answers");
    assert_eq!(column(&answers, "visit"), "pre diary-1 diary-2 post");
    assert!(answers[3]["answered"].starts_with("2026-03-08T12:00"));
    let people = table("participants");
    assert_eq!(column(&people, "resumes"), "0");
    assert_eq!(column(&people, "visits_ended"), "4");
    assert!(people[0]["duration_us"].parse::<u64>().unwrap() < 120_000_000);
}

#[test]
fn each_visit_has_its_own_measure_and_the_change_is_tested() {
    let data = data();
    let summary = data.table("summary", Options::default());
    let names = "fun_pre_test fun_test fun_change_test mood_diary_1 mood mood_diary";
    let values = names.split(' ').map(|name| column(&summary, name));
    assert_eq!(Vec::from_iter(values), ["2", "7", "5", "3", "6", "4.5"]);
    let page = data.page();
    assert!(page.contains("Fun? (post less pre)") && page.contains("Mood?, over the visits"));
    assert!(!page.contains("of which there are no data"));
}
