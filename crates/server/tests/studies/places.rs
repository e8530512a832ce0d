//! Slots that come after screening, and permuted blocks.

use std::thread;

use fourfive_study::{Bot, Moment, Placement, Session};

use crate::{
    site::{STUDY, Site},
    visitor::{Visitor, alter, begin, chunks},
};

fn trial() -> String {
    format!("{STUDY}[allocation]\nmethod = 'blocks'\nblock_sizes = [4]")
}

/// Does and sends all that comes before the slot.
fn screen(site: &Site, visitor: &Visitor) -> (Session, Moment) {
    let admission = visitor.arrive(site).unwrap();
    let (mut session, mut moment) = begin(&admission);
    let mut bot: Bot = "casual".parse().unwrap();
    while bot.act(&mut session, &mut moment) {}
    visitor.send_all(site, &chunks(&mut session, admission.next_chunk));
    (session, moment)
}

fn place(site: &Site, number: u8) -> Placement {
    let visitor = Visitor::new(&format!("P{number}"), number);
    screen(site, &visitor);
    visitor.enrol(site).unwrap().placement.unwrap()
}

#[test]
fn a_slot_is_given_only_after_the_stored_answers_which_choose_the_stratum() {
    let asks = r#"[[step]]
        type = "questionnaire"
        question = [{ id = "hand", type = "choice", text = "Hand?", options = ["left", "right"] }]
        [[step]]
        type = "games""#;
    let study = trial().replace("[[step]]\ntype = \"games\"", asks) + "\nstratify_by = 'hand'";
    let (site, visitor) = (Site::new(&study), Visitor::new("P1", 1));
    let (mut session, _) = begin(&visitor.enrol(&site).unwrap());
    visitor.send_all(&site, &chunks(&mut session, 1));
    assert_eq!(visitor.slot(&site), Ok(None));
    let (session, _) = screen(&site, &visitor);
    let given = visitor.enrol(&site).unwrap().placement.unwrap();
    assert!(given.stratum.is_some() && given.stratum == session.stratum());
}

#[test]
fn whoever_is_screened_out_takes_no_slot_and_their_answers_are_kept() {
    let screens = r#"[[step]]
        type = "questionnaire"
        question = [{ id = "age", type = "number", text = "Age?", min = 0, max = 99 }]
        [[step]]
        type = "end"
        when = 'participant == "P1"'
        outcome = "screened-out"
        text = "Thank you."
        [[step]]
        type = "games""#;
    let site = Site::new(&STUDY.replace("[[step]]\ntype = \"games\"", screens));
    let first = Visitor::new("P1", 1);
    screen(&site, &first);
    assert!(first.enrol(&site).is_err(), "their session is over");
    let log = &site.download()["P1/session.jsonl"];
    assert!(log.contains(r#""question":"age""#) && !log.contains(r#""type":"slot""#));
    assert_eq!([2, 3].map(|n| place(&site, n).slot), [Some(1), Some(2)]);
}

#[test]
fn twenty_browsers_at_once_fill_whole_blocks_and_keep_their_places_over_a_restart() {
    let mut site = Site::new(&trial());
    let mut places: Vec<_> = thread::scope(|scope| {
        let site = &site;
        let asking = (0..20).map(|n| scope.spawn(move || place(site, n)));
        let asking: Vec<_> = asking.collect();
        asking.into_iter().map(|one| one.join().unwrap()).collect()
    });
    site.restart(&trial());
    assert_eq!(places, (0..20).map(|n| place(&site, n)).collect::<Vec<_>>());
    places.sort_by_key(|given| given.place);
    for (before, block) in (0..).step_by(4).zip(places.chunks(4)) {
        let mut slots: Vec<_> = block.iter().map(|given| given.slot.unwrap()).collect();
        slots.sort_unstable();
        assert_eq!(slots, [1, 2, 3, 4].map(|slot| before + slot));
    }
}

#[test]
fn a_session_is_taken_only_with_the_place_that_it_was_given() {
    let (site, visitor) = (Site::new(&trial()), Visitor::new("P1", 1));
    let (mut session, mut moment) = screen(&site, &visitor);
    let admission = visitor.enrol(&site).unwrap();
    session.give_slot(admission.placement.unwrap(), &moment);
    let mut bot: Bot = "casual".parse().unwrap();
    while bot.act(&mut session, &mut moment) {}
    let rest = chunks(&mut session, admission.next_chunk);
    let mut forged = rest.clone();
    alter(&mut forged, r#""place":1"#, r#""place":2"#);
    let refusal = visitor.send(&site, &forged[0]).unwrap_err();
    assert!(refusal.to_string().contains("not what the server gave"));
    assert!(visitor.send_all(&site, &rest).end.unwrap().url.is_some());
}

#[test]
fn no_place_is_given_again_after_a_silence_or_a_deletion() {
    let site = Site::new(&trial());
    place(&site, 1);
    site.silence("P1", 86_400);
    assert_eq!(site.change("free", "P1"), 409);
    assert_eq!(place(&site, 2).place, Some(2));
    assert!(!site.page("participant=P1").contains("freed"));
    assert_eq!(site.change("delete", "P2"), 303);
    assert_eq!(place(&site, 3).place, Some(3));
}

#[test]
fn a_database_of_version_4_goes_on_with_its_block() {
    let mut site = Site::stopped();
    let sample = include_str!("version-4.sql");
    site.database().execute_batch(sample).unwrap();
    site.restart(&trial());
    let given = place(&site, 9);
    assert_eq!((given.slot, given.place), (Some(2), Some(2)));
}

#[test]
fn whoever_is_screened_out_gets_their_own_url_and_words_and_no_slot() {
    let screening = r#"[[step]]
        type = "questionnaire"
        question = [{ id = "age", type = "number", text = "Age?", min = 17, max = 17 }]
        [[step]]
        type = "end"
        when = "answers.age < 18"
        outcome = "screened-out"
        text = "Not at {answers.age}."
        [[step]]
        type = "games""#;
    let study = (STUDY.replace("[[step]]\ntype = \"games\"", screening)).replace(
        "[defaults]",
        "screened_out = 'https://uni.example/out'\n[defaults]",
    );
    let (site, visitor) = (Site::new(&study), Visitor::new("P1", 1));
    screen(&site, &visitor);
    let Err(fourfive_protocol::Refusal::Finished { end, debrief }) = visitor.enrol(&site) else {
        panic!("the session goes on");
    };
    assert_eq!(end.url.as_deref(), Some("https://uni.example/out"));
    assert_eq!(debrief.unwrap().page.text, "Not at 17.");
    site.await_page("", "P1 Screened out None");
}
