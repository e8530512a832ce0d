use fourfive_protocol::Chunk;
use fourfive_study::{Bot, log::LogFile};

use crate::{
    site::{STUDY, Site, study},
    visitor::{Visitor, begin, chunk, chunks, folder},
};

/// Changes the first record that has `from`.
fn alter(session: &mut [Chunk], from: &str, to: &str) {
    let mut parts = session.iter_mut().flat_map(|chunk| &mut chunk.parts);
    let part = parts.find(|part| part.text.contains(from)).unwrap();
    part.text = part.text.replace(from, to);
}

#[test]
fn sound_sessions_raise_no_flag_and_are_counted_by_group_and_condition() {
    let site = Site::new(STUDY);
    for n in 1..=3 {
        Visitor::new(&format!("P{n}"), n).sit(&site);
    }
    Visitor::new("P4", 4).enrol(&site).unwrap();
    site.await_page("", "a (left) 2 2 b (left) 2 2 a (right) 1 1 b (right) 1 1");
    let page = site.page("");
    assert!(
        page.contains("left 0 0 2 0 0 0 right 1 0 1 0 0 0"),
        "{page}"
    );
    assert!(!page.contains("Flag"), "{page}");
}

#[test]
fn a_game_that_does_not_replay_is_flagged_and_kept() {
    let (site, visitor) = (Site::new(STUDY), Visitor::new("P1", 1));
    let mut session = visitor.play(&site);
    alter(&mut session, r#""pile_height":0"#, r#""pile_height":7"#);
    assert!(visitor.send_all(&site, &session).end.is_some());
    site.await_page("", "P1 game-01.jsonl:3: ");
    site.await_page("", "P1 Completed Flagged 1 left The end 1 of 2");
    assert_eq!(site.download(), folder("P1", &session));
}

#[test]
fn games_that_replay_but_are_not_the_planned_ones_are_flagged() {
    let site = Site::new(STUDY);
    let planned = study(STUDY).hash();
    for (n, (from, to, field)) in (1..).zip([
        ("= 5", "= 2", "rules"),
        ("name = \"s\"", "name = \"s\"\nseed = 99", "seed"),
    ]) {
        let visitor = Visitor::new(&format!("P{n}"), n);
        let mut admission = visitor.enrol(&site).unwrap();
        admission.study = study(&STUDY.replace(from, to));
        let (mut session, mut moment) = begin(&admission);
        let mut bot: Bot = "casual".parse().unwrap();
        while bot.act(&mut session, &mut moment) {}
        let mut sent = chunks(&mut session, 1);
        for part in sent.iter_mut().flat_map(|chunk| &mut chunk.parts) {
            part.text = part.text.replace(&admission.study.hash(), &planned);
        }
        visitor.send_all(&site, &sent);
        // The seed also draws the order.
        let fields = [field, "condition"];
        let page = format!("participant=P{n}");
        site.await_page(&page, "session.jsonl:1: the field \"study\" does not match");
        site.await_page(&page, "game-01.jsonl:1: the field");
        let page = site.page(&page);
        let named = |field| page.contains(&format!("game-01.jsonl:1: the field {field:?}"));
        assert!(fields.into_iter().any(named), "{page}");
    }
}

#[test]
fn a_session_that_claims_to_be_complete_without_a_game_is_flagged() {
    let (site, visitor) = (Site::new(STUDY), Visitor::new("P1", 1));
    let session = visitor.play(&site);
    let own = &folder("P1", &session)[&format!("P1/{}", LogFile::Session)];
    visitor.send(&site, &chunk(1, own)).unwrap();
    site.await_page("", "is said to be completed, but game 1 is missing");
}

#[test]
fn a_check_that_was_owed_when_the_server_stopped_is_made_after_it_starts() {
    let (mut site, visitor) = (Site::new(STUDY), Visitor::new("P1", 1));
    let mut session = visitor.play(&site);
    alter(&mut session, r#""pile_height":0"#, r#""pile_height":7"#);
    visitor.send_all(&site, &session[..2]);
    site.stop();
    let ten_minutes_later = "UPDATE logs SET due = due - 600";
    assert_eq!(site.database().execute(ten_minutes_later, []), Ok(2));
    site.restart(STUDY);
    site.await_page("", "P1 game-01.jsonl:3: ");
}
