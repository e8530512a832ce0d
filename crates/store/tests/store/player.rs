use std::{collections::BTreeMap, fs, thread};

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

#[test]
fn each_file_of_a_later_format_is_refused_and_left_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let files = PlayerFiles::at(home.path(), home.path());
    fs::create_dir(home.path().join("gomoku-history")).unwrap();
    for (name, file) in [
        ("settings.toml", &files.settings),
        ("bests.toml", &files.bests),
        ("gomoku.toml", &files.gomoku),
        ("gomoku-rooms.toml", &files.rooms),
        ("gomoku-history/game-1.toml", &files.past_game("1")),
    ] {
        let (path, later) = (home.path().join(name), "format = 2\ngames = 'many'\n");
        fs::write(&path, later).unwrap();
        assert_eq!(file.set_aside_if_damaged::<Counts>(), Ok(None));
        let refusal = file.update(Counts::clear).unwrap_err().to_string();
        assert!(refusal.contains("from a newer fourfive"), "{refusal}");
        assert_eq!(fs::read_to_string(path).unwrap(), later);
    }
}
