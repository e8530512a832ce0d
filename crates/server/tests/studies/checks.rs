use fourfive_protocol::Refusal;
use fourfive_study::{Bot, log::LogFile};

use crate::{
    site::{STUDY, Site, study},
    visitor::{Visitor, alter, begin, chunk, chunks, folder},
};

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
        page.contains("left 0 0 2 0 0 0 0 right 1 0 1 0 0 0 0"),
        "{page}"
    );
    assert!(!page.contains("Flag"), "{page}");
}

#[test]
fn a_game_that_does_not_replay_is_flagged_and_kept_and_earns_no_end_url() {
    let (site, visitor) = (Site::new(STUDY), Visitor::new("P1", 1));
    let mut session = visitor.play(&site);
    alter(&mut session, r#""pile_height":0"#, r#""pile_height":7"#);
    assert_eq!(visitor.send_all(&site, &session).end.unwrap().url, None);
    site.await_page("", "game-01.jsonl:3: ");
    site.await_page("", "P1 Completed Flagged 1 left The end 1 of 2");
    assert_eq!(site.download(), folder("P1", &session));
}

#[test]
fn a_game_that_replays_but_is_not_the_planned_one_is_flagged_and_earns_no_end_url() {
    let (site, visitor) = (Site::new(STUDY), Visitor::new("P1", 1));
    let mut admission = visitor.enrol(&site).unwrap();
    let header = visitor.play(&site)[0].parts[0].clone();
    admission.study = study(&STUDY.replace("= 5", "= 2"));
    let (mut session, mut moment) = begin(&admission);
    let mut bot: Bot = "casual".parse().unwrap();
    while bot.act(&mut session, &mut moment) {}
    let mut sent = chunks(&mut session, 1);
    let (played, planned) = (admission.study.hash(), study(STUDY).hash());
    for part in sent.iter_mut().flat_map(|chunk| &mut chunk.parts) {
        part.text = part.text.replace(&played, &planned);
    }
    sent[0].parts[0] = header;
    assert_eq!(visitor.send_all(&site, &sent).end.unwrap().url, None);
    site.await_page("", "game-01.jsonl:1: the field \"rules\" does not match");
    site.await_page("", "a (left) 0 0 b (left) 0 0");
}

#[test]
fn a_session_that_claims_to_be_complete_gets_no_end_url_without_its_plan() {
    let site = Site::new(STUDY);
    for (n, flag) in (1..).zip([
        "session.jsonl:1: a session's log has one session record",
        "is said to be completed, but the consent is missing",
        "has ended game-01.jsonl, but that log is missing",
    ]) {
        let (id, visitor) = (format!("P{n}"), Visitor::new(&format!("P{n}"), n));
        let own = &folder(&id, &visitor.play(&site))[&format!("{id}/{}", LogFile::Session)];
        let lines: Vec<_> = own.split_inclusive('\n').collect();
        let (header, finish) = (lines[0], lines[lines.len() - 1]);
        let sent = [finish, &format!("{header}{finish}"), own].map(str::to_owned);
        let receipt = visitor.send(&site, &chunk(1, &sent[usize::from(n) - 1]));
        let end = receipt.unwrap().end.unwrap();
        assert_eq!((end.falls_short, &end.url), (true, &None));
        assert_eq!(
            visitor.enrol(&site),
            Err(Refusal::Finished { end, debrief: None })
        );
        site.await_page(&format!("participant={id}"), flag);
    }
}

#[test]
fn a_reload_after_any_chunk_does_not_cost_the_end_url() {
    let site = Site::new(&STUDY.replace("= 5", "= 1"));
    for cut in 1.. {
        let visitor = Visitor::new(&format!("P{cut}"), cut);
        let first = visitor.play(&site);
        if usize::from(cut) >= first.len() {
            return assert!(cut > 3);
        }
        visitor.send_all(&site, &first[..cut.into()]);
        let end = visitor.send_all(&site, &visitor.play(&site)).end.unwrap();
        assert!(end.url.is_some(), "{}", site.page(""));
    }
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

#[test]
fn a_game_whose_script_failed_is_flagged_and_still_earns_the_end_url() {
    let site = Site::new(&STUDY.replace("name = \"b\"", "name = \"b\"\ndealer = \"fails.rhai\""));
    let visitor = Visitor::new("P1", 1);
    let session = visitor.play(&site);
    assert!(visitor.send_all(&site, &session).end.unwrap().url.is_some());
    site.await_page("", ".jsonl: the script failed");
    assert_eq!(site.download(), folder("P1", &session));
}
