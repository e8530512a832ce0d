//! The `nes` rule set and dealer.

use std::time::Duration;

use fourfive_blocks::{Action, Board, DealerSpec, Game, Input, Rng, Rules};

use crate::by_hand::{last_lock, position, start, tap};

fn frames(count: u64) -> Duration {
    Duration::from_micros(16_639 * count)
}

fn nes(level: u32, board: &str, pieces: &str) -> Game {
    let mut rules = Rules::nes();
    rules.level = level;
    start(rules, board, pieces)
}

/// Lets time pass until the piece has locked and the next has appeared.
fn let_fall(game: &mut Game) {
    let pieces = game.pieces();
    while game.pieces() == pieces || game.falling().is_none() {
        game.advance(game.next_change().unwrap());
    }
}

#[test]
fn each_level_has_its_frames_per_row() {
    for level in 0..40 {
        let expected = match level {
            0..=8 => 48 - 5 * u64::from(level),
            9 => 6,
            10..=12 => 5,
            13..=15 => 4,
            16..=18 => 3,
            19..=28 => 2,
            _ => 1,
        };
        assert_eq!(nes(level, "", "T").time_per_row(), frames(expected));
    }
}

#[test]
fn pieces_appear_flat_side_up_and_turn_right_handed() {
    // Columns 3 to 6 of the top three visible rows and the two hidden ones.
    for (piece, keys, drawing) in [
        ("T", "", ".... .... .TTT ..T. ...."),
        ("T", "c", ".... ..T. .TT. ..T. ...."),
        ("T", "a", ".... ..T. ..TT ..T. ...."),
        ("T", "cc", ".... ..T. .TTT .... ...."),
        ("J", "", ".... .... .JJJ ...J ...."),
        ("J", "c", ".... ..J. ..J. .JJ. ...."),
        ("J", "cc", ".... .J.. .JJJ .... ...."),
        ("J", "a", ".... ..JJ ..J. ..J. ...."),
        ("L", "", ".... .... .LLL .L.. ...."),
        ("L", "c", ".... .LL. ..L. ..L. ...."),
        ("L", "cc", ".... ...L .LLL .... ...."),
        ("L", "a", ".... ..L. ..L. ..LL ...."),
        ("S", "cc", ".... .... ..SS .SS. ...."),
        ("S", "a", ".... ..S. ..SS ...S ...."),
        ("Z", "", ".... .... .ZZ. ..ZZ ...."),
        ("Z", "c", ".... ...Z ..ZZ ..Z. ...."),
        ("I", "", ".... .... IIII .... ...."),
        ("I", "a", "..I. ..I. ..I. ..I. ...."),
        ("O", "c", ".... .... .OO. .OO. ...."),
    ] {
        let mut game = nes(0, "", piece);
        tap(&mut game, keys);
        let cells = game.falling().unwrap().cells().map(|cell| (cell.x, cell.y));
        let letter = |x, y| if cells.contains(&(x, y)) { piece } else { "." };
        let row = |y| (3..7).map(|x| letter(x, y)).collect::<String>();
        assert_eq!([21, 20, 19, 18, 17].map(row).join(" "), drawing);
    }
}

#[test]
fn there_is_no_kick_hold_or_hard_drop() {
    let mut game = nes(0, "", "I");
    tap(&mut game, "c<<<<<");
    let at_the_wall = game.falling();
    tap(&mut game, "ch!f");
    assert_eq!((game.falling(), game.held()), (at_the_wall, None));
}

#[test]
fn a_held_key_repeats_after_16_frames_and_then_every_6() {
    let mut game = nes(0, "", "O");
    game.apply(Input::press(Action::Right), frames(1));
    for (frame, column) in [(16, 5), (17, 6), (22, 6), (23, 7), (29, 8)] {
        game.advance(frames(frame));
        assert_eq!(position(&game).0, column, "at {frame}");
    }
}

#[test]
fn soft_drop_takes_2_frames_a_row_and_scores_if_it_is_held_to_the_lock() {
    let mut game = nes(9, "", "O");
    tap(&mut game, "vvv");
    game.apply(Input::press(Action::SoftDrop), frames(0));
    game.advance(frames(20));
    assert_eq!(position(&game).1, 18 - 3 - 11);
    let_fall(&mut game);
    assert_eq!((game.score(), game.now()), (15, frames(30 + 10)));
    game.advance(frames(45));
    assert_eq!(position(&game).1, 18, "the next piece needs a fresh press");
}

#[test]
fn clears_score_by_level_and_delay_the_next_piece() {
    for (rows, points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        let mut game = nes(19, &"#####.#### ".repeat(rows), "I");
        tap(&mut game, "c");
        let_fall(&mut game);
        assert_eq!(game.now(), frames(2 * 19 + 10 + 20));
        assert_eq!(last_lock(&mut game).points, 20 * points);
    }
}

#[test]
fn a_higher_starting_level_lasts_longer_and_the_clear_that_raises_it_scores_at_the_new_one() {
    for (level, first_rise) in [
        (0, 10),
        (5, 60),
        (9, 100),
        (12, 100),
        (15, 100),
        (16, 110),
        (18, 130),
        (19, 140),
    ] {
        let mut rules = Rules::nes();
        // Every piece clears a line.
        (rules.width, rules.level) = (4, level);
        let mut game = start(rules, "", "I");
        for risen in [1, 2] {
            while game.level() < level + risen {
                let_fall(&mut game);
            }
            assert_eq!(game.lines(), first_rise + 10 * (risen - 1), "from {level}");
            assert_eq!(
                last_lock(&mut game).points,
                u64::from(40 * (level + risen + 1))
            );
        }
    }
}

#[test]
fn the_dealer_repeats_a_piece_once_in_28_and_deals_each_other_9_times_in_56() {
    let (mut dealer, mut rng) = (DealerSpec::Nes.build().unwrap(), Rng::new(3));
    let mut deal = || dealer.deal(&Board::new(10, 20), &mut rng).piece as usize;
    let (mut pairs, mut last) = ([[0u32; 7]; 7], deal());
    for _ in 0..7 * 56 * 500 {
        let next = deal();
        pairs[std::mem::replace(&mut last, next)][next] += 1;
    }
    for (first, counts) in pairs.into_iter().enumerate() {
        for (second, count) in counts.into_iter().enumerate() {
            let expected: u32 = if first == second { 2 * 500 } else { 9 * 500 };
            assert!(count.abs_diff(expected) < 4 * expected.isqrt(), "{pairs:?}");
        }
    }
}
