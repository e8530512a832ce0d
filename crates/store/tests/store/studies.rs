//! Several studies, and several versions of one, in one data folder.

use std::fs;

use fourfive_store::{
    Admission, Applicant, Collection, StoreError, admit, changes_since_last_session, release_slot,
};
use fourfive_study::Study;
use tempfile::tempdir;

use crate::{
    collection::summary,
    enrol::slot,
    lab::{named, person, sit, study},
};

#[test]
fn one_id_sits_two_studies_that_share_a_folder() {
    let (dir, [a, b]) = (tempdir().unwrap(), ["a", "b"].map(named));
    sit(dir.path(), &a, "P1", 0, 999).unwrap().pack().unwrap();
    sit(dir.path(), &b, "P1", 1, 3).unwrap();
    sit(dir.path(), &b, "P1", 2, 999).unwrap().pack().unwrap();
    sit(dir.path(), &a, "P2", 3, 999).unwrap().pack().unwrap();
    fs::remove_dir_all(dir.path().join("P2")).unwrap();
    sit(dir.path(), &b, "p2", 4, 999).unwrap();
    for study in [&a, &b] {
        for id in ["P1", "P2"] {
            let again = admit(dir.path(), study, person(id));
            assert!(matches!(again, Err(StoreError::Taken { .. })), "{id}");
        }
    }

    let chosen = |name| {
        let mut found = Collection::scan(dir.path()).unwrap();
        found
            .choose_study(name)
            .map_err(|error| error.to_string())?;
        assert_eq!([found.flags(), found.problems].concat(), [""; 0]);
        Ok::<_, String>(Vec::from_iter(
            found.sittings.into_iter().map(|s| s.subject),
        ))
    };
    assert_eq!(chosen(Some("a")).unwrap(), ["sub-P1", "sub-P2"]);
    assert_eq!(chosen(Some("B")).unwrap(), ["sub-P1", "sub-p2"]);
    for name in [None, Some("c")] {
        let error = chosen(name).unwrap_err();
        assert!(
            error.ends_with("\n  a (2 sessions)\n  b (2 sessions)"),
            "{error}"
        );
    }
}

#[test]
fn a_slot_that_is_freed_in_one_study_stays_taken_in_another() {
    let (dir, [a, b]) = (tempdir().unwrap(), ["a", "b"].map(named));
    for id in ["P1", "P2"] {
        sit(dir.path(), &a, id, 0, 3).unwrap();
    }
    let (declined, _) = admit(dir.path(), &b, person("P1")).unwrap();
    sit(dir.path(), &b, "P2", 0, 3).unwrap();
    declined.release_slot().unwrap();
    let release = |study| release_slot(dir.path(), study, &"P2".parse().unwrap());
    assert!(release(None).unwrap_err().to_string().ends_with("a, b"));
    assert_eq!(release(Some("b")), Ok(vec![2]));
    let slots = |study| ["P3", "P4"].map(|id| slot(dir.path(), study, person(id)).unwrap());
    assert_eq!((slots(&a), slots(&b)), ([3, 4], [1, 2]));
    assert_eq!(slot(dir.path(), &a, person("P2")), Some(2));
}

#[test]
fn the_first_version_is_the_usual_one_however_many_sit_a_later_one() {
    let dir = tempdir().unwrap();
    sit(dir.path(), &study(""), "C", 0, 999).unwrap();
    sit(dir.path(), &study("seed = 5"), "A", 1, 999).unwrap();
    sit(dir.path(), &study("seed = 5"), "B", 2, 999).unwrap();
    assert_eq!(
        summary(dir.path()),
        ["sub-A 2/2 other", "sub-B 2/2 other", "sub-C 2/2"]
    );
}

#[test]
fn an_edit_is_a_change_until_a_session_has_begun_with_it() {
    let dir = tempdir().unwrap();
    let (first, edited) = (study(""), study("seed = 5"));
    let changes = |study| changes_since_last_session(dir.path(), study, false, false).len();
    assert_eq!(changes(&edited), 0);
    sit(dir.path(), &first, "B", 0, 999)
        .unwrap()
        .pack()
        .unwrap();
    fs::remove_dir_all(dir.path().join("B")).unwrap();
    let other = named("other");
    assert_eq!([&first, &edited, &other].map(changes), [0, 1, 0]);
    assert!(changes_since_last_session(dir.path(), &edited, false, true).is_empty());
    sit(dir.path(), &edited, "A", 1, 3).unwrap();
    assert_eq!([&first, &edited].map(changes), [1, 0]);
}

#[test]
fn a_game_that_is_watched_is_not_taken_for_data() {
    let (recorded, dir) = (tempdir().unwrap(), tempdir().unwrap());
    sit(recorded.path(), &named("a"), "P1", 0, 999).unwrap();
    let text = b"name = 's'\nstep = { type = 'watch', logs = 'P1/game-01.jsonl' }";
    let watching = Study::parse(text, &|name| fs::read(recorded.path().join(name)));
    sit(dir.path(), &watching.unwrap().study, "P2", 1, 99_999).unwrap();
    let found = Collection::scan(dir.path()).unwrap();
    let subjects: Vec<_> = found.sittings.iter().map(|it| &*it.subject).collect();
    assert_eq!(subjects, ["sub-P2"]);
}

#[test]
fn a_session_resumes_with_the_version_that_it_began_and_with_its_files() {
    let with_font = |bytes: &'static [u8]| {
        let text =
            "name = 's'\nfont = 'a.otf'\ncondition = { name = 'a' }\nstep = { type = 'games' }";
        Study::parse(text.as_bytes(), &|_| Ok(bytes.into()))
            .unwrap()
            .study
    };
    let (dir, begun, edited) = (tempdir().unwrap(), with_font(b"OTTO1"), with_font(b"OTTO2"));
    sit(dir.path(), &begun, "P1", 0, 3).unwrap();
    let resume = |id, latest| {
        let applicant = Applicant {
            may_begin: false,
            ..person(id)
        };
        admit(dir.path(), latest, applicant).map(|(_, admission)| match admission {
            Admission::Resume(_, version) => *version,
            Admission::New(_) => panic!("the session began anew"),
        })
    };
    assert_eq!(resume("P1", &edited), Ok(begun.clone()));
    assert!(matches!(
        resume("P2", &edited),
        Err(StoreError::NothingToResume(_))
    ));

    fs::remove_dir_all(dir.path().join(".study-files")).unwrap();
    let error = resume("P1", &edited).unwrap_err().to_string();
    assert!(error.contains(r#"before "a.otf" was changed"#), "{error}");
    assert_eq!(resume("P1", &begun), Ok(begun.clone()));
}

#[test]
fn a_roster_keeps_out_whom_it_struck_but_not_who_began_before_it() {
    let dir = tempdir().unwrap();
    sit(dir.path(), &study(""), "Early", 0, 3).unwrap();
    sit(
        dir.path(),
        &study("roster = { Struck = 2 }"),
        "Struck",
        0,
        3,
    )
    .unwrap();
    let latest = study("roster = { Struck = 0, Next = 2 }");
    assert_eq!(slot(dir.path(), &latest, person("Early")), Some(1));
    let struck = admit(dir.path(), &latest, person("Struck"));
    assert!(matches!(struck, Err(StoreError::NotOnRoster(_))));
}
