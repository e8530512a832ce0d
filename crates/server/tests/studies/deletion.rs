use std::fs;

use fourfive_protocol::Refusal;

use crate::{
    site::{STUDY, Site},
    visitor::{Visitor, folder},
};

fn on_disk(site: &Site, text: &str) -> bool {
    fs::read_dir(site.data()).unwrap().any(|file| {
        let bytes = fs::read(file.unwrap().path()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).contains(text)
    })
}

#[test]
fn a_deleted_participant_is_in_no_file_and_a_late_chunk_does_not_bring_them_back() {
    let site = Site::new(STUDY);
    let (mut leaver, stayer) = (Visitor::new("Forget-me", 1), Visitor::new("P2", 2));
    leaver
        .0
        .parameters
        .insert("site".into(), "Their-town".into());
    let (gone, kept) = (leaver.play(&site), stayer.play(&site));
    leaver.send_all(&site, &gone[..3]);
    stayer.send_all(&site, &kept);
    assert_eq!(site.admin("admin/report?study=s", None).status, 200);
    let traces = || ["Forget-me", "Their-town"].map(|text| on_disk(&site, text));
    assert_eq!(traces(), [true; 2]);

    assert_eq!(site.change("delete", "Forget-me"), 303);
    for late in [&gone[0], &gone[3]] {
        assert_eq!(leaver.send(&site, late), Err(Refusal::Deleted));
    }
    assert_eq!(leaver.enrol(&site), Err(Refusal::Deleted));
    assert_eq!(traces(), [false; 2]);
    assert_eq!(site.download(), folder("P2", &kept));
    assert_eq!(Visitor::new("P3", 3).slot(&site), Ok(Some(1)));
}

#[test]
fn nobody_is_deleted_unless_their_id_is_typed_again() {
    let site = Site::new(STUDY);
    let session = Visitor::new("P1", 1).sit(&site);
    let form = "action=delete&study=s&participant=P1&confirm=P2";
    assert_eq!(site.admin("admin/change", Some(form)).status, 409);
    assert_eq!(site.download(), folder("P1", &session));
}

#[test]
fn a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start() {
    let mut site = Site::new(STUDY);
    Visitor::new("Forget-me", 1).sit(&site);
    site.stop();
    let begun = "PRAGMA secure_delete = OFF; PRAGMA foreign_keys = ON;
        INSERT INTO deleted SELECT secret_hash, 0 FROM participants; DELETE FROM participants;";
    site.database().execute_batch(begun).unwrap();
    assert!(on_disk(&site, "Forget-me"));
    site.restart(STUDY);
    assert!(!on_disk(&site, "Forget-me"));
}
