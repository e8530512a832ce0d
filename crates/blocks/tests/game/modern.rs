//! The `modern` rule set, with the faults that players report in other clients.

use fourfive_blocks::{Action, EndReason, EventKind, Game, Input, RuleSet, Rules};

use crate::by_hand::{last_lock, modern, ms, position, start, tap};

/// Drops an upright I down the right wall.
const DOWN_THE_WELL: &str = "c>>>>!";

/// Rows that an I completes, under a cell that keeps the board from emptying.
fn well(rows: usize) -> String {
    "#......... ".to_owned() + &"#########. ".repeat(rows)
}

fn with(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::modern();
    change(&mut rules);
    rules
}

#[test]
fn gravity_follows_the_formula_up_to_level_20_and_then_stays() {
    for level in 1..=25 {
        let game = start(with(|r| r.level = level), "", "T");
        let below = level.min(20) as i32 - 1;
        let micros = (0.8 - 0.007 * f64::from(below)).powi(below) * 1e6;
        assert_eq!(game.time_per_row().as_micros(), micros.round() as u128);
    }
}

#[test]
fn at_level_20_a_piece_lands_within_a_frame_and_can_still_slide() {
    let mut game = start(with(|r| r.level = 20), "", "O");
    game.advance(ms(16));
    assert_eq!(position(&game), (4, 0));
    game.advance(ms(500));
    tap(&mut game, "<");
    assert_eq!(position(&game), (3, 0));
}

#[test]
fn clears_score_times_the_level() {
    for (rows, points) in [(1, 100), (2, 300), (3, 500), (4, 800)] {
        let mut game = start(with(|r| r.level = 3), &well(rows), "I");
        tap(&mut game, DOWN_THE_WELL);
        let lock = last_lock(&mut game);
        assert_eq!((lock.points, lock.perfect_clear), (3 * points, false));
    }
}

#[test]
fn a_perfect_clear_adds_to_its_rows() {
    for (board, piece, keys, points) in [
        ("###....###", "I", "!", 100 + 800),
        ("####..#### ####..####", "O", "!", 300 + 1200),
        ("####..#### ####.##### ####.#####", "J", "c!", 500 + 1800),
        (&"#####.#### ".repeat(4), "I", "c!", 800 + 2000),
    ] {
        let mut game = modern(board, piece);
        tap(&mut game, keys);
        let lock = last_lock(&mut game);
        assert_eq!((lock.points, lock.perfect_clear), (points, true));
    }
}

#[test]
fn combos_and_back_to_backs_build_up_and_the_level_rises_after_the_tenth_line() {
    let mut game = modern(&well(13), "IIOII");
    for (keys, expected) in [
        (DOWN_THE_WELL, (0, false, 800, 1)),
        (DOWN_THE_WELL, (1, true, 1200 + 50, 1)),
        ("!", (0, false, 0, 1)),
        (DOWN_THE_WELL, (0, true, 1200, 2)),
        (DOWN_THE_WELL, (1, false, 2 * (100 + 50), 2)),
    ] {
        tap(&mut game, keys);
        let lock = last_lock(&mut game);
        assert_eq!(
            (lock.combo, lock.back_to_back, lock.points, game.level()),
            expected
        );
    }
}

#[test]
fn a_spin_sets_up_a_back_to_back_and_a_plain_clear_does_not() {
    for (keys, back_to_back) in [("c_c!", true), ("cc!", false)] {
        let overhang = if back_to_back { "...#......" } else { "" };
        let board = format!(
            "{overhang} ###...#### ####.##### {}",
            "#########. ".repeat(4)
        );
        let mut game = modern(&board, "TI");
        tap(&mut game, &format!("{keys}{DOWN_THE_WELL}"));
        assert_eq!(
            (game.lines(), last_lock(&mut game).back_to_back),
            (6, back_to_back)
        );
    }
}

#[test]
fn a_row_scores_1_in_a_soft_drop_2_in_a_hard_drop_and_nothing_in_a_fall() {
    let mut game = start(with(|r| r.level = 2), "", "O");
    game.advance(ms(800));
    tap(&mut game, "vvv!");
    assert_eq!(game.score(), 3 + 2 * 15);
    for soft_drop in [0, 25] {
        let mut game = start(with(|r| r.soft_drop = ms(soft_drop)), "", "O");
        game.apply(Input::press(Action::SoftDrop), ms(0));
        game.advance(ms(490));
        assert_eq!((game.score(), game.pieces()), (19, 0));
    }
}

#[test]
fn a_soft_drop_never_slows_a_fall() {
    let mut game = start(with(|r| r.level = 15), "", "O");
    game.apply(Input::press(Action::SoftDrop), ms(0));
    game.advance(ms(130));
    assert_eq!(position(&game), (4, 0));
}

