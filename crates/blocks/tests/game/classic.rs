use std::time::Duration;

use fourfive_blocks::{Action, Board, Cell, DealerSpec, EndReason, EventKind, Game, Input, Rules};

use crate::by_hand::{assert_board, classic, ms, position, start, tap};

/// The falling piece's 4x4 box while it is where it appeared.
fn spawn_box(game: &Game) -> String {
    let cells = game.falling().unwrap().cells();
    let row = |y| (3..7).map(move |x| cells.iter().any(|c| (c.x, c.y) == (x, y)));
    let rows = (16..20)
        .rev()
        .map(|y| row(y).map(|on| if on { '#' } else { '.' }).collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[test]
fn each_piece_turns_through_its_orientations_both_ways() {
    let table: [(&str, &[&str]); 7] = [
        ("I", &[".#.. .#.. .#.. .#..", ".... #### .... ...."]),
        ("Z", &[".... ##.. .##. ....", "..#. .##. .#.. ...."]),
        ("S", &[".... ..## .##. ....", ".#.. .##. ..#. ...."]),
        (
            "J",
            &[
                ".##. .#.. .#.. ....",
                "#... ###. .... ....",
                ".#.. .#.. ##.. ....",
                ".... ###. ..#. ....",
            ],
        ),
        (
            "L",
            &[
                ".##. ..#. ..#. ....",
                ".... .### .#.. ....",
                "..#. ..#. ..## ....",
                "...# .### .... ....",
            ],
        ),
        (
            "T",
            &[
                ".#.. ###. .... ....",
                ".#.. ##.. .#.. ....",
                ".... ###. .#.. ....",
                ".#.. .##. .#.. ....",
            ],
        ),
        ("O", &[".##. .##. .... ...."]),
    ];
    for (piece, drawings) in table {
        let mut game = classic("", piece);
        for drawing in drawings {
            assert_eq!(spawn_box(&game), *drawing, "{piece}");
            tap(&mut game, "a");
        }
        for drawing in drawings.iter().rev() {
            tap(&mut game, "c");
            assert_eq!(spawn_box(&game), *drawing, "{piece}");
        }
    }
}

#[test]
fn a_turn_into_the_wall_is_refused_without_a_kick() {
    let mut game = classic("", "I");
    tap(&mut game, "<<<<<<< a");
    assert_eq!(position(&game), (0, 16));
    assert_eq!(game.falling().unwrap().orientation(), 0);
}

#[test]
fn a_held_sideways_key_moves_once() {
    let mut game = classic("", "O");
    game.apply(Input::press(Action::Left), ms(0));
    game.advance(ms(2000));
    assert_eq!(position(&game).0, 3);
}

#[test]
fn gravity_follows_the_level() {
    let levels = [
        (1, 480),
        (2, 240),
        (3, 160),
        (4, 120),
        (5, 80),
        (6, 80),
        (7, 40),
        (99, 40),
    ];
    for (level, per_row) in levels {
        let mut rules = Rules::classic();
        rules.level = level;
        let mut game = start(rules, "", "O");
        game.advance(ms(per_row) - Duration::from_micros(1));
        assert_eq!(position(&game).1, 18);
        game.advance(ms(per_row));
        assert_eq!(position(&game).1, 17, "level {level}");
    }
}

#[test]
fn the_gravity_timer_restarts_with_each_piece() {
    let mut game = classic("", "O");
    game.apply(Input::press(Action::HardDrop), ms(400));
    assert_eq!(game.next_change(), Some(ms(880)));
}

#[test]
fn a_piece_locks_only_when_a_step_down_fails() {
    let mut game = classic("", "O");
    game.advance(ms(19 * 480 - 1));
    assert_eq!((position(&game), game.pieces()), ((4, 0), 0));
    game.advance(ms(19 * 480));
    assert_eq!(game.pieces(), 1);
}

#[test]
fn at_equal_times_gravity_comes_before_a_key() {
    let mut game = classic("", "O");
    game.apply(Input::press(Action::Left), ms(19 * 480));
    assert_board(&game, "....OO.... ....OO....");
    assert_eq!(position(&game), (3, 18));
}

#[test]
fn down_steps_at_once_then_every_40_ms_until_released() {
    let mut game = classic("", "O");
    game.apply(Input::press(Action::SoftDrop), ms(10));
    assert_eq!(position(&game).1, 17);
    game.advance(ms(89));
    assert_eq!(position(&game).1, 16);
    game.apply(Input::release(Action::SoftDrop), ms(90));
    game.advance(ms(479));
    assert_eq!(position(&game).1, 15);
}

#[test]
fn each_new_piece_needs_a_fresh_press_of_down() {
    let mut game = classic("", "O");
    game.apply(Input::press(Action::SoftDrop), ms(0));
    game.advance(ms(1100));
    assert_eq!((game.pieces(), position(&game).1), (1, 18));
}

#[test]
fn clearing_n_rows_scores_n_squared_and_the_level_stays() {
    for rows in 1..=4 {
        let mut game = classic(&"####.##### ".repeat(rows), "I");
        tap(&mut game, "!");
        assert_eq!(
            (game.lines(), game.score()),
            (rows as u32, (rows * rows) as u64)
        );
        assert_eq!(game.level(), 1);
    }
}

#[test]
fn rows_that_are_apart_clear_together() {
    let mut game = classic("####.##### JJ........ ####.##### LLL..#####", "I");
    tap(&mut game, "!");
    assert_board(&game, "JJ..I..... LLL.I#####");
}

#[test]
fn a_locked_i_piece_stays_on_the_board() {
    let mut game = classic("", "IO");
    tap(&mut game, "a! !");
    assert_board(&game, "....OO.... ....OO.... ...IIII...");
}

#[test]
fn the_preview_is_the_piece_dealt_next() {
    for dealer in DealerSpec::presets() {
        let mut game = Game::new(Rules::classic(), &dealer, 3).unwrap();
        for keys in ["<<<<!", "!", ">>>>!", "<<!", ">>!", "<<<<!", "!", ">>>>!"] {
            let shown: Vec<_> = game.previews().collect();
            tap(&mut game, keys);
            assert_eq!(shown, [game.falling().unwrap().piece()], "{dealer}");
        }
    }
}

#[test]
fn the_top_rows_clear() {
    let pile = "#########. ".to_owned() + &".######### ".repeat(15);
    let mut game = classic(&pile, "O");
    tap(&mut game, "<<<<! <<<<! >>>>! >>>>! <<! <<! >>! >>! !");
    assert_eq!(game.lines(), 2);
    tap(&mut game, "!");
    assert_eq!(game.lines(), 4);
    assert_board(&game, &pile);

    let mut full: Board = "###. ###. ###. ###. #.#.".parse().unwrap();
    assert_eq!(
        full.place([1, 2, 3, 4].map(|y| Cell { x: 3, y })),
        Some(0b11110)
    );
    assert_eq!(full, ".... .... .... .... #.#.".parse().unwrap());
}

#[test]
fn the_top_rows_move_down_and_leave_no_copy() {
    let mut game = classic(&("#......... ".repeat(15) + "#########."), "I");
    tap(&mut game, "<<<<! >>>>>!");
    let rows = "I......... ".repeat(4) + &"#......... ".repeat(12) + &"#........I ".repeat(3);
    assert_board(&game, &rows);
}

#[test]
fn the_game_ends_when_a_new_piece_has_no_room_and_nothing_follows() {
    let mut game = classic("", "O");
    tap(&mut game, &"!".repeat(9));
    assert_eq!(game.ended(), None);
    tap(&mut game, "!");
    let events = game.take_events();
    assert!(matches!(
        events[events.len() - 2].kind,
        EventKind::Piece { .. }
    ));
    assert_eq!(
        events[events.len() - 1].kind,
        EventKind::End(EndReason::TopOut)
    );
    tap(&mut game, "<!");
    game.advance(ms(5000));
    assert_eq!(
        (game.take_events(), game.now(), game.falling()),
        (vec![], ms(0), None)
    );
}

#[test]
fn rules_survive_being_stored() {
    let mut rules = Rules::classic();
    rules.das = Duration::from_micros(16 * 16_639);
    rules.starting_board = Some("#.TTT.....".parse().unwrap());
    let text = serde_json::to_string(&rules).unwrap();
    assert!(text.contains(r#""das_ms":266.224,"arr_ms":50,"#), "{text}");
    assert_eq!(serde_json::from_str::<Rules>(&text).unwrap(), rules);
}
