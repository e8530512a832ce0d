use std::{collections::BTreeMap, thread};

use fourfive_store::PlayerFiles;

type Counts = BTreeMap<String, u32>;

#[test]
fn runs_that_write_at_once_lose_no_change() {
    let home = tempfile::tempdir().unwrap();
    let files = || PlayerFiles::at(home.path(), home.path());
    let count = |counts: &mut Counts| *counts.entry("games".into()).or_default() += 1;
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..5).for_each(|_| assert_eq!(files().bests.update(count), Ok(None))));
        }
    });
    assert_eq!(files().bests.read::<Counts>().unwrap()["games"], 20);
}
