use std::fs;

use fourfive_server::{Config, Server};

use crate::{
    site::{STUDY, Site, study},
    visitor::Visitor,
};

fn refusal(config: Config) -> String {
    Server::start(config).err().unwrap().to_string()
}

#[test]
fn a_database_of_version_1_opens_and_its_participant_goes_on() {
    let mut site = Site::stopped();
    let sample = fs::read_to_string("tests/studies/version-1.sql").unwrap();
    site.database().execute_batch(&sample).unwrap();
    site.restart(STUDY);
    let before = site.download();
    assert_eq!(Vec::from_iter(before.keys()), ["P1/session.jsonl"]);
    Visitor::new("P1", 1).sit(&site);
    site.await_page("", "P1 Completed 1 left");
    site.await_page("", "The end 2 of 2");
    assert!(site.download()["P1/session.jsonl"].starts_with(&before["P1/session.jsonl"]));
}

#[test]
fn a_newer_database_or_another_file_is_refused_and_left_as_it_is() {
    let site = Site::stopped();
    let file = site.data().join("server.sqlite");
    site.database()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let (newer, other) = (fs::read(&file).unwrap(), b"some notes\n".repeat(20));
    for (bytes, words) in [(newer, "has version 99"), (other, "not a database")] {
        fs::write(&file, &bytes).unwrap();
        let refusal = refusal(Config::new(site.data()));
        assert!(refusal.contains(words), "{refusal}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_data_folder_takes_one_server_at_a_time_and_is_left_without_a_wal() {
    let mut site = Site::new(STUDY);
    Visitor::new("P1", 1).sit(&site);
    assert!(refusal(Config::new(site.data())).contains("another server is using"));
    let wal = site.data().join("server.sqlite-wal");
    assert!(wal.exists());
    site.stop();
    assert!(!wal.exists());
}

#[test]
fn two_studies_cannot_share_a_name() {
    let site = Site::stopped();
    let mut config = Config::new(site.data());
    config.studies = vec![study(STUDY), study(&STUDY.replace("\"s\"", "\"S\""))];
    assert!(refusal(config).contains("two studies are named"));
}
