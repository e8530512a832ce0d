//! Versus against the computer, a friend, another program and by link.

use std::{fs, rc::Rc, sync::Arc, task::Poll, time::Duration};

use fourfive_blocks::{Brain, Move, Position};
use fourfive_player::OtherBot;
use fourfive_study::log::{Ending, Playback, Reason, Timeline};

use super::BenchWithHome;
use crate::{
    BlocksOptions, BlocksPage, Online,
    tests::{
        audit::{audit, audit_looks},
        network::CODE,
    },
};

fn at(page: BlocksPage) -> BlocksOptions {
    BlocksOptions {
        page: Some(page),
        ..BlocksOptions::default()
    }
}

fn menu(level: u8) -> BenchWithHome {
    BenchWithHome::open(at(BlocksPage::Versus(Some(level))))
}

/// How the one saved match ends, and the opponent's board then. The run is ended first.
fn saved(bench: BenchWithHome) -> (Ending, String) {
    let bench = bench.reopen();
    let mut files = fs::read_dir(bench.path().join("replays")).unwrap();
    let log = fs::read(files.next().unwrap().unwrap().path()).unwrap();
    let timeline = Timeline::read(&log[..]).unwrap();
    let Playback::Blocks(playback) = timeline.playback() else {
        panic!()
    };
    let (scene, _) = playback.opponent(timeline.duration()).unwrap();
    (
        timeline.ending().clone(),
        scene.grid.text_rows(20).concat().replace('.', ""),
    )
}

#[test]
fn the_computer_buries_an_idle_player_and_the_match_is_saved_with_both_boards() {
    let mut bench = menu(7);
    audit_looks("Against the computer", &mut bench);
    bench.tap("Enter");
    bench.wait(12_000);
    assert_eq!(bench.title(), "Blocks: versus");
    assert!(bench.shows("Computer, level 7") && !bench.shows("Well: You: +0"));
    audit_looks("Attack a minute", &mut bench);
    bench.tap(&"Space ".repeat(12));
    assert_eq!(bench.title(), "Blocks: you lose");
    audit_looks("Games: 0 to 1", &mut bench);
    bench.tap("KeyV End");
    assert!(bench.shows("The opponent's well") && bench.shows("Computer, level 7"));
    bench.tap("Escape Enter");
    assert!(bench.shows("1 won"));
    let (ending, board) = saved(bench);
    assert!(ending == Ending::Ended(Reason::TopOut) && !board.is_empty());
}

#[test]
fn each_friend_has_their_own_keys() {
    audit("Ready?", || {
        let mut bench = menu(1);
        bench.tap("ArrowDown ArrowDown Enter");
        bench
    });
    for (drop, title, reason) in [
        ("KeyW ", "Blocks: right wins", Reason::TopOut),
        ("ArrowUp ", "Blocks: left wins", Reason::Won),
    ] {
        let mut bench = menu(1);
        bench.tap("ArrowDown ArrowDown Enter Enter");
        bench.wait(1500);
        bench.tap(&drop.repeat(14));
        assert_eq!(bench.title(), title);
        audit_looks("Review right", &mut bench);
        bench.tap(if reason == Reason::Won {
            "KeyR KeyT"
        } else {
            "KeyT KeyR"
        });
        assert!(bench.title().starts_with("Blocks: review"));
        let (ending, board) = saved(bench);
        assert_eq!(
            (ending, board.is_empty()),
            (Ending::Ended(reason), reason == Reason::TopOut)
        );
    }
}

#[test]
fn friends_change_their_keys_and_cannot_take_each_others() {
    let mut bench = menu(1);
    bench.tap("ArrowDown ArrowDown ArrowDown Enter");
    audit_looks("Left player: ", &mut bench);
    bench.tap(&"ArrowDown ".repeat(5));
    bench.tap("Enter ArrowUp");
    assert!(bench.shows("is the other player's"));
    bench.tap("Space");
    let mut bench = bench.reopen();
    bench.tap("KeyV ArrowDown ArrowDown Enter Enter");
    bench.wait(1500);
    bench.tap(&"KeyW ".repeat(14));
    assert_eq!(bench.title(), "Blocks: versus");
    bench.tap(&"Space ".repeat(14));
    assert_eq!(bench.title(), "Blocks: right wins");
}

