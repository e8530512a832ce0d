use crate::script::Script;

#[test]
fn a_held_piece_a_half_turn_and_a_spin_are_in_the_table() {
    let mut script = Script::new(
        "rules = 'modern'\nsequence = 'OT'\nsoft_drop_ms = 0\nline_goal = 2
         starting_board = '...#...... ###...#### ####.#####'",
    );
    script.taps("KeyC KeyA KeyZ ArrowDown KeyX Space");
    let pieces = script.table("pieces");
    pieces.expect(0, "piece=O fate=held spin= points=");
    pieces.expect(
        1,
        "piece=T from_hold=FALSE rotations=4 min_rotations= bcts_rank=",
    );
    pieces.expect(
        1,
        "cleared=2 spin=full combo=0 perfect_clear=FALSE points=1200",
    );
    script.table("games").expect(0, "reason=goal lines=2");
}

#[test]
fn a_kick_is_no_translation_but_the_slide_after_a_turn_is() {
    let mut script = Script::new("rules = 'modern'\nsequence = 'I'\narr_ms = 0");
    script.key("ArrowLeft", true, 0);
    script.wait(500);
    // Three columns to the wall, two more once it is upright, and then a kick off the wall.
    script.taps("KeyX KeyX Space");
    script
        .table("pieces")
        .expect(0, "translations=5 min_translations=3 min_rotations=0");
}

#[test]
fn empty_hidden_rows_change_no_measure() {
    let measures = |rules: &str| {
        let mut script = Script::new(&format!("rules = '{rules}'\nsequence = 'O'"));
        script.taps("Space Space");
        let row = script.table("pieces").0.swap_remove(1);
        ["row_transitions", "bcts_score", "bcts_rank"].map(|column| row[column].clone())
    };
    assert_eq!(measures("classic")[0], "44");
    assert_eq!(measures("modern"), measures("classic"));
}

#[test]
fn steps_are_counted_from_a_key_that_was_pressed_between_two_pieces() {
    let mut script = Script::new("rules = 'nes'\nsequence = 'O'");
    script.key("ArrowDown", true, 0);
    script.wait(700);
    script.key("ArrowLeft", true, 0);
    script.wait(1000);
    script.key("ArrowLeft", false, 0);
    let pieces = script.table("pieces");
    pieces.expect(0, "fate=locked translations=0 score=18");
    pieces.expect(1, "presses=0 translations=4");
}

#[test]
fn an_initial_rotation_is_a_rotation_and_no_translation() {
    let mut script = Script::new("rules = 'modern'\nsequence = 'I'\ninitial_rotation = true");
    script.key("KeyX", true, 0);
    script.taps("Space");
    script.key("KeyX", false, 0);
    script.taps("Space");
    let cells = "presses=1 rotations=1 excess_rotations=0 translations=0 excess_translations=0";
    script.table("pieces").expect(1, cells);
}
