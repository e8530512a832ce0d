//! What is stored is what the participant meant, also after a crash.

use std::{
    fs,
    time::{Duration, Instant},
};

use eframe::egui::{self, Key, Modifiers};
use serde_json::{Value, json};

use super::{Lab, parse};

pub(super) const TEXT: &str = "type = 'text'";
pub(super) const RATING: &str = "type = 'likert'";
const SLIDER: &str = "type = 'slider', min = -50, max = 50";

/// It begins with these questions, which are called Q0, Q1 and so on.
pub(super) fn asking(questions: &[&str]) -> String {
    let question = |(index, keys)| format!("{{ id = 'q{index}', text = 'Q{index}', {keys} }}");
    let questions: Vec<_> = questions.iter().enumerate().map(question).collect();
    format!(
        "name = 's'
        full_screen = false
        condition = [{{ name = 'a', game = 'gomoku', level = 1 }}]
        [[step]]
        type = 'questionnaire'
        question = [{}]
        [[step]]
        type = 'games'
        [[step]]
        type = 'debrief'
        text = 'The true aim'",
        questions.join(", ")
    )
}

impl Lab {
    fn type_text(&mut self, text: &str) {
        let text = egui::Event::Text(text.into());
        self.bench.harness.input_mut().events.push(text);
        self.bench.harness.step();
    }

    /// Presses a key that both the screen and a field hear of.
    fn press_in_field(&mut self, code: &str, key: Key) {
        let press = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let events = &mut self.bench.harness.input_mut().events;
        events.extend([press(true), press(false)]);
        self.bench.tap(code);
    }

    fn hand_in(&mut self) -> Value {
        self.bench.wait(400);
        self.bench.click("Continue");
        assert_eq!(self.bench.title(), "Study: game");
        self.withdraw();
        self.logged("session", "answer", "value")
    }

