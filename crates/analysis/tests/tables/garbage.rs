//! The stored session with a game against the computer and one with garbage on a schedule.

use crate::script::ExportedRows;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../study/tests/study/format-3");

#[test]
fn the_rows_that_rose_after_each_piece_add_up_to_the_games() {
    let [games, pieces] =
        ["games", "pieces"].map(|name| ExportedRows::exported(SAMPLE.as_ref(), name));
    games.expect(
        0,
        "reason=top-out versus_result=loss versus_level=6 versus_revision=1 attack_rows=0 garbage_received=19",
    );
    games.expect(
        1,
        "reason=time versus_result= versus_level= garbage_received=6",
    );
    let risen = |game: &str| {
        let of_game = pieces.0.iter().filter(|piece| piece["game"] == game);
        let rows = of_game.filter_map(|piece| piece["garbage_risen"].parse::<u32>().ok());
        rows.filter(|&rows| rows > 0).collect::<Vec<_>>()
    };
    assert_eq!((risen("1"), risen("2")), (vec![4, 5, 5, 5], vec![2; 3]));
}
