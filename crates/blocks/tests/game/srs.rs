//! Where pieces appear, kick and spin under the Super Rotation System.

use fourfive_blocks::{Rules, Spin};

use crate::by_hand::{assert_board, last_lock, modern, position, start, tap};

const TRIPLE_SLOT: &str = "##........
                           #.........
                           #.########
                           #..#######
                           #.########";

#[test]
fn pieces_appear_facing_north_with_their_centre_in_the_top_visible_row() {
    for (piece, column) in [("I", 3), ("O", 4), ("T", 3), ("S", 3), ("J", 3)] {
        assert_eq!(position(&modern("", piece)), (column, 19), "{piece}");
    }
}

#[test]
fn each_piece_turns_clockwise_through_north_east_south_and_west() {
    #[rustfmt::skip]
    let turns = [
        ("I", ["...IIII", ".....I. .....I. .....I. .....I.", "...IIII", "....I.. ....I.. ....I.. ....I.."]),
        ("J", ["...J... ...JJJ.", "....JJ. ....J.. ....J..", "...JJJ. .....J.", "....J.. ....J.. ...JJ.."]),
        ("L", [".....L. ...LLL.", "....L.. ....L.. ....LL.", "...LLL. ...L...", "...LL.. ....L.. ....L.."]),
        ("O", ["....OO. ....OO."; 4]),
        ("S", ["....SS. ...SS..", "....S.. ....SS. .....S.", "....SS. ...SS..", "...S... ...SS.. ....S.."]),
        ("T", ["....T.. ...TTT.", "....T.. ....TT. ....T..", "...TTT. ....T..", "....T.. ...TT.. ....T.."]),
        ("Z", ["...ZZ.. ....ZZ.", ".....Z. ....ZZ. ....Z..", "...ZZ.. ....ZZ.", "....Z.. ...ZZ.. ...Z..."]),
    ];
    for (piece, drawings) in turns {
        for (count, drawing) in drawings.into_iter().enumerate() {
            let mut game = modern("", piece);
            tap(&mut game, &("c".repeat(count) + "!"));
            assert_board(&game, &(drawing.replace(' ', "... ") + "..."));
        }
    }
}

#[test]
fn the_floor_kicks_a_piece_up_and_a_wall_kicks_it_in() {
    for (piece, keys, drawing) in [
        ("T", "_c", "...T...... ...TT..... ...T......"),
        ("T", "_a", ".....T.... ....TT.... .....T...."),
        ("T", "_f", "...TTT.... ....T....."),
        ("I", "_c", "......I... ......I... ......I... ......I..."),
        ("I", "_a", "...I...... ...I...... ...I...... ...I......"),
        ("I", "c<<<<<c", "IIII......"),
        ("I", "c>>>>a", "......IIII"),
        ("L", "a>>>>>c", ".........L .......LLL"),
    ] {
        let mut game = modern("", piece);
        tap(&mut game, &format!("{keys}!"));
        assert_board(&game, drawing);
    }
}

#[test]
fn the_last_kick_takes_a_t_down_and_not_up() {
    let mut game = modern(TRIPLE_SLOT, "T");
    tap(&mut game, "_<<c");
    assert_eq!(position(&game), (1, 0));
    tap(&mut game, "!");
    assert_board(&game, "##........ #.........");
}

#[test]
fn a_turn_with_no_room_at_any_kick_is_refused() {
    let mut game = modern(&"#####.#### ".repeat(8), "I");
    tap(&mut game, "c_");
    let upright = game.falling();
    for key in ["c", "a"] {
        tap(&mut game, key);
        assert_eq!(game.falling(), upright);
    }
}

#[test]
fn a_turn_just_after_the_piece_appears_may_use_the_hidden_rows() {
    let mut game = modern("", "I");
    tap(&mut game, "c");
    let cells = game.falling().unwrap().cells();
    assert_eq!(
        cells.map(|cell| (cell.x, cell.y)),
        [(5, 20), (5, 19), (5, 18), (5, 17)]
    );
}

#[test]
fn without_hidden_rows_a_piece_appears_inside_the_well() {
    let mut rules = Rules::modern();
    (rules.hidden_rows, rules.half_turn) = (0, false);
    let mut game = start(rules, "", "T");
    tap(&mut game, "f");
    assert_eq!(position(&game), (3, 18));
}

#[test]
fn spins_are_told_apart_and_scored() {
    use Spin::{Full, Mini};
    #[rustfmt::skip]
    let cases = [
        ("...#...... .##...#### .###.#####", "c_c", Some(Full), 0, 400),
        ("...#...... .##...#### ####.#####", "c_c", Some(Full), 1, 800),
        ("...#...... ###...#### ####.#####", "c_c", Some(Full), 2, 1200),
        (TRIPLE_SLOT, "_<<c", Some(Full), 3, 1600),
        (".########.", "<<<_c", Some(Mini), 0, 100),
        (".#########", "<<<_c", Some(Mini), 1, 200),
        ("##........ .......... #......... #..####### #.########", "cc_<<<a", Some(Mini), 2, 400),
        // One front corner is empty, but the kick was 1 by 2.
        ("##........ #......... #.######## #..####### #..#######", "_<<c", Some(Full), 2, 1200),
        // Only two corners are filled.
        ("#......... ###...#### ####.#####", "c_c", None, 2, 300),
        // It fell into the place of the mini above.
        (".#########", "c<<<<", None, 1, 100),
        (".#########", "c<<<<_", None, 1, 100),
    ];
    for (board, keys, spin, rows, points) in cases {
        let mut game = modern(board, "T");
        tap(&mut game, &format!("{keys}!"));
        let lock = last_lock(&mut game);
        assert_eq!(
            (lock.spin, lock.rows.len(), lock.points),
            (spin, rows, points),
            "{board}"
        );
    }
}

#[test]
fn a_refused_move_leaves_a_spin_standing() {
    let mut game = modern(TRIPLE_SLOT, "T");
    tap(&mut game, "_<<c<>v");
    game.advance(crate::by_hand::ms(500));
    assert_eq!(last_lock(&mut game).spin, Some(Spin::Full));
}