    /// Files are written on other threads.
    fn await_file(&self, name: &str, words: &str) {
        let (path, start) = (self.path("P1").join(name), Instant::now());
        while !fs::read_to_string(&path).is_ok_and(|text| text.contains(words)) {
            assert!(start.elapsed() < Duration::from_mins(1), "{name}: {words}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

#[test]
fn a_question_comes_and_goes_with_the_answer_above_it() {
    let study = asking(&[RATING, "type = 'likert', when = 'answers.q0 > 4'", RATING]);
    for (keys, answers) in [
        (&["Digit2", "Digit3"][..], json!([2, 3])),
        (&["Digit5", "Digit6", "Digit7"], json!([5, 6, 7])),
        (
            &["Digit5", "Digit6", "ArrowUp", "ArrowUp", "Digit1", "Digit7"],
            json!([1, 7]),
        ),
    ] {
        let mut lab = Lab::sit(&study);
        keys.iter().for_each(|key| lab.bench.tap(key));
        assert_eq!(lab.hand_in(), answers);
    }
}

#[test]
fn tab_leaves_a_text_as_it_is() {
    let mut lab = Lab::sit(&asking(&[RATING, TEXT]));
    lab.bench.tap("Digit4");
    lab.type_text("one");
    lab.press_in_field("ArrowLeft", Key::ArrowLeft);
    lab.press_in_field("Tab", Key::Tab);
    assert_eq!(lab.hand_in(), json!([4, "one"]));
}

#[test]
fn enter_begins_a_line_and_arrows_stay_in_the_text() {
    let mut lab = Lab::sit(&asking(&[RATING, TEXT]));
    lab.bench.tap("Digit4");
    lab.type_text("one");
    lab.press_in_field("Enter", Key::Enter);
    lab.press_in_field("Enter", Key::Enter);
    lab.type_text("two");
    for _ in 0..2 {
        lab.press_in_field("ArrowUp", Key::ArrowUp);
    }
    lab.press_in_field("ArrowLeft", Key::ArrowLeft);
    lab.type_text("-");
    assert_eq!(lab.hand_in(), json!([4, "on-e\n\ntwo"]));
}

#[test]
fn a_minus_sign_counts_on_a_scale_wherever_the_keyboard_has_it() {
    for minus in ["Minus", "NumpadSubtract", "Slash", "Digit6"] {
        let mut lab = Lab::sit(&asking(&[SLIDER]));
        lab.bench.system.borrow_mut().layout.learn("Slash", '-');
        let typed = egui::Event::Text("-".into());
        lab.bench.harness.input_mut().events.push(typed);
        lab.bench.tap(&format!("{minus} Digit3"));
        assert_eq!(lab.hand_in(), json!([-3]), "{minus}");
    }
}

#[test]
fn no_part_of_a_number_that_a_scale_lacks_passes_for_the_answer() {
    for (question, keys) in [
        (RATING, "Minus Digit3"),
        (SLIDER, "Digit1 Digit2 Digit0"),
        (SLIDER, "Digit2 Period Digit5"),
    ] {
        let mut lab = Lab::sit(&asking(&[question]));
        lab.bench.tap(&format!("{keys} Enter"));
        assert!(lab.bench.shows("Please answer"), "{keys}");
        lab.bench.wait(1000);
        lab.bench.tap("Digit4");
        assert_eq!(lab.hand_in(), json!([4]));
    }
}

#[test]
fn a_typed_number_chooses_the_option_that_says_so() {
    let signed = "type = 'choice', options = ['-3', '0', '+3']";
    let counts = "type = 'choice', options = ['0', '1', '2 or more']";
    let mut lab = Lab::sit(&asking(&[signed, counts]));
    lab.bench.tap("Minus Digit3 Digit2");
    assert_eq!(lab.hand_in(), json!(["-3", "2 or more"]));
}

#[test]
fn a_browsers_shortcut_answers_nothing() {
    let mut lab = Lab::sit(&asking(&[RATING]));
    lab.bench.tap("Digit4");
    lab.bench.key("ControlLeft", true);
    lab.bench.tap("Digit1");
    lab.bench.key("ControlLeft", false);
    assert_eq!(lab.hand_in(), json!([4]));
}

#[test]
fn an_ambiguous_number_is_asked_for_again() {
    let mut lab = Lab::sit(&asking(&[
        "type = 'number', whole = true",
        "type = 'number'",
    ]));
    lab.bench.wait(400);
    lab.bench.type_and_enter("٢٥");
    lab.bench.type_and_enter("32,768");
    assert!(
        lab.bench
            .shows("type 32768 if you mean thousands, or 32,7680 if")
    );
    lab.type_text("0");
    assert_eq!(lab.hand_in(), json!([25, 32.768]));
}

#[test]
fn unsent_answers_survive_a_crash_and_are_deleted_when_handed_in() {
    let study = asking(&[TEXT, RATING, RATING]);
    let mut lab = Lab::sit(&study);
    lab.bench.harness.step();
    lab.type_text("half");
    lab.bench.tap("Tab Digit4");
    lab.await_file(".draft", r#""place":3"#);
    lab.await_file("session.jsonl", r#""type":"screen""#);
    let mut lab = lab.after_a_crash(&study);
    lab.bench.tap("Enter Enter");
    assert!(
        !lab.bench.shows("still needed"),
        "an Enter too many was taken"
    );
    lab.bench.tap("Digit6");
    assert_eq!(lab.hand_in(), json!(["half", 4, 6]));
    assert!(!lab.path("P1/.draft").exists());
}

#[test]
fn unsent_answers_are_deleted_on_leaving_and_never_logged() {
    let mut lab = Lab::sit(&asking(&[TEXT]));
    lab.bench.harness.step();
    lab.type_text("private");
    lab.await_file(".draft", "private");
    lab.withdraw();
    for file in fs::read_dir(lab.path("P1")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        assert!(!text.contains("private"));
    }
}

#[test]
fn the_debrief_comes_back_after_a_crash_but_not_once_it_was_closed() {
    let study = asking(&[RATING]);
    let mut lab = Lab::sit(&study);
    lab.withdraw();
    let mut again = lab.after_a_crash(&study);
    again.bench.tap("Enter");
    assert!(again.bench.shows("The true aim") && again.path("P1.zip").is_file());
    let log = |lab: &Lab| fs::read(lab.path("P1/session.jsonl")).unwrap();
    assert_eq!(log(&again), log(&lab));
    let closed = again.reopen(None, |options| options.study = parse(&study, &[]));
    assert!(closed.bench.shows("used already"));
}