#[test]
fn a_level_from_the_command_line_is_not_saved() {
    let bench = menu(6);
    assert!(bench.shows("1.8 pieces a second"));
    let mut bench = bench.reopen();
    bench.tap("KeyV");
    assert!(bench.shows("0.4 pieces a second"));
}

#[test]
fn initial_hold_takes_the_first_piece_after_a_countdown() {
    for (settings, holds) in [("initial_hold = true", 1), ("", 0)] {
        let mut bench = BenchWithHome::finding("settings.toml", settings);
        bench.tap("KeyV Enter");
        bench.key("KeyC", true);
        bench.wait(2000);
        bench.key("KeyC", false);
        bench.tap(&"Space ".repeat(14));
        let bench = bench.reopen();
        let mut files = fs::read_dir(bench.path().join("replays")).unwrap();
        let log = fs::read_to_string(files.next().unwrap().unwrap().path()).unwrap();
        let is_hold =
            |line: &&str| line.contains(r#""action":"hold""#) && line.contains(r#""down":true"#);
        assert_eq!(log.lines().filter(is_hold).count(), holds);
    }
}

#[test]
fn another_program_that_forfeits_loses_with_its_reason() {
    struct Broken;
    impl Brain for Broken {
        fn begin(&mut self, _: &Position) {}
        fn poll(&mut self) -> Poll<Option<Move>> {
            Poll::Ready(None)
        }
    }
    let mut bench = BenchWithHome::open(BlocksOptions {
        other_bot: Some(OtherBot {
            command: "./mine".into(),
            launch: Arc::new(|tell| {
                tell("it hung".into());
                Box::new(Broken)
            }),
        }),
        ..at(BlocksPage::Versus(None))
    });
    bench.tap("Enter");
    bench.wait(2000);
    assert_eq!(bench.title(), "Blocks: you win");
    assert!(bench.shows("The bot forfeits: it hung."));
}

#[test]
fn two_windows_play_by_link_and_each_saves_the_match() {
    let mut host = menu(1);
    host.tap("ArrowDown ArrowDown ArrowDown ArrowDown Enter Enter");
    host.wait(100);
    let link = format!("http://192.168.1.5:4545/?game=blocks&room={CODE}");
    audit_looks(&link, &mut host);
    let mut guest = BenchWithHome::open(BlocksOptions::default());
    guest.system.borrow_mut().server = Rc::clone(&host.system.borrow().server);
    guest.system.borrow_mut().now += Duration::from_secs(1);
    guest.tap("KeyV ArrowUp Enter");
    guest.type_and_enter(&link);
    let wait = |host: &mut BenchWithHome, guest: &mut BenchWithHome, tenths| {
        for _ in 0..tenths {
            host.wait(100);
            guest.wait(100);
        }
    };
    wait(&mut host, &mut guest, 3);
    host.tap("Enter");
    wait(&mut host, &mut guest, 6);
    assert!(guest.shows("Your opponent is ready"));
    guest.tap("Enter");
    wait(&mut host, &mut guest, 25);
    assert_eq!(host.title(), "Blocks: versus");
    let seats = fs::read_to_string(host.path().join("blocks-rooms.toml")).unwrap();
    assert!(seats.contains("in_play = true"), "{seats}");
    host.tap("Space KeyQ KeyH Escape");
    wait(&mut host, &mut guest, 4);
    guest.tap(&"Space ".repeat(14));
    wait(&mut host, &mut guest, 8);
    assert_eq!(
        [host.title(), guest.title()],
        ["Blocks: you win", "Blocks: you lose"]
    );
    audit_looks("Press Enter when you are ready", &mut host);
    let ((won, full), (lost, one_piece)) = (saved(host), saved(guest));
    assert_eq!(
        (won, lost),
        (Ending::Ended(Reason::Won), Ending::Ended(Reason::TopOut))
    );
    assert!(
        full.len() > 32 && one_piece.len() == 4,
        "{full} {one_piece}"
    );
}

#[test]
fn a_link_to_the_other_game_says_so() {
    let link = format!("example.org/?room={CODE}").parse().unwrap();
    let bench = BenchWithHome::open(at(BlocksPage::Online(Online::Join(link))));
    assert!(bench.shows("This link is for Gomoku"));
}
