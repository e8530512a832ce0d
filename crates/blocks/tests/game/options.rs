//! The rules that the classic set leaves switched off.

use fourfive_blocks::{Action, EndReason, EventKind, Input, Piece, Rules};

use crate::by_hand::{assert_board, ms, position, start, tap};

fn with(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::classic();
    change(&mut rules);
    rules
}

#[test]
fn key_repeat_counts_from_the_press() {
    let mut game = start(with(|r| r.key_repeat = true), "", "O");
    game.apply(Input::press(Action::Left), ms(100));
    for (time, column) in [(269, 3), (270, 2), (319, 2), (320, 1), (999, 0)] {
        game.advance(ms(time));
        assert_eq!(position(&game).0, column, "at {time}");
    }
}

#[test]
fn right_resumes_after_a_tap_of_left() {
    let mut game = start(with(|r| r.key_repeat = true), "", "O");
    game.apply(Input::press(Action::Right), ms(0));
    tap(&mut game, "<");
    game.advance(ms(400));
    assert_eq!(position(&game).0, 8);
}

#[test]
fn repeats_without_a_delay_go_all_the_way_also_for_the_next_piece() {
    let mut game = start(with(|r| (r.key_repeat, r.arr) = (true, ms(0))), "", "O");
    game.apply(Input::press(Action::Right), ms(0));
    game.advance(ms(170));
    tap(&mut game, "!");
    assert_eq!(position(&game).0, 8);
    assert_board(&game, "........OO ........OO");
}

#[test]
fn moves_restart_the_lock_delay_only_so_often() {
    let mut game = start(
        with(|r| (r.lock_delay, r.lock_resets) = (ms(500), 2)),
        "",
        "O",
    );
    tap(&mut game, &"v".repeat(25));
    for time in [400, 800, 1200] {
        game.advance(ms(time));
        tap(&mut game, "<");
    }
    assert_eq!((game.pieces(), game.next_change()), (0, Some(ms(1300))));
    game.advance(ms(1300));
    assert_board(&game, ".OO....... .OO.......");
}

#[test]
fn a_piece_pushed_off_a_ledge_falls_again() {
    let mut game = start(with(|r| r.lock_delay = ms(100)), "....#.....", "O");
    tap(&mut game, &("v".repeat(17) + ">"));
    game.advance(ms(580));
    assert_board(&game, ".....OO... ....#OO...");
}

#[test]
fn the_next_piece_waits_longer_after_a_clear() {
    let rules = with(|r| (r.entry_delay, r.clear_delay) = (ms(100), ms(300)));
    let mut game = start(rules, "####..####", "O");
    tap(&mut game, "!");
    assert_eq!((game.falling(), game.next_change()), (None, Some(ms(400))));
    game.advance(ms(400));
    tap(&mut game, "!");
    assert_eq!(game.next_change(), Some(ms(500)));
}

#[test]
fn hold_swaps_once_per_piece() {
    let mut game = start(with(|r| r.hold = true), "", "TOS");
    tap(&mut game, "hh");
    assert_eq!(
        (game.falling().unwrap().piece(), game.held()),
        (Piece::O, Some(Piece::T))
    );
    tap(&mut game, "!h");
    assert_eq!(
        (game.falling().unwrap().piece(), game.held()),
        (Piece::T, Some(Piece::S))
    );
    let last = game.take_events().pop().unwrap();
    assert!(matches!(
        last.kind,
        EventKind::Piece {
            from_hold: true,
            ..
        }
    ));
}

#[test]
fn actions_that_the_rules_lack_do_nothing() {
    let mut game = start(with(|r| r.hard_drop = false), "", "TO");
    tap(&mut game, "h!");
    assert_eq!((game.held(), game.pieces()), (None, 0));
}

#[test]
fn a_timed_game_restarts_after_a_top_out_and_ends_on_time() {
    let rules = with(|r| (r.time_limit, r.restart_on_top_out) = (Some(ms(1000)), true));
    let mut game = start(rules, "#.........", "O");
    tap(&mut game, &"!".repeat(10));
    assert_board(&game, "#.........");
    game.advance(ms(5000));
    assert_eq!(
        (game.ended(), game.now(), game.pieces()),
        (Some(EndReason::Time), ms(1000), 10)
    );
}

#[test]
fn unplayable_rules_are_refused_by_name() {
    let board = |text: &str| with(|r| r.starting_board = Some(text.parse().unwrap()));
    for (rules, message) in [
        (with(|r| r.level = 0), "level must be from 1 to 99, not 0"),
        (with(|r| r.width = 17), "width must be from 4 to 16, not 17"),
        (
            with(|r| r.restart_on_top_out = true),
            "restart_on_top_out needs a time limit",
        ),
        (board("##"), "starting_board has 2 columns"),
        (board("##########"), "starting_board has a full row"),
        (
            board(&"#......... ".repeat(17)),
            "starting_board may be 16 rows high at most",
        ),
    ] {
        let error = rules.check().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
