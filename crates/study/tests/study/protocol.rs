//! The Pytris protocol.

use std::collections::BTreeSet;

use fourfive_study::{Plan, Screen, Stage, Study, Template, log::read_game};

use crate::driver::SessionDriver;

fn order(study: &Study, id: &str) -> Vec<(String, u64)> {
    let plan = Plan::new(study, &id.parse().unwrap(), None);
    plan.games(0)
        .map(|game| {
            (
                game.condition.blocks().unwrap().dealer.to_string(),
                game.seed,
            )
        })
        .collect()
}

#[test]
fn each_dealer_comes_twice_in_an_order_that_follows_from_the_seed_and_the_id() {
    let study = Template::PYTRIS.study();
    let mut dealers: Vec<_> = order(&study, "P1")
        .into_iter()
        .map(|(dealer, _)| dealer)
        .collect();
    dealers.sort();
    let five = [
        "bust-head",
        "grab-bag",
        "nicetris",
        "skewed-random",
        "true-random",
    ];
    assert_eq!(
        dealers,
        five.iter().flat_map(|name| [*name; 2]).collect::<Vec<_>>()
    );
    assert_eq!(order(&study, "P1"), order(&study, "p1"));
    assert_ne!(order(&study, "P1"), order(&study, "P2"));
    assert_ne!(
        order(&study, "P1"),
        order(
            &Study {
                seed: 0,
                ..study.clone()
            },
            "P1"
        )
    );
    // printf '2014/p1/game/1' | sha256sum
    assert_eq!(order(&study, "P1")[0].1, 0xfde9_e8eb_d38f_9db8);
    let firsts: BTreeSet<_> = (0..40)
        .map(|n| order(&study, &n.to_string()).remove(0).0)
        .collect();
    assert_eq!(firsts.len(), 5);
}

#[test]
fn every_game_has_the_keys_before_it_and_questions_after_it() {
    let plan = Plan::new(&Template::PYTRIS.study(), &"P1".parse().unwrap(), None);
    assert_eq!(plan.stages.len(), 30);
    for (number, stages) in (1..).zip(plan.stages.chunks(3)) {
        let [
            Stage::Page(page),
            Stage::Game(game),
            Stage::Questions(form, about),
        ] = stages
        else {
            panic!("{stages:?}");
        };
        assert!(page.show_keys && !page.text.contains('{'));
        assert_eq!(
            (game.number, *about, form.questions.len()),
            (number, Some(number), 2)
        );
    }
}

#[test]
fn a_bot_sits_the_whole_protocol_and_every_log_replays() {
    let mut driver = SessionDriver::new(Template::PYTRIS.study(), "bot-1").play_out();
    assert!(matches!(driver.session.screen(), Screen::Closed(_)));
    assert_eq!(driver.records("session.jsonl", "answer").len(), 20);
    let mut fastest = f64::MAX;
    for file in (1..=10).map(|number| format!("game-{number:02}.jsonl")) {
        assert!(
            read_game(driver.text(&file).as_bytes(), |_, _| {})
                .unwrap()
                .complete
        );
        assert!(driver.synced.contains(&file));
        let mut speed = 0.0;
        for record in driver.records(&file, "") {
            let t_us = record["t_us"].as_u64().unwrap();
            match record["type"].as_str().unwrap() {
                "speed" => speed = record["ms_per_row"].as_f64().unwrap(),
                "piece" => assert_eq!(
                    speed,
                    (400.0 - 5.0 * record["lines"].as_f64().unwrap()).max(75.0)
                ),
                "end" if record["reason"] == "time" => assert_eq!(t_us, 300_000_000),
                _ => assert!(t_us < 300_000_000),
            }
        }
        fastest = fastest.min(speed);
    }
    assert_eq!(fastest, 75.0);
}

#[test]
fn escape_and_p_are_logged_but_do_nothing() {
    let mut driver = SessionDriver::in_first_game();
    driver.tap("Escape");
    driver.tap("KeyP");
    driver.wait(19 * 400);
    let keys = driver.records("game-01.jsonl", "key");
    assert!(keys.len() == 5 && keys.iter().all(|key| key["action"].is_null()));
    assert_eq!(driver.records("game-01.jsonl", "lock").len(), 1);
}

#[test]
fn the_header_holds_the_fixed_fields() {
    let header = SessionDriver::in_first_game()
        .records("game-01.jsonl", "")
        .remove(0);
    let expected = serde_json::json!({
        "type": "header", "t_us": 0, "format": 1, "participant": "P1", "game": 1, "attempt": 1,
        "kind": "blocks", "condition": header["dealer"], "pilot": false, "music": true,
        "study_hash": Template::PYTRIS.study().hash(), "started": "2026-03-01T09:30:00.000+01:00",
        "player": "human", "seed": 0xfde9_e8eb_d38f_9db8_u64.to_string(),
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(header[field], *value, "{field}");
    }
    assert_eq!(header["rules"]["previews"], 0);
}

#[test]
fn a_game_that_is_not_lost_ends_after_five_minutes() {
    let steady = Template::PYTRIS
        .text
        .replace("step_ms = 5", "step_ms = 0")
        .replace("repeats = 2", "conditions = 'grab-bag'");
    let end = SessionDriver::new(crate::driver::study(&steady), "P1")
        .play_out()
        .records("game-01.jsonl", "end")
        .remove(0);
    assert!(
        end["reason"] == "time" && end["t_us"] == 300_000_000,
        "{end}"
    );
}
