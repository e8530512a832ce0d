//! Sessions that go on after a crash.

use std::collections::BTreeMap;

use fourfive_study::{
    Bot, History, Input, Moment, Outcome, Output, Screen, Session, Study,
    log::{LogFile, SessionCheck, read_session},
};

use crate::driver::{SessionDriver, moment, study};

fn short_study() -> Study {
    study(
        "name = 's'
         condition = [{ name = 'a', time_limit_s = 1 }, { name = 'b', time_limit_s = 1 }]
         [[step]]
         type = 'consent'
         [[step]]
         type = 'games'
         order = 'random'
         before_each = [{ type = 'wait', key = '5' }]
         [[step.after_each]]
         type = 'questionnaire'
         question = [{ id = 'x', type = 'likert', text = '?' }, { id = 'y', type = 'text', text = '?' }]",
    )
}

pub fn resume(study: Study, files: BTreeMap<String, String>) -> SessionDriver {
    resume_at(study, files, moment())
}

fn resume_at(study: Study, mut files: BTreeMap<String, String>, moment: Moment) -> SessionDriver {
    let log = files.get_mut("session.jsonl").unwrap();
    if !log.ends_with('\n') {
        log.push('\n');
    }
    let mut history = History::read(log.as_bytes()).unwrap().unwrap();
    files
        .keys()
        .for_each(|name| history.note_file(LogFile::from_name(name).unwrap()));
    if let Some(log) = history
        .open_game()
        .and_then(|game| files.get(&game.to_string()))
    {
        history.read_open_game(log.as_bytes());
    }
    let session = Session::resume(study, history, &moment).unwrap();
    SessionDriver {
        files,
        moment,
        ..SessionDriver::of(session)
    }
}

