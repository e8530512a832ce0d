//! What a stall, a reload, a hidden tab or a change of mind must not cost a player.

use std::{fs, path::Path, time::Duration};

use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::tempdir;

use super::{
    Bench, WON,
    online::{
        Shared, hosting, joining, open, pair, pair_at, play, settle, tap, timed_host, timed_pair,
    },
    start,
};
use crate::{GomokuOptions, platform::Event};

fn offers_undo(bench: &Bench) -> bool {
    let undo = bench.harness.get_by_label("Undo").accesskit_node();
    !undo.is_disabled()
}

#[test]
fn a_move_made_in_a_stall_is_shown_and_sent_again() {
    let (server, mut both) = pair(GomokuOptions::default());
    server.borrow_mut().is_stalled = true;
    both[0].place("h8 a1");
    assert!(both[0].shows("Sending your move h8"));
    both[0].wait(5000);
    assert!(both[0].shows("Your move h8 will be sent"));
    server.borrow_mut().is_stalled = false;
    both[0].wait(500);
    settle(&mut both);
    assert!(both[0].shows("Your opponent's turn"));
    assert_eq!(both[1].moves(), "h8");
}

#[test]
fn what_is_done_while_the_line_is_down_is_sent_when_it_is_back() {
    let (server, mut both) = pair(GomokuOptions::default());
    server.borrow_mut().go_down();
    settle(&mut both);
    both[0].place("h8");
    tap(&mut both, 1, "KeyG KeyG");
    server.borrow_mut().outage = None;
    both.iter_mut().for_each(|bench| bench.wait(500));
    settle(&mut both);
    assert!(both[0].shows("Your opponent resigned"));
    assert_eq!(both[1].moves(), "h8");
}

#[test]
fn a_move_that_the_game_went_on_without_is_named() {
    let (server, mut both) = timed_pair();
    server.borrow_mut().is_stalled = true;
    both[0].place("h8");
    let minute = Duration::from_mins(1);
    server.borrow_mut().room.as_mut().unwrap().spend(minute);
    server.borrow().tell_both();
    settle(&mut both);
    assert!(both[0].shows("White wins. Your move h8 came too late"));
}

#[test]
fn the_clocks_wait_while_the_makers_tab_is_in_the_background() {
    let server = Shared::default();
    let mut maker = timed_host(&server);
    server.borrow_mut().is_hidden = true;
    maker.wait(0);
    server.borrow_mut().is_hidden = false;
    let mut guest = open(&server, 2, None, joining());
    guest.wait(9000);
    assert!(guest.shows("Opponent: 0 won, 1:00 left") && guest.shows("The clocks start when"));
    maker.wait(0);
    guest.wait(0);
    guest.wait(9000);
    assert!(guest.shows("Opponent: 0 won, 0:51 left"));
}

#[test]
fn with_both_seats_in_one_browser_each_tab_returns_to_its_own() {
    let (server, home) = (Shared::default(), tempdir().unwrap());
    let tab = |player, start| open(&server, player, Some(home.path()), start);
    // Reading the list of rooms waits for what is being written.
    tab(1, hosting(GomokuOptions::default())).tap("KeyQ KeyI");
    let makers = server.borrow().kept_seat.clone();
    let (mut first, second) = (tab(2, joining()), tab(3, joining()));
    first.wait(9000);
    first.tap("KeyJ");
    let guests = server.borrow().kept_seat.clone();
    drop((first, second));
    for (seat, words) in [(makers, "Click to place"), (guests, "is away")] {
        for start in [joining(), start()] {
            server.borrow_mut().kept_seat.clone_from(&seat);
            assert!(tab(4, start).shows(words), "{words}");
        }
    }
    let (mut first, _second) = (tab(5, joining()), tab(6, joining()));
    first.wait(0);
    first.tap("KeyJ");
    assert!(first.shows("Click to place"), "the room was full");
}