#[test]
fn a_resting_piece_locks_after_half_a_second_and_fifteen_resets() {
    let mut game = modern("", "O");
    tap(&mut game, "_");
    for (count, key) in (1..=16).zip(["<", ">", "c"].into_iter().cycle()) {
        game.advance(ms(400 * count));
        tap(&mut game, key);
    }
    game.advance(ms(15 * 400 + 499));
    assert_eq!(game.pieces(), 0);
    game.advance(ms(15 * 400 + 500));
    assert_eq!(game.pieces(), 1);
}

#[test]
fn turning_for_ever_does_not_keep_a_piece_in_play() {
    for piece in ["I", "J", "L", "O", "S", "T", "Z"] {
        for key in ["c", "a", "f", "ca"] {
            let mut game = modern("", piece);
            tap(&mut game, "_");
            for step in 0..100 {
                game.advance(ms(100 * step));
                tap(&mut game, key);
            }
            assert!(game.pieces() > 0, "{piece} with {key}");
        }
    }
}

#[test]
fn das_counts_from_the_press_even_across_a_new_piece() {
    let mut game = modern("", "O");
    game.apply(Input::press(Action::Left), ms(10));
    game.apply(Input::press(Action::HardDrop), ms(100));
    for (time, column) in [(176, 4), (177, 3), (209, 3), (210, 2)] {
        game.advance(ms(time));
        assert_eq!(position(&game).0, column, "at {time}");
    }
}

#[test]
fn keys_cannot_repeat_without_any_wait() {
    let mut rules = Rules::modern();
    (rules.das, rules.arr) = (ms(0), ms(0));
    let error = rules.check().unwrap_err().to_string();
    assert!(error.starts_with("das_ms and arr_ms cannot both be 0"));
    rules.key_repeat = false;
    assert_eq!(rules.check(), Ok(()));
}

#[test]
fn a_held_right_resumes_after_a_tap_of_left_at_any_repeat_speed() {
    for (das, arr) in [(167, 33), (167, 0), (0, 33)] {
        let mut game = start(with(|r| (r.das, r.arr) = (ms(das), ms(arr))), "", "O");
        game.apply(Input::press(Action::Right), ms(0));
        game.apply(Input::press(Action::Left), ms(300));
        assert!(position(&game).0 < 8);
        game.apply(Input::release(Action::Left), ms(320));
        game.advance(ms(320 + das + arr));
        assert_eq!(position(&game).0, 8, "{das} and {arr}");
    }
}

#[test]
fn a_lock_above_the_well_ends_the_game_however_it_comes_and_nothing_follows() {
    for hard_drop in [true, false] {
        // The I fills the first column to the top. The L is hooked onto it and kicked two rows up.
        let mut game = modern(&"#......... ".repeat(16), "IL");
        tap(&mut game, "a<<<<! <<a<");
        assert_eq!((position(&game), game.ended()), ((0, 18), None));
        tap(&mut game, "c");
        assert_eq!(position(&game), (0, 21));
        game.take_events();
        if hard_drop {
            tap(&mut game, "!");
        }
        game.advance(ms(60_000));
        tap(&mut game, "h!");
        let kinds: Vec<_> = game.take_events().into_iter().map(|e| e.kind).collect();
        assert!(matches!(
            kinds[..],
            [EventKind::Lock(_), EventKind::End(EndReason::TopOut)]
        ));
        assert_eq!(game.falling(), None);
    }
}

#[test]
fn a_piece_that_cannot_appear_ends_the_game() {
    let mut game = modern("", "O");
    tap(&mut game, &"!".repeat(10));
    assert_eq!((game.pieces(), game.ended()), (10, Some(EndReason::TopOut)));
}

#[test]
fn a_sprint_ends_at_its_last_line_with_the_same_time_at_every_viewing() {
    for viewed_until in [2_000, 9_000] {
        let mut game = start(with(|r| r.line_goal = Some(6)), &well(8), "I");
        tap(&mut game, DOWN_THE_WELL);
        game.advance(ms(1234));
        tap(&mut game, DOWN_THE_WELL);
        game.advance(ms(viewed_until));
        assert_eq!(
            (game.ended(), game.now()),
            (Some(EndReason::Goal), ms(1234))
        );
        assert_eq!((game.lines(), game.falling()), (8, None));
    }
}

#[test]
fn seed_0_is_a_seed() {
    let previews = |seed| {
        let game = Game::new(Rules::modern(), &RuleSet::Modern.dealer(), seed).unwrap();
        game.previews().collect::<Vec<_>>()
    };
    assert_eq!((previews(0), previews(0).len()), (previews(0), 5));
    assert_ne!(previews(0), previews(1));
}

#[test]
fn hold_is_open_again_after_a_lock() {
    let mut game = modern("", "TO");
    let open = ["", "h", "!"].map(|keys| {
        tap(&mut game, keys);
        game.may_hold()
    });
    assert_eq!(open, [true, false, true]);
}

#[test]
fn a_mistyped_rule_set_gets_a_suggestion() {
    assert_eq!("NES".parse(), Ok(RuleSet::Nes));
    let error = "modren".parse::<RuleSet>().unwrap_err().to_string();
    assert_eq!(
        error,
        r#"unknown rule set "modren"; did you mean "modern"?"#
    );
}
