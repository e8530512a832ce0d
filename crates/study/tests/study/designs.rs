//! What a study file can ask for.

use std::time::Duration;

use fourfive_study::{
    Answer, Exit, Input, Outcome, Plan, Screen, Stage, Study, Template, log::read_game,
};
use serde_json::json;

use crate::driver::{SessionDriver, study};

const GAMES: &str = "[[condition]]\nname = 'a'\ntime_limit_s = 5\n[[step]]\ntype = 'games'\n";

fn driver(steps: &str) -> SessionDriver {
    SessionDriver::new(study(&format!("name = 's'\n{steps}\n{GAMES}")), "P1")
}

#[test]
fn slots_go_round_the_groups_and_then_down_the_latin_square() {
    let study = study(
        "name = 's'
         defaults = { previews = 0, level = 2 }
         group = [{ name = 'g', previews = 3, level = 3 }, { name = 'h', conditions = 'b' }]
         condition = [{ name = 'a', level = 5 }, { name = 'b' }]
         step = [{ type = 'break', groups = 'h' }, { type = 'games', order = 'latin-square' }]",
    );
    let plan = |slot| {
        let stages = Plan::new(&study, &"x".parse().unwrap(), Some(slot)).stages;
        let word = |stage: &Stage| match stage {
            Stage::Game(game) => {
                let condition = &game.condition;
                let rules = &condition.blocks().unwrap().rules;
                format!("{}{}{}", condition.name, rules.previews, rules.level)
            }
            _ => "break".into(),
        };
        stages.iter().map(word).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [1, 2, 3, 4, 5].map(plan),
        ["a35 b33", "break b02", "b33 a35", "break b02", "a35 b33"]
    );
    assert_eq!(study.cycle(), 4);
}

#[test]
fn a_condition_sets_pieces_board_keys_and_rules() {
    let study = study(
        "name = 's'
         step = [{ type = 'games' }]
         [[condition]]
         name = 'a'
         sequence = 'I, o'
         width = 6
         height = 8
         lock_delay_ms = 16.639
         starting_board = '''
             ##.###
             TT.###'''
         keys = { hard_drop = ['j', '5'] }
         seed = '18446744073709551615'",
    );
    let mut driver = SessionDriver::new(study, "P1");
    driver.tap("Space");
    driver.tap("Numpad5");
    let header = &driver.records("game-01.jsonl", "header")[0];
    assert_eq!(
        json!([header["seed"], header["rules"]["lock_delay_ms"]]),
        json!([u64::MAX.to_string(), 16.639])
    );
    let pieces = driver.records("game-01.jsonl", "piece");
    assert_eq!(pieces[0]["grid"][7], "TT.###");
    assert_eq!(
        json!([pieces.len(), pieces[1]["piece"], pieces[1]["lines"]]),
        json!([2, "O", 2])
    );
}

#[test]
fn declining_records_no_play() {
    let mut driver = driver("[[step]]\ntype = 'consent'");
    driver.tap("Enter");
    driver.send(Input::Continue);
    assert!(matches!(driver.session.screen(), Screen::Consent(_)));
    driver.send(Input::Consent(false));
    driver.tap("Space");
    assert!(matches!(
        driver.session.screen(),
        Screen::Closed(Outcome::Declined)
    ));
    assert_eq!(
        driver.records("session.jsonl", "consent")[0]["given"],
        false
    );
    assert_eq!(driver.files.len(), 1);
}

#[test]
fn only_the_trigger_ends_a_wait() {
    let mut driver = driver("[[step]]\ntype = 'wait'\nkey = 5");
    driver.tap("Enter");
    driver.send(Input::Continue);
    driver.wait(100);
    driver.key("Digit5", true, 0);
    assert_eq!(
        driver.records("session.jsonl", "trigger")[0]["event_us"],
        100_000
    );
    assert_eq!(
        driver.records("session.jsonl", "game-start")[0]["t_us"],
        100_000
    );
}

#[test]
fn a_break_lasts_its_least_time() {
    let mut driver = driver("[[step]]\ntype = 'break'\nmin_s = 2");
    driver.wait(1500);
    driver.tap("Enter");
    assert!(matches!(
        driver.session.screen(),
        Screen::Page {
            exit: Exit::After(1),
            ..
        }
    ));
    assert_eq!(
        driver.session.next_change(),
        Some(driver.moment.clock + Duration::from_millis(500))
    );
    driver.wait(500);
    driver.tap("Enter");
    assert!(matches!(driver.session.screen(), Screen::Game { .. }));
}

