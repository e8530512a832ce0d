//! What the methods paragraph claims.

use fourfive_study::{Allocation, Enrolment, Template};

use crate::data::{Data, STUDY, grouped, in_slot, one_person};

fn allocated(slots: [u32; 2], allocation: Option<Allocation>) -> String {
    let data = Data::new();
    for (id, slot) in ["P1", "P2"].into_iter().zip(slots) {
        let who = Enrolment {
            allocation,
            ..in_slot(id, slot)
        };
        data.sit(&grouped(), who, [1; 4]);
    }
    data.page()
}

#[test]
fn the_allocation_is_the_one_that_the_logs_show() {
    for (slots, allocation, words) in [
        ([1, 2], Some(Allocation::InTurn), "allocated in turn"),
        ([1, 2], Some(Allocation::Roster), "allocated by a roster"),
        ([1, 2], None, "allocated in turn"),
        ([2, 1], None, "allocated by slot number"),
    ] {
        let page = allocated(slots, allocation);
        assert!(page.contains(words), "{words}");
        assert!(page.contains("balanced, with 1 participant in each group"));
    }
}

#[test]
fn every_step_is_named() {
    let first = r#"[[step]]
        type = "consent"
        text = "May we?"
        [[step]]
        type = "instructions"
        text = "Read this."
        min_s = 2
        [[step]]"#;
    let last = "[[step.between]]\ntype = \"break\"\ntext = \"Rest.\"\n\
        [[step]]\ntype = \"debrief\"\ntext = \"Thanks.\"";
    let page = one_person(&(STUDY.replacen("[[step]]", first, 1) + last));
    let steps = "(1) consent; (2) instructions of at least 2 s; (3) 1 practice game under the \
        condition fast; (4) 2 games under each of the conditions slow and fast, in that order, with \
        a questionnaire (fun) after each game, and a break between games; (5) a debrief.";
    assert!(page.contains(steps), "{page}");
}

#[test]
fn spiel_is_cited_only_for_her_dealers() {
    let dealt_by = |dealer: &str| STUDY.replace("\"sequence\"\nsequence = \"O\"", dealer);
    let page = one_person(&dealt_by("\"bust-head\"\npreviews = 0"));
    assert!(page.contains("may differ from the original: the details of bust-head"));
    assert!(page.contains("In slow: 400 ms per row.") && !page.contains("skewed-random"));

    let left_over = Template::PYTRIS.study().methods;
    let study = format!(
        "methods = \"{left_over} Ours.\"\n{}",
        dealt_by("\"true-random\"")
    );
    let page = one_person(&study);
    assert!(page.contains("Ours.") && !page.contains("Spiel") && !page.contains("Pytris"));
}

#[test]
fn the_devices_are_named_and_their_games_counted_if_the_study_lists_them() {
    let press = |second, code: &str| {
        let key = fourfive_study::KeyEvent {
            code: code.into(),
            down: true,
            at: std::time::Duration::from_secs(second),
            clock: "test",
        };
        (second, fourfive_study::Input::Key(key))
    };
    // The practice game is over within 15 s, and the first that counts then lasts 20 s.
    let presses = vec![press(20, "TouchGestureRotateClockwise")];
    let (data, study) = (
        Data::new(),
        format!("devices = ['keyboard', 'touch']\n{STUDY}"),
    );
    data.sit_with(&study, in_slot("P1", 1), [1, 2, 3, 4], presses);
    let said = "needed a keyboard or a touch screen. Pieces were moved by touch in 1 game.";
    assert!(data.page().contains(said));
    assert!(!one_person(STUDY).contains("Taking part needed"));
}
