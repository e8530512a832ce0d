use fourfive_protocol::RoomGame;
use std::{fs, thread};

use fourfive_player::{GomokuState, PastGame, PlayerFiles, Setup};
use tempfile::tempdir;

use crate::{best, home_with, open};

#[test]
fn runs_that_write_at_once_lose_no_change() {
    let home = tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let files = open(&home);
                (0..5).for_each(|_| {
                    files.edit_seats(RoomGame::Gomoku, |seats| seats.server.push('x'))
                });
            });
        }
    });
    assert_eq!(open(&home).seats(RoomGame::Gomoku).server.len(), 20);
}

#[test]
fn each_file_of_a_later_format_is_refused_and_left_as_it_is() {
    let check = |name: &str, write: fn(&PlayerFiles)| {
        let later = "format = 2\ngames = 'many'\n";
        let home = home_with(name, later);
        let files = open(&home);
        write(&files);
        assert_eq!(files.past_games(), []);
        let refusal = files.take_notices().remove(0);
        assert!(refusal.contains("not saved") && refusal.contains("from a newer fourfive"));
        assert_eq!(fs::read_to_string(home.path().join(name)).unwrap(), later);
    };
    check("settings.toml", |files| files.edit_settings(|_| {}));
    check("bests.toml", |files| files.add_best(best(1), String::new()));
    check("gomoku.toml", |files| {
        files.save_gomoku(GomokuState::default())
    });
    check("gomoku-puzzles.toml", |files| files.edit_puzzles(|_| {}));
    check("gomoku-rooms.toml", |files| {
        files.edit_seats(RoomGame::Gomoku, |_| {})
    });
    check("gomoku-history/game-1.toml", |files| {
        let setup = Setup::default();
        let game = PastGame::new(&jiff::ZonedDateTime::now(), setup, setup.contest());
        files.save_past_game("1".into(), game);
    });
}

#[cfg(unix)]
#[test]
fn damaged_settings_behind_a_link_are_replaced_where_they_are() {
    let home = home_with("mine/own.toml", "das_ms = [");
    let link = home.path().join("settings.toml");
    std::os::unix::fs::symlink("mine/own.toml", &link).unwrap();
    open(&home).edit_settings(|settings| settings.classic_key_repeat = true);
    assert!(link.is_symlink() && open(&home).settings().classic_key_repeat);
    let aside = home.path().join("mine/own.damaged-1.toml");
    assert_eq!(fs::read_to_string(aside).unwrap(), "das_ms = [");
}
