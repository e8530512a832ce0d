//! Steps that play a sound or a video.

use std::time::Duration;

use fourfive_study::{
    Fact, Input, Loaded, MediaEvent, Mistake, Outcome, Screen, Study, log::SessionCheck,
};

use crate::{driver::SessionDriver, resume::resume};

const FILM: &[u8] = include_bytes!("../../templates/imagery/imagery-film.mp4");
const FILE: &str = "name = 's'
    [[step]]
    type = 'video'
    name = 'film'
    file = 'film.mp4'
    [[step]]
    type = 'instructions'";

fn with_film(film: &[u8]) -> Result<Loaded, Mistake> {
    Study::parse(FILE.as_bytes(), &|_| Ok(film.to_vec()))
}

fn at_film() -> SessionDriver {
    SessionDriver::new(with_film(FILM).unwrap().study, "P1")
}

fn tell(driver: &mut SessionDriver, event: MediaEvent, seconds: u64) {
    driver.send(Input::Media(event, Duration::from_secs(seconds)));
    driver.collect();
}

fn check(log: &str) -> Result<Option<Outcome>, String> {
    let read = SessionCheck::read(log.as_bytes(), |_, _| {});
    Ok(read.map_err(|fault| fault.cause)?.0.unwrap().outcome())
}

#[test]
fn a_film_that_browsers_cannot_play_is_refused_with_the_cause() {
    let changed = |from: &[u8], to: &[u8]| {
        let mut film = FILM.to_vec();
        for at in 0..film.len() - 4 {
            if film[at..].starts_with(from) {
                film[at..at + 4].copy_from_slice(to);
            }
        }
        film
    };
    for (film, says) in [
        (FILM[..FILM.len() / 2].to_vec(), "cut short"),
        (changed(b"avc1", b"hvc1"), "only hvc1"),
        (changed(b"isom", b"qt  "), "of the type mov"),
        (b"RIFF\0\0\0\0AVI LIST".to_vec(), "of the type avi"),
        (Vec::new(), "not MP4 or WebM"),
    ] {
        let mistake = with_film(&film).unwrap_err();
        let is_right = mistake.line == 5 && mistake.cause.contains(says);
        assert!(is_right, "{mistake}");
    }
}

#[test]
fn a_video_goes_on_after_a_crash_from_where_it_was_and_is_never_shown_twice() {
    let mut first = at_film();
    assert_eq!(first.session.media_position(), None);
    tell(&mut first, MediaEvent::Play, 0);
    tell(&mut first, MediaEvent::Progress, 5);
    first.tap("Enter");
    first.send(Input::Continue);
    assert!(matches!(first.session.screen(), Screen::Media(_)));
    let study = first.session.study().clone();
    let mut second = resume(study.clone(), first.files);
    assert_eq!(
        second.session.media_position(),
        Some(Duration::from_secs(5))
    );

    tell(&mut second, MediaEvent::Stop, 7);
    let log = second.files.get_mut("session.jsonl").unwrap();
    log.truncate(log.trim_end().rfind('\n').unwrap());
    let third = resume(study, second.files);
    assert!(matches!(third.session.screen(), Screen::Page { .. }));
    let fact = third.session.facts().get("media.film");
    assert_eq!(fact, Some(&Fact::Text("stopped".into())));
    let log = &third.play_out().files["session.jsonl"];
    assert_eq!(check(log), Ok(Some(Outcome::Completed)));
}

#[test]
fn a_session_is_complete_only_if_its_video_ended_was_stopped_or_failed() {
    let mut failed = at_film();
    tell(&mut failed, MediaEvent::Fail, 0);
    failed.send(Input::Continue);
    let log = &failed.play_out().files["session.jsonl"];
    assert_eq!(check(log), Ok(Some(Outcome::Completed)));

    let log = &at_film().play_out().files["session.jsonl"];
    assert_eq!(check(log), Ok(Some(Outcome::Completed)));
    let forged = check(&log.replace(r#""event":"end""#, r#""event":"pause""#));
    assert!(forged.unwrap_err().contains("the end of a video"));
}
