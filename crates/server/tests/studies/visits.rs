use std::time::Duration;

use fourfive_protocol::{Chunk, Refusal};
use fourfive_study::{Bot, Moment, Screen, Session};
use jiff::SignedDuration;

use crate::{
    site::{STUDY, Site},
    visitor::{Visitor, alter, chunks},
};

fn site() -> Site {
    Site::new(&format!(
        r#"{STUDY}
[[step]]
type = "visit"
name = "diary"
day = 1
repeats = 3
[[step]]
type = "questionnaire"
question = [{{ id = "mood", type = "likert", text = "Mood?" }}]
[online.visits]
first = "https://uni.example/part-1?code={{participant}}"
"#
    ))
}

/// Sits the visit that is due by a clock that is `days` ahead. Nothing is sent yet.
fn visit(visitor: &Visitor, site: &Site, days: i64) -> Vec<Chunk> {
    let admission = visitor.enrol(site).unwrap();
    // Noon, in a zone where it is noon now, so that no day ends during the test.
    let now = jiff::Timestamp::now();
    let offset = jiff::tz::Offset::from_hours(12 - (now.as_second() / 3600 % 24) as i8).unwrap();
    let wall = jiff::ZonedDateTime::new(now, offset.to_time_zone());
    let mut moment = Moment {
        clock: Duration::ZERO,
        wall: wall.saturating_add(SignedDuration::from_hours(24 * days)),
        sound: false,
    };
    let study = admission.study.clone();
    let session = match admission.history().unwrap() {
        Some(history) => Session::resume(study, history, &moment),
        None => Session::new(study, admission.enrolment(false), &moment),
    };
    let (mut session, mut bot) = (session.unwrap(), "casual".parse::<Bot>().unwrap());
    while !matches!(session.screen(), Screen::BetweenVisits(_))
        && bot.act(&mut session, &mut moment)
    {}
    chunks(&mut session, admission.next_chunk)
}

#[test]
fn a_personal_link_opens_the_due_visit_in_any_browser_and_an_id_alone_does_not() {
    let (site, first) = (site(), Visitor::new("P1", 1));
    let receipt = first.send_all(&site, &visit(&first, &site, -2));
    let url = "https://uni.example/part-1?code=P1";
    assert_eq!(receipt.visit_url.as_deref(), Some(url));
    site.await_page("", "P1 Due diary-2 is due now");
    site.await_page("participant=P1", "Missed diary-1");
    assert_eq!(Visitor::new("P1", 2).enrol(&site), Err(Refusal::Taken));

    let query = first.enrol(&site).unwrap().visits.unwrap().personal_query;
    let [second, third] = [2, 3].map(|browser| Visitor::new("P1", browser).with_link(&site));
    assert!(query.ends_with(second.0.release.as_ref().unwrap()));
    second.send_all(&site, &visit(&second, &site, 0));
    site.await_page("", "P1 diary-3 is due from");
    assert!(third.enrol(&site).is_ok());

    Visitor::new("P2", 4).enrol(&site).unwrap();
    let mut other = Visitor::new("P2", 3);
    other.0.release = third.0.release;
    assert_eq!(other.enrol(&site), Err(Refusal::Taken));
}

#[test]
fn the_time_between_visits_frees_no_slot() {
    let (site, first) = (site(), Visitor::new("P1", 1));
    first.send_all(&site, &visit(&first, &site, -1));
    site.silence("P1", 86_400);
    assert_eq!(Visitor::new("P2", 2).slot(&site), Ok(Some(2)));
    first.send_all(&site, &visit(&first, &site, 0));
    assert!(!site.page("").contains("Flagged"));
}

#[test]
fn a_clock_that_is_set_forward_begins_no_visit() {
    let (site, first) = (site(), Visitor::new("P1", 1));
    first.send_all(&site, &visit(&first, &site, 0));
    let refusal = first.send(&site, &visit(&first, &site, 1)[0]).unwrap_err();
    assert!(refusal.to_string().contains("after the server's time"));
}

#[test]
fn a_visit_that_lacks_a_step_gets_no_end_url() {
    let (site, first) = (site(), Visitor::new("P1", 1));
    let mut session = visit(&first, &site, 0);
    alter(
        &mut session,
        r#""type":"consent","t_us""#,
        r#""type":"other","t_us""#,
    );
    assert_eq!(first.send_all(&site, &session).visit_url, None);
}
