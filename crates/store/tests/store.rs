//! Participants' folders on a real disk.

use std::{fs, io::Read, path::Path, sync::mpsc};

use fourfive_store::{Folder, StoreError, Writer};
use fourfive_study::{Output, log::LogFile};

fn create(data: &Path, id: &str) -> Result<Folder, StoreError> {
    Folder::create(data, &id.parse().unwrap())
}

fn append(file: LogFile, line: &str) -> Output {
    Output::Append(file, line.into())
}

const GAME: LogFile = LogFile::Game {
    number: 1,
    attempt: 1,
};

#[test]
fn an_id_is_taken_in_every_letter_case_and_by_its_zip() {
    let data = tempfile::tempdir().unwrap();
    create(data.path(), "Ab1").unwrap();
    fs::write(data.path().join("sent.zip"), "").unwrap();
    for id in ["Ab1", "aB1", "SENT"] {
        assert!(
            matches!(create(data.path(), id), Err(StoreError::Taken(_))),
            "{id}"
        );
    }
}

#[test]
fn a_data_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = create(&file.path().join("data"), "P1")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with(&format!("cannot create {}", file.path().display())),
        "{error}"
    );
}

#[test]
fn records_reach_their_files_and_the_zip() {
    let data = tempfile::tempdir().unwrap();
    let folder = create(data.path(), "P1").unwrap();
    let writer = Writer::start(&folder, || {});
    writer.send(vec![
        append(GAME, "a\n"),
        append(LogFile::Session, "s\n"),
        append(GAME, "b\n"),
    ]);
    writer.send(vec![append(GAME, "c\n"), Output::Sync(GAME)]);
    writer.finish().unwrap();
    let zip = folder.pack().unwrap();
    assert_eq!(zip, data.path().join("P1.zip"));
    let mut archive = zip::ZipArchive::new(fs::File::open(zip).unwrap()).unwrap();
    let mut text = String::new();
    archive
        .by_name("P1/game-01.jsonl")
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    assert_eq!((text.as_str(), archive.len()), ("a\nb\nc\n", 2));
}

#[test]
fn a_file_that_exists_is_never_written_to() {
    let data = tempfile::tempdir().unwrap();
    let folder = create(data.path(), "P1").unwrap();
    let path = folder.path().join("game-01.jsonl");
    fs::write(&path, "kept").unwrap();
    let (wake, woken) = mpsc::channel();
    let writer = Writer::start(&folder, move || wake.send(()).unwrap());
    writer.send(vec![append(GAME, "a\n")]);
    woken.recv().unwrap();
    assert!(
        writer
            .failure()
            .unwrap()
            .to_string()
            .contains("game-01.jsonl")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "kept");
}
