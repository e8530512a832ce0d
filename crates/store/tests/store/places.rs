//! Permuted blocks in a data folder.

use std::{fs, path::Path, thread};

use fourfive_store::{Applicant, StoreError, admit, release_slot};
use fourfive_study::{Placement, Study};

use crate::lab::{person, sit, study};

fn trial() -> Study {
    study(
        "group = [{ name = 'g' }, { name = 'h' }]
        allocation = { method = 'blocks', block_sizes = [4] }",
    )
}

fn place(data: &Path, id: &str) -> Result<Placement, StoreError> {
    let study = trial();
    admit(data, &study, person(id))?.0.take_slot(&study, None)
}

#[test]
fn machines_that_ask_at_once_fill_whole_blocks_and_asking_again_changes_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let ask = |n: u32| place(dir.path(), &format!("P{n}")).unwrap();
    let mut places: Vec<_> = thread::scope(|scope| {
        let asking: Vec<_> = (0..12).map(|n| scope.spawn(move || ask(n))).collect();
        asking.into_iter().map(|one| one.join().unwrap()).collect()
    });
    assert_eq!(places, (0..12).map(ask).collect::<Vec<_>>());
    places.sort_by_key(|given| given.place);
    for (before, block) in (0..).step_by(4).zip(places.chunks(4)) {
        let mut slots: Vec<_> = block.iter().map(|given| given.slot.unwrap()).collect();
        slots.sort_unstable();
        assert_eq!(slots, [1, 2, 3, 4].map(|slot| before + slot));
    }
}

#[test]
fn with_screening_slots_go_in_turn_to_those_who_pass() {
    let text = "name = 's'\ncondition = [{ name = 'a' }]\nstep = [
        { type = 'end', when = 'participant == \"A\"', outcome = 'screened-out', text = 'Bye' },
        { type = 'games' },
    ]";
    let study = Study::parse(text.as_bytes(), &|_| unreachable!());
    let (dir, study) = (tempfile::tempdir().unwrap(), study.unwrap().study);
    let sit = |id| sit(dir.path(), &study, id, 0, 9).unwrap();
    let [_, waiting, passed] = ["A", "B", "C"].map(sit);
    let slots = [&passed, &waiting, &passed].map(|who| who.take_slot(&study, None).unwrap().slot);
    assert_eq!(slots, [Some(1), Some(2), Some(1)]);
}

#[test]
fn a_stored_block_is_filled_up_and_a_lost_place_stops_the_drawing() {
    let dir = tempfile::tempdir().unwrap();
    let folder = dir.path().join(".slots/s/places");
    fs::create_dir_all(&folder).unwrap();
    // Never edit it: it stands for those in use.
    let sample =
        r#"{"participant":"A","slot":1,"stratum":null,"place":1,"block_size":2,"left":[0,1]}"#;
    fs::write(folder.join("1"), sample).unwrap();
    let given = place(dir.path(), "B").unwrap();
    assert_eq!((given.slot, given.place), (Some(2), Some(2)));
    fs::remove_file(folder.join("1")).unwrap();
    assert!(matches!(place(dir.path(), "C"), Err(StoreError::Io { .. })));
}

#[test]
fn a_place_is_neither_released_nor_drawn_in_a_pack() {
    let dir = tempfile::tempdir().unwrap();
    place(dir.path(), "A").unwrap();
    let id = "A".parse().unwrap();
    let released = release_slot(dir.path(), None, &id);
    assert_eq!(released, Err(StoreError::PlaceStays(id)));
    let packed = Applicant {
        draws_slot: true,
        ..person("B")
    };
    let refusal = admit(dir.path(), &trial(), packed).err();
    assert_eq!(refusal, Some(StoreError::BlocksInPack));
}