#[test]
fn a_crash_at_any_record_leaves_a_session_that_resumes_and_plays_each_game_to_its_end_once() {
    let mut whole = SessionDriver::new(short_study(), "P1");
    let mut bot: Bot = "dellacherie".parse().unwrap();
    while bot.act(&mut whole.session, &mut whole.moment) {}
    let line = |output| match output {
        Output::Append(file, line) => Some((file.to_string(), line)),
        Output::Sync(_) => None,
    };
    let lines: Vec<_> = whole
        .session
        .take_events()
        .iter()
        .map(Output::from)
        .filter_map(line)
        .collect();
    for (count, torn) in (1..lines.len()).flat_map(|count| [(count, 0), (count, 12)]) {
        let mut before = BTreeMap::<String, String>::new();
        for (index, (file, line)) in lines[..count + usize::from(torn > 0)].iter().enumerate() {
            *before.entry(file.clone()).or_default() +=
                if index < count { line } else { &line[..torn] };
        }
        let mut after = resume(short_study(), before.clone()).play_out();
        assert!(
            before
                .iter()
                .all(|(file, text)| after.files[file].starts_with(text))
        );
        let (mut ended, mut broken, mut answers) = (0, 0, Vec::new());
        let check = SessionCheck::read(after.files["session.jsonl"].as_bytes(), |_, _| {});
        let check = check.unwrap().0.unwrap();
        for (_, text) in after
            .files
            .iter()
            .filter(|(file, _)| file.starts_with("game-"))
        {
            match check
                .read_game(text.as_bytes(), |_, _| {})
                .unwrap()
                .complete
            {
                true => ended += 1,
                false => broken += 1,
            }
        }
        assert_eq!(ended, 2, "after {count} records");
        let log = after.text("session.jsonl");
        let checked = read_session(log.as_bytes(), |record, _| {
            if let fourfive_study::log::SessionRecord::Answer { game, question, .. } = record {
                answers.push((game, question));
            }
        });
        answers.dedup();
        assert!(checked.unwrap().complete && answers.len() == 4, "{log}");
        assert!(log.matches(r#""type":"interrupted""#).count() >= broken);
    }
}

#[test]
fn a_resumed_game_waits_for_the_participant_and_the_clock_goes_on() {
    let mut first = SessionDriver::in_first_game();
    first.wait(9000);
    first.collect();
    let mut second = resume(first.session.study().clone(), first.files);
    assert!(matches!(
        second.session.screen(),
        Screen::Page { keys: Some(_), .. }
    ));
    second.tap("Enter");
    assert_eq!(
        second.records("game-01-attempt-2.jsonl", "header")[0]["attempt"],
        2
    );
    assert_eq!(
        second.records("session.jsonl", "resume")[0]["t_us"],
        7_600_000
    );
}

#[test]
fn the_sessions_clock_counts_an_interruption() {
    let mut first = SessionDriver::in_first_game();
    first.wait(9000);
    first.collect();
    first.pass(3_600_000);
    let mut second = resume_at(first.session.study().clone(), first.files, first.moment);
    let resumed = &second.records("session.jsonl", "resume")[0];
    assert_eq!(resumed["t_us"], 3_609_000_000u64);
}

#[test]
fn a_withdrawal_stands_even_if_only_the_game_recorded_it() {
    let mut first = SessionDriver::in_first_game();
    let session_log = first.text("session.jsonl");
    first.ask_to_leave();
    first.send(Input::Withdraw(true));
    first.collect();
    first.files.insert("session.jsonl".into(), session_log);
    let second = resume(first.session.study().clone(), first.files);
    assert!(matches!(
        second.session.screen(),
        Screen::Closed(Outcome::Withdrawn)
    ));
}

#[test]
fn a_broken_line_in_the_middle_of_a_session_is_a_fault() {
    let log = SessionDriver::in_first_game()
        .text("session.jsonl")
        .replacen("\"Welcome\"}", "\"Wel", 1);
    assert_eq!(read_session(log.as_bytes(), |_, _| {}).unwrap_err().line, 2);
}

#[test]
fn a_resumed_game_waits_for_the_trigger_of_its_run_again() {
    let text = "name = 's'\ncondition = { name = 'a', time_limit_s = 1 }\nstep = [{ type = 'wait', key = 5 }, { type = 'games', repeats = 2 }]";
    let mut first = SessionDriver::new(study(text), "P1");
    first.tap("Digit5");
    first.wait(1000);
    first.collect();
    let mut second = resume(study(text), first.files);
    second.tap("Enter");
    assert!(matches!(second.session.screen(), Screen::Page { .. }));
    second.tap("Digit5");
    assert_eq!(second.records("session.jsonl", "trigger").len(), 2);
    assert_eq!(second.records("game-02-attempt-2.jsonl", "header").len(), 1);
}

#[test]
fn an_answer_that_no_question_takes_is_a_fault() {
    let log = SessionDriver::new(short_study(), "P1")
        .play_out()
        .text("session.jsonl")
        .replacen("\"value\":", "\"value\":9", 1);
    assert!(
        read_session(log.as_bytes(), |_, _| {})
            .unwrap_err()
            .cause
            .contains("no question \"x\"")
    );
}

#[test]
fn the_largest_numbers_in_a_damaged_log_do_not_wrap_round_to_the_start() {
    let log = SessionDriver::new(short_study(), "P1").text("session.jsonl");
    let resumed = |stage: usize, attempt: u32, more: &str| {
        let start = format!(
            r#"{{"type":"game-start","t_us":0,"stage":{stage},"game":1,"attempt":{attempt},"file":""}}"#
        );
        let files = [("session.jsonl".to_owned(), format!("{log}{start}\n{more}"))];
        resume(short_study(), files.into())
    };
    let end = r#"{"type":"game-end","t_us":0,"game":1,"attempt":1,"reason":"time"}"#;
    assert!(matches!(
        resumed(usize::MAX, 1, end).session.screen(),
        Screen::Closed(_)
    ));
    let again = resumed(2, u32::MAX, "").play_out();
    assert!(again.files.contains_key("game-01-attempt-4294967295.jsonl"));
}