#[test]
fn a_win_that_is_undone_in_a_room_leaves_the_score_and_the_history() {
    let home = tempdir().unwrap();
    let (_, mut both) = pair_at(Some(home.path()), GomokuOptions::default());
    play(&mut both, WON);
    tap(&mut both, 1, "KeyZ");
    tap(&mut both, 0, "KeyY");
    assert!(both[0].shows("You: 0 won"));
    both[0].tap("KeyQ KeyL");
    assert!(both[0].shows("Each game that you play is kept here"));
}

#[test]
fn a_resignation_is_final_in_a_room_and_at_one_screen() {
    let (_, mut both) = pair(GomokuOptions::default());
    play(&mut both, "h8 i9");
    assert!(both.iter().all(offers_undo));
    tap(&mut both, 1, "KeyG KeyG");
    assert!(!both.iter().any(offers_undo));

    let mut bench = Bench::open(start());
    bench.place("h8 i9");
    bench.tap("KeyG KeyG KeyZ");
    assert!(bench.shows("Black resigned") && !offers_undo(&bench));
}

#[test]
fn resetting_the_score_asks_first() {
    let mut bench = Bench::open(start());
    bench.place(WON);
    bench.tap("Digit0 Escape Digit0");
    assert!(bench.shows("Black: 1 won"));
    bench.click("Reset the score");
    assert!(bench.shows("Black: 0 won"));
}

#[test]
fn the_result_that_a_record_states_is_its_headline() {
    let mut bench = Bench::open(start());
    bench.paste("(;RE[W+R];B[hh];W[ig])");
    assert!(bench.shows("White wins. White wins by resignation"));
    bench.tap("PageUp");
    assert_eq!(bench.title(), "Gomoku: White to move");
    bench.paste("(;RE[W+]AB[aa:ae])");
    assert!(bench.shows("White wins. So the record says. On the board, under freestyle: Black"));
}

#[test]
fn a_win_that_is_undone_leaves_the_score_and_the_history() {
    let home = tempdir().unwrap();
    let mut bench = Bench::open_in(home.path(), start());
    bench.place(WON);
    bench.tap("KeyZ");
    assert!(bench.shows("Black: 0 won"));
    bench.tap("KeyL");
    assert!(bench.shows("Each game that you play is kept here"));
    bench.tap("Escape KeyR KeyL");
    assert!(bench.shows("Unfinished, 8 moves") && bench.shows("Game 1 of 1"));
}

/// White is to move, with a minute.
fn timed_game(home: &Path) -> Bench {
    let mut bench = Bench::open_in(home, start());
    bench.tap("KeyN ArrowUp ArrowRight Enter");
    bench.place("h8");
    bench
}

#[test]
fn a_reload_refunds_no_time_and_the_clock_runs_on() {
    let home = tempdir().unwrap();
    let mut bench = timed_game(home.path());
    bench.wait(20_000);
    // The history waits for the writes, and a forgotten bench makes no last one.
    bench.tap("KeyL");
    std::mem::forget(bench);
    let mut bench = Bench::open_in(home.path(), start());
    assert!(bench.shows("White: 0 won, 0:40 left"));
    bench.wait(5000);
    assert!(bench.shows("White: 0 won, 0:35 left"));
}

#[test]
fn a_second_window_that_is_left_open_loses_nobody_the_game() {
    let home = tempdir().unwrap();
    drop(timed_game(home.path()));
    let mut second = Bench::open_in(home.path(), start());
    second.send(Event::Focus { focused: true });
    second.send(Event::Focus { focused: false });
    second.wait(90_000);
    second.send(Event::Focus { focused: true });
    second.wait(1000);
    assert!(second.shows("White: 0 won, 0:59 left"));
}

#[test]
fn a_record_is_saved_with_the_result_that_it_states() {
    let home = tempdir().unwrap();
    let mut bench = Bench::open_in(home.path(), start());
    bench.paste("(;RE[W+T];B[hh])");
    bench.tap("KeyS");
    bench.type_and_enter("a.sgf");
    let saved = fs::read_to_string(home.path().join("a.sgf")).unwrap();
    assert!(saved.contains("RE[W+T]"), "{saved}");
}