#[test]
fn each_kind_of_question_takes_only_its_own_answers() {
    let (number, text) = (Answer::Number, |text: &str| Answer::Text(text.into()));
    for (question, good, bad) in [
        (
            "type = 'likert', points = 5",
            number(5.0),
            [number(6.0), number(1.5), Answer::Skipped],
        ),
        (
            "type = 'slider', min = -10, step = 5",
            number(-5.0),
            [number(3.0), number(105.0), text("5")],
        ),
        (
            "type = 'choice', options = ['a', 2]",
            text("2"),
            [text("b"), number(2.0), text("")],
        ),
        (
            "type = 'number', min = 0",
            number(1.25),
            [number(-1.0), number(f64::NAN), number(f64::INFINITY)],
        ),
        (
            "type = 'text', required = false",
            Answer::Skipped,
            [text(" "), text(&"x".repeat(10_001)), number(1.0)],
        ),
    ] {
        let mut driver = driver(&format!(
            "[[step]]\ntype = 'questionnaire'\nquestion = [{{ id = 'q', text = '?', {question} }}]"
        ));
        bad.into_iter()
            .chain([good.clone()])
            .for_each(|answer| driver.send(Input::Answers(vec![answer])));
        assert_eq!(
            driver.records("session.jsonl", "answer")[0]["value"],
            json!(good),
            "{question}"
        );
    }
}

#[test]
fn a_page_may_come_from_a_file_and_its_images_join_the_hash() {
    let study = study("name = 's'\nstep = [{ type = 'instructions', file = 'intro.md' }]");
    assert_eq!(study.files.keys().collect::<Vec<_>>(), ["logo.png"]);
    let plan = Plan::new(&study, &"x".parse().unwrap(), None);
    assert_eq!(
        plan.stages[0].page().unwrap().text,
        "Hallo\n\n![](logo.png)"
    );
    let mut other = study.clone();
    other.files.get_mut("logo.png").unwrap().sha256.clear();
    assert_ne!(other.hash(), study.hash());
}

const FLOW_OF_FORMAT_1: &str = include_str!("format-1/flow.toml");

#[test]
fn a_timed_study_plays_through_and_its_session_stores_the_study() {
    for text in [FLOW_OF_FORMAT_1, Template::ALL[2].text] {
        let mut driver = SessionDriver::new(study(text), "P1").play_out();
        let header = driver.records("session.jsonl", "session").remove(0);
        let stored: Study = serde_json::from_value(header["study"].clone()).unwrap();
        assert_eq!(
            (&stored, json!(stored.hash())),
            (&study(text), header["study_hash"].clone())
        );
        assert_eq!(
            driver.records("game-01.jsonl", "header")[0]["practice"],
            true
        );
        for file in (1..=4).map(|number| format!("game-{number:02}.jsonl")) {
            assert!(
                read_game(driver.text(&file).as_bytes(), |_, _| {})
                    .unwrap()
                    .complete
            );
            assert_eq!(driver.records(&file, "end")[0]["reason"], "time");
        }
    }
}

#[test]
fn a_hidden_window_pauses_the_game_and_never_catches_up() {
    let mut driver = driver("");
    driver.wait(100);
    driver.send(Input::Hidden(true));
    driver.wait(60_000);
    driver.send(Input::Hidden(false));
    driver.wait(100);
    let Screen::Game { play, .. } = driver.session.screen() else {
        panic!()
    };
    let game = play.blocks().unwrap().game();
    assert_eq!(game.now(), Duration::from_millis(200));
    assert_eq!(driver.records("game-01.jsonl", "pause").len(), 2);
}

/// A later version must be able to resume a session, so these never change.
#[test]
fn the_released_templates_keep_their_hashes() {
    let [pytris, _, workload, gomoku, ..] = Template::ALL.map(|template| template.text);
    assert_eq!(
        [pytris, FLOW_OF_FORMAT_1, workload, gomoku]
            .map(|text| study(text).hash()[..16].to_owned()),
        [
            "db903ee615c35941",
            "bb58fcb7228a57da",
            "173cd56c4a629e2a",
            "b6c33e2683611e2f"
        ]
    );
}
